package test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestEveryKindOfControlIsListedAndWorks(t *testing.T) {
	a := start(t)
	a.Open(`<style>.hand{cursor:pointer} .off{display:none}</style>
<div id="own">Own listener</div>
<div class="hand" id="hand">Hand cursor</div>
<ul id="list"><li>Apples</li><li>Pears</li><li>Plums</li></ul>
<label><input class="off" type="checkbox" onchange="note('ticked')"><span>Styled box</span></label>
<label for="file">Pick a file</label><input class="off" id="file" type="file">
<div contenteditable aria-label="Notes" oninput="note('edited')"></div>
<svg width="90" height="40"><rect id="shape" width="80" height="30"><title>Red zone</title></rect></svg>
<img usemap="#m" width="100" height="50" alt="Plan" src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==">
<map name="m"><area shape="rect" coords="50,0,100,50" href="#hall" alt="Hall" onclick="note('hall')"></map>
<div role="switch" tabindex="0" aria-checked="true" onclick="note('switch')">Alerts</div>
<div aria-label="Terms" style="height:50px;overflow:auto"><p style="height:250px;margin:0">Long</p></div>
<script>
$('#own').addEventListener('click', () => note('own'));
$('#shape').addEventListener('click', () => note('shape'));
$('#list').addEventListener('click', e => note(e.target.textContent));
document.addEventListener('click', e => e.target.id === 'hand' && note('hand'));
</script>`).Has(`<inp id="inp-pick-a-file" type="file">`, `kind="scroll" below="200"`, `type="switch" checked="true"`)
	for _, eid := range []string{"btn-own-listener", "btn-hand-cursor", "row-pears", "chk-styled-box", "btn-red-zone", "lnk-hall", "chk-alerts"} {
		a.Click(eid)
	}
	a.Type("inp-notes", "x")
	a.Expect("own", "hand", "Pears", "ticked", "shape", "hall", "switch", "edited")
}

func TestShadowRootsAttachedLaterAreRead(t *testing.T) {
	a := start(t)
	a.Open(`<div id="open"><b slot="s">Slotted</b></div><div id="closed"></div><button onclick="attach()">Attach</button><script>
function attach() {
  for (const mode of ['open', 'closed']) {
    const root = $('#' + mode).attachShadow({mode});
    root.innerHTML = '<p>Before <slot name="s"></slot> after</p><button>In ' + mode + '</button>';
    root.querySelector('button').onclick = e => { note(mode); e.target.textContent = 'Done ' + mode };
  }
}</script>`)
	a.Click("btn-attach").Has("Before Slotted after", "btn-in-open", "btn-in-closed")
	a.Click("btn-in-open").Has("Done open")
	a.Click("btn-in-closed").Has("Done closed")
	a.Expect("open", "closed")
}

func TestFramesNestedScaledAndLate(t *testing.T) {
	a := start(t)
	inner := a.Page(`<p style="height:60px">Deep</p><button onclick="note('inner')">Save</button>`)
	middle := harness.CrossSite(a.Page(`<button onclick="note('middle')">Save</button><iframe style="margin-left:90px;border:9px solid" src="` + inner + `"></iframe>`))
	late := harness.CrossSite(a.Page(`<button onclick="note('late')">Late</button>`))
	a.Open(`<button onclick="note('top')">Save</button><button onclick="$('#late').src='`+late+`'">Load</button>
<iframe width="600" height="300" style="transform:scale(.6) rotate(8deg)" src="`+middle+`"></iframe><iframe id="late"></iframe>
<iframe title="Weather" src="http://unreachable.invalid/"></iframe>`).Has("Deep", `unread="failed to load`)
	for _, eid := range []string{"btn-save", "btn-save-f2", "btn-save-f3"} {
		a.Click(eid)
	}
	a.Click("btn-load").Has("btn-late")
	a.Click("btn-late")
	a.Expect("top", "middle", "inner", "late")
	a.Do("find", "label", "rain").Has("elt-weather was not searched")
}

func TestControlsWithNoNameGetAUsefulOne(t *testing.T) {
	start(t).Open(`<style>.sr{position:absolute;clip:rect(0 0 0 0);width:1px;height:1px;overflow:hidden}</style>
<p><button><span class="sr">Close menu</span><i>×</i></button></p>
<p>Nickname: <input></p><p><input placeholder="Your town"></p><p><button title="Refresh"></button></p>
<p><button><i class="fa fa-trash-can"></i></button></p><p><a href="/account/billing-history"><svg width="9" height="9"></svg></a></p>`).
		Has("btn-close-menu", "inp-nickname", "inp-your-town", "btn-refresh", "btn-trash-can", "lnk-billing-history")
}

func TestTextThatNobodyCanSeeIsLeftOut(t *testing.T) {
	start(t).Open(`<p>Shown</p><p style="opacity:0">first</p><p style="color:transparent">two</p><p style="font-size:0">three</p>
<p style="position:absolute;left:-9999px">four</p><p style="height:0;overflow:hidden">five</p><p hidden>six</p>
<p style="visibility:hidden">seven <b style="visibility:visible">Undone</b></p><details><summary>More</summary>eight</details>`).
		Has("Shown", "Undone").Lacks("first<", "two", "three", "four", "five", "six", "seven", "eight")
}

func TestFiftyDeleteButtonsAreToldApart(t *testing.T) {
	for name, shape := range map[string][2]string{
		"table": {"<table><tr><th>Name<th>Plan<th>%s</table>", "<tr><td>User %d<td>Basic<td>%s"},
		"list":  {"<ul>%s</ul>", "<li>User %d <i>Basic</i> %s"},
		"cards": {"<div>%s</div>", `<div class="card"><h3>User %d</h3><p>Basic</p>%s</div>`},
		"grid":  {`<div role="grid">%s</div>`, `<div role="row"><div role="gridcell">User %d</div><div role="gridcell">%s</div></div>`},
	} {
		t.Run(name, func(t *testing.T) {
			a, rows := start(t), ""
			for i := 1; i <= 50; i++ {
				rows += fmt.Sprintf(shape[1], i, fmt.Sprintf(`<button onclick="note(%d)">Delete</button>`, i))
			}
			a.Open(fmt.Sprintf(shape[0], rows)).Match(`<elt id="row-user-7" kind="row">User 7 .*<btn id="btn-delete-user-7">Delete</btn></elt>`)
			a.Click("btn-delete-user-37")
			a.Expect("37")
		})
	}
}

func TestLayers(t *testing.T) {
	const sheet = `position:fixed;inset:0;background:#0008`
	for name, c := range map[string]struct{ html, layer string }{
		"dialog":     {`<dialog id="d"><p>Sure?</p><button>Yes</button></dialog><script>$('#d').showModal()</script>`, "modal"},
		"aria":       {`<div role="dialog" aria-modal="true" style="position:fixed;top:30%;left:30%"><p>Sure?</p><button>Yes</button></div>`, "modal"},
		"unlabelled": {`<div style="` + sheet + `"><div style="margin:30vh auto;width:200px;background:#fff"><p>Sure?</p><button>Yes</button></div></div>`, "modal"},
		"drawer":     {`<div style="` + sheet + `"></div><div style="position:fixed;inset:0 0 0 auto;width:300px;background:#fff"><p>Sure?</p><button>Yes</button></div>`, "drawer"},
		"popover":    {`<div popover id="d"><p>Sure?</p><button>Yes</button></div><script>$('#d').showPopover()</script>`, "popover"},
		"banner":     {`<div style="position:fixed;bottom:0"><p>We use cookies. Sure?</p><button>Yes</button></div>`, "popover"},
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			state := a.Open(`<h1>Report</h1><button>Behind</button>` + c.html).Has(`layer="` + c.layer + `"`)
			state.Match(`(?s)<baseline[^>]*>\n<region name="dialog">.*Sure\?.*btn-yes`)
			if c.layer == "popover" {
				state.Has("btn-behind")
			} else {
				state.Lacks("btn-behind").Has("behind this " + c.layer)
				a.Do("find", "label", "Behind").Has(`covered="true"`)
			}
		})
	}
}

func TestAPartPastTheLimitsIsNamed(t *testing.T) {
	a := start(t)
	a.HandleFunc("/vast", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><button>First</button><div style="content-visibility:auto">`)
		for range 2600 {
			fmt.Fprint(w, "<p>")
			for range 100 {
				fmt.Fprint(w, "<b></b>")
			}
		}
	})
	a.Visit("/vast").Has("btn-first", "more than 250000 elements")
}

func TestContentThatListensForClicksIsNoCard(t *testing.T) {
	a := start(t)
	a.Open(`<div id="content" style="min-height: 600px"><p role="alert">Saved.</p><h2>News</h2><p>By <a href="/ada">Ada</a></p></div>
<div id="split" class="disabled" style="height: 4px; pointer-events: none"></div>
<script>for (const box of [content, split]) box.addEventListener('click', () => {})</script>`).Has("<alert", `<h id="hd-news"`).Lacks("clickable", "<btn")
}

func TestAButtonThatHoldsItsClosedMenuIsListedAndNotNamedByIt(t *testing.T) {
	const icons = `<svg width="16" height="16" aria-hidden="true"></svg><svg width="16" height="16" aria-hidden="true"></svg>`
	const menu = `<div hidden><a role="menuitem" href="/new">New repository</a></div>`
	a := start(t)
	a.Open(`<div role="menu" aria-label="Create" aria-expanded="false" style="cursor: pointer; width: 200px">` + icons + menu + `</div>
<div role="menu" aria-expanded="false" style="cursor: pointer; width: 200px">` + icons + menu + `</div>`).
		Has(`<btn id="btn-create" expanded="false">`).Lacks("New repository")
}

func TestWhatAFixedBoxHoldsBeyondTheViewportIsLeftOut(t *testing.T) {
	const card = `<div style="position: absolute; left: 100vw; width: 100px"><button>%s</button></div>`
	a := start(t)
	a.Open(`<div style="position: fixed; inset: auto 0 0; height: 40px">` + fmt.Sprintf(card, "Parked") + `</div>
<div style="position: fixed; inset: 0 0 auto; height: 60px; overflow: auto">` + fmt.Sprintf(card, "Scrolled to") + `</div>`).
		Has("Scrolled to").Lacks("Parked")
}

func TestAnArrowIsFoundByItsWord(t *testing.T) {
	a := start(t)
	a.Open(`<button>&gt;</button><button>Stay</button>`)
	a.Do("find", "label", "next").Has(`total="1"`, "btn-next")
}

func TestACellThatTakesClicksLeavesItsRowWhole(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Boat<th>Berth<th><tr><td>Gull<td onclick="void 0">North <button>Move</button><td><button>Sell</button>
<tr><td>Skua<td onclick="void 0">South <button>Move</button><td><button>Sell</button></table>`).
		Match(`row-skua" kind="row">Skua \| South <btn id="btn-move-skua">Move</btn> \| <btn id="btn-sell-skua">`)
}

func TestASearchThatFindsNothingSaysWhereAHiddenControlMatches(t *testing.T) {
	a := start(t)
	a.Open(`<style>li ul{display:none}li:hover ul{display:block}.actions{position:relative;left:-9999em}tr:hover .actions{position:static}</style>
<nav><ul><li><a href="#home">Home</a><li><a href="#admin">Admin</a><ul><li><a href="#queues">Queues of the night</a></ul></ul></nav>
<h1>Posts</h1><table><tr><th>Title<th>Day<tr><td>Tides <div class="actions"><button onclick="note('binned')">Bin</button></div><td>Monday
<tr><td>Fees <div class="actions"><button>Bin</button></div><td>Friday</table><div hidden><button>Unseen dialog</button></div>`)
	a.Do("find", "label", "queues").Has(`total="0"`, "at lnk-admin may show it").Lacks("night")
	a.Do("find", "label", "Unseen dialog").Lacks("hidden control")
	a.Refused("not_found", "click", "eid", "text=Bin").Has("at row-tides, row-fees may show it")
	a.Do("hover", "eid", "row-tides")
	a.Click("text=Bin")
	a.ExpectNoMore("binned")
}

func TestABoxWithNoRoleThatFloatsOverTheContentIsListedFirst(t *testing.T) {
	a := start(t)
	const box = `<div %s style="position:fixed;top:150px;left:440px;width:400px;background:#fff;box-shadow:0 0 9px"><p>Sell the boat?</p><button>Yes</button></div>`
	a.Open(`<button onclick="$('div').hidden = false">Sell</button>` + repeat(30, "<p>Rule %d") + strings.Replace(box, "%s", "hidden", 1))
	a.Click("btn-sell").Has(`layer="popover"`, `<region name="dialog">`)
	a.Do("snapshot").Match(`(?s)Sell the boat.*Rule 1<`)

	// With nothing under it, it is the page.
	a.Open(`<h1>Harbour</h1>` + strings.Replace(box, "%s", "", 1)).Has(`layer="main"`)
}

func TestAnOutputThatCallsItselfAFooterIsAMessage(t *testing.T) {
	a := start(t)
	a.Open(`<main><output role="contentinfo">Host added</output><p>Hosts</main>`).Has(">Host added</alert>").Lacks("footer")
}

func TestFindSaysWhenOnlyOtherKindsMatch(t *testing.T) {
	a := start(t)
	a.Open(`<button>Receipt 12</button>`)
	a.Do("find", "kind", "row", "label", "receipt").Has(`total="0"`, "Matches of other kinds: 1")
	a.Do("find", "kind", "row", "label", "invoice").Lacks("other kinds")
}

func TestAListOverAnInertPageIsModal(t *testing.T) {
	a := start(t)
	a.Open(`<div id="app"><button role="combobox" aria-label="Quay" aria-expanded="false" onclick="show(true)">None</button>` + repeat(5, `<a href="/%d">Boat %d</a>`) + `</div>
<div id="list" hidden style="position:absolute;top:40px;background:#fff" role="listbox" onclick="$('button').textContent = event.target.textContent; note(event.target.textContent); show(false)"><div role="option">North</div><div role="option">South</div></div>
<script>function show(is) { app.inert = is; list.hidden = !is; $('button').ariaExpanded = is }</script>`)
	a.Click("sel-quay").Has(`layer="modal"`, "South").Lacks("Boat")
	a.Click("text=North").Has(`layer="main"`).Lacks("Boat")
	a.Do("select", "eid", "sel-quay", "value", "South").Has(`val="South"`)
	a.ExpectNoMore("North", "South")
}
