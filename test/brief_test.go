package test

import (
	"fmt"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func brief(s *settings.Settings) { s.Brief = true }

func requireReply(t *testing.T, got harness.Reply, lines ...string) {
	t.Helper()
	if want := strings.Join(lines, "\n"); got.Text != want {
		t.Errorf("the reply is\n%s\nwant\n%s", got.Text, want)
	}
}

func TestBriefRepliesHoldOnlyWhatChanged(t *testing.T) {
	a := start(t, brief)
	a.Open(`<title>Counter</title><p id="count">Count 0</p><button onclick="count.textContent = 'Count 1'">Add</button><button>Idle</button>
<button onclick="document.title = ''; history.pushState(0, '', '/moved'); window.scrollTo(0, 40)">Move</button>
<button onclick="fetch('/log?saved', {method: 'POST'}).then(() => told.textContent = 'Saved')">Save</button><p id="told" role="status"></p>
<button onclick="$('dialog').showModal()">Ask</button><dialog><button onclick="parentNode.close()">No</button></dialog><div style="height: 2000px"></div>`).
		Has(`title="Counter"`, `url="`, `<meta view="1280x720" scroll="0,0" layer="main"/>`)
	requireReply(t, a.Click("btn-add"), "<state>", "<text>Count 1</text>", "</state>")
	requireReply(t, a.Click("btn-idle"), "<state>", `<diff type="none"/>`, "</state>")
	a.Click("btn-save").Has(`<sent method="POST" url="/log?saved" status="20`, "Saved").Lacks("<observations", "<meta", "title=")
	a.Click("btn-move").Has(`<state url="`+a.URL+`/moved" title="">`, `<meta scroll="0,40"/>`)
	a.Click("btn-ask").Has(`<meta layer="modal"/>`, `<region name="dialog">`)
	a.Click("btn-no").Has(`layer="main"`, `<removed id="btn-no"`)
	a.Do("snapshot").Has(`url="`, `view="1280x720"`, `layer="main"`, "Count 1")
}

func TestBriefRepliesEchoNoValueButTellOfAnyOther(t *testing.T) {
	a := start(t, brief)
	a.Open(`<form><label>Name <input placeholder="Ada Ito"></label><label>Code <input oninput="value = value.toUpperCase()"></label>
<label>Password <input type="password"></label><label>Size <select><option>S<option>M</select></label><label><input type="checkbox"> Gift</label>
<label>Age <input oninput="ariaInvalid = 'true'"></label></form>`)
	requireReply(t, a.Type("inp-name", "Zoë"), "<state/>")
	a.Type("inp-name", " Berg").Has(`val="Zoë Berg"`)
	a.Type("inp-code", "ab").Has(`val="AB"`)
	a.Type("inp-age", "x").Has(`invalid="true"`)
	requireReply(t, a.Do("fill_form", "fields", fields("inp-password", "open sesame", "sel-size", "M", "chk-gift", true)), "<state/>")
	a.Click("chk-gift").Has(`<chk id="chk-gift"`)
	requireReply(t, a.Do("batch", "steps", []any{step("type", "eid", "inp-name", "text", "Bo", "clear", true), step("select", "eid", "sel-size", "value", "S")}),
		`<result type="batch" steps="2">`, "<state/>", "</result>")
	a.Eval(`[...document.forms[0].elements].map(e => e.type == "checkbox" ? e.checked : e.value).join() == "Bo,AB,open sesame,S,false,x"`).Has("true")
}

func TestBriefNavigationFoldsWhatTheAgentHasSeen(t *testing.T) {
	a := start(t, brief)
	links := func(names ...string) (html string) {
		for _, name := range names {
			html += fmt.Sprintf(`<div><a href="/%s">%s</a></div>`, strings.ToLower(name), name)
		}
		return html
	}
	page := func(path, nav, main string) string {
		header := `<header>` + links("Home", "Cart", "Long") + `<button onclick="note('out of ' + location.pathname)">Sign out</button></header>`
		return a.PageAt(path, `<title>Shop</title>`+header+`<nav>`+nav+`</nav><main>`+main+`</main><footer>`+links("Terms", "Jobs")+`</footer>`)
	}
	all := links("Tea", "Cups", "Pots", "Trays", "Spoons", "Sieves", "Tins")
	home := page("/home", all, "<h1>Welcome</h1>")
	page("/cart", strings.Replace(all, links("Trays"), "", 1), "<h1>Your cart</h1>")
	page("/long", all, `<h1>Catalogue</h1><p role="alert">Prices have risen</p>`+strings.Repeat("<p>A paragraph that goes on about tea for a good while, and then some more.</p>", 200)+`<h2>Order</h2><label>Amount <input></label>`)
	a.Do("navigate", "url", home).Has("lnk-terms")

	a.Click("lnk-cart").Has(`title="Shop" url="`+a.URL+`/cart"`, `<region name="header" same="true"/>`, `<region name="footer" same="true"/>`, "Your cart",
		// The link that has gone is in neither run.
		`<same items="3" from="lnk-tea" to="lnk-pots"/>`+"\n"+`<same items="3" from="lnk-spoons" to="lnk-tins"/>`).Lacks("Sign out")
	a.Click("btn-sign-out")
	a.Expect("out of /cart")

	outcome := a.Click("lnk-long").Has("Prices have risen", "Catalogue", "lnk-trays", "hd-order", "inp-amount", "Use find with region=main")
	if spent := harness.Tokens(outcome.Text); spent > 1000 {
		t.Errorf("the outcome took %d tokens", spent)
	}
	a.Do("snapshot", "max_tokens", 0).Has("Sign out", "lnk-terms").Lacks("same")
	a.Do("navigate", "url", home).Has(`<region name="header" same="true"/>`, "Welcome").Lacks("url=")
	a.Do("navigate", "url", harness.CrossSite(home)).Has("Sign out").Lacks("same")

	// What only a script has seen is not folded.
	a.Do("script", "code", `await navigate({url: "`+home+`"}); await snapshot({})`).Has("Sign out", "url=")
}

func TestBriefRepliesFollowANewTab(t *testing.T) {
	a := start(t, brief)
	other := a.Page(`<h1>Invoice</h1><button onclick="note('new tab')">Pay</button>`)
	a.Open(`<a href="` + other + `" target="_blank">Open</a><button onclick="note('old tab')">Pay</button>`)
	a.More("recording", "action", "start")
	a.Click("lnk-open").Has(`<page id="p2" event="opened">This is now the current tab.`, "hd-invoice", other)
	a.Click("btn-pay")
	a.More("recording", "action", "stop", "name", "pay")
	a.More("recording", "action", "replay", "name", "pay")
	a.ExpectNoMore("new tab", "new tab")
}

func TestBriefRepliesStayWhereAnotherPageOpenedTheTab(t *testing.T) {
	a := start(t, brief)
	advert := a.Page(`<script>note('advert')</script><button onclick="note('advert paid')">Pay</button>`)
	a.Open(`<script>new BroadcastChannel('c').onmessage = () => open('` + advert + `')</script><button>Allow</button>`)
	a.Do("navigate", "new_page", true, "url", a.Page(`<button onclick="note('paid')">Pay</button>`))
	a.Do("batch", "steps", []any{step("evaluate", "script", "new BroadcastChannel('c').postMessage(1)")})
	a.Expect("advert")
	a.Click("btn-pay").Lacks("now the current tab")
	a.Click("btn-pay")
	a.ExpectNoMore("advert", "paid", "paid")
}

func TestBriefNavigationShowsARegionThatLayBehindADialog(t *testing.T) {
	a := start(t, brief)
	const header = `<header><a href="/a">Teapots</a> <a href="/b">Kettles</a></header><main><h1>Shop</h1></main>`
	next := a.Page(header)
	a.Open(header + `<dialog id="d"><a href="` + next + `">Accept</a></dialog><script>d.showModal()</script>`).Lacks("Teapots")
	a.Click("lnk-accept").Has("Teapots")
}

func TestAMenuThatABatchOpensOnANewPageIsInItsState(t *testing.T) {
	a := start(t, brief)
	a.Open(`<h1>Home</h1>`)
	list := a.Page(`<button onclick="$('#context-menu').hidden = false">Actions</button><div style="font-size: 4px">` +
		strings.Repeat(`<div><a href="/issue">A link that fills the view</a></div>`, 150) +
		`</div><div id="context-menu" hidden style="position: absolute; top: 40px; left: 300px"><a href="/edit">Bulk edit</a></div>`)
	a.Do("batch", "steps", []any{step("navigate", "url", list), step("click", "eid", "btn-actions")}).Has("lnk-bulk-edit")
}

func TestAnOutcomeOutlinesMenusAndToolbarsByTheirIDs(t *testing.T) {
	a := start(t, brief)
	tools := ""
	for _, name := range []string{"Bold", "Italic", "Quote", "Code", "Table", "Image"} {
		tools += `<button onclick="note(textContent)">` + name + `</button>`
	}
	editor := a.Page(`<nav><a href="/">Home</a> · <a href="/docs">Docs</a> · <a href="/team">Our team</a><div><a href="/inbox">Inbox (12)</a></div>
<div><button aria-pressed="true">Dark</button></div></nav><main><h1>Edit</h1><div>` + tools + `</div><textarea aria-label="Text"></textarea>
<div><button>Save</button><button>Preview</button><button>Cancel</button></div>` + repeat(7, `<div><a href="/draft/%d">Draft %d</a></div>`) + `</main>
<footer style="margin-top: 2000px">` + repeat(300, `<div><a href="/shop/%d">Shop %d</a></div>`) + `</footer>`)
	a.Open(`<a href="` + editor + `">Write</a>`)
	outcome := a.Click("lnk-write").Has(`<controls ids="lnk-home lnk-docs lnk-our-team"/>`,
		`<controls ids="btn-bold btn-italic btn-quote btn-code btn-table btn-image"/>`,
		// An id tells neither a count nor a state, and a form's own buttons and the content's links are no toolbar.
		"Inbox (12)", `pressed="true"`, ">Save</btn>", ">Draft 3</link>")
	if left := fmt.Sprintf("trimmed %d items", 300-strings.Count(outcome.Text, "lnk-shop-")); !strings.Contains(outcome.Text, left) {
		t.Errorf("the outcome does not say %q", left)
	}
	a.Click("btn-quote")
	a.Do("snapshot").Has(">Our team</link>", ">Bold</btn>").Lacks("<controls")
	a.ExpectNoMore("Quote")
}

func TestAToolbarIsOutlinedAroundItsButtonsThatHaveAState(t *testing.T) {
	a := start(t, brief)
	a.Open(`<a href="` + a.Page(`<h1>Edit</h1><button>Bold</button><button>Italic</button><button>Quote</button><button disabled>Undo</button>
<button>Code</button><button>Table</button><button>Image</button>`) + `">Write</a>`)
	a.Click("lnk-write").Has(`<controls ids="btn-bold btn-italic btn-quote"/>
<btn id="btn-undo" enabled="false">Undo</btn>
<controls ids="btn-code btn-table btn-image"/>`)
}

func TestBriefReadingsRepeatNoOriginAndNoColumns(t *testing.T) {
	a := start(t, brief)
	a.Open(`<table><tr><th>Book<th>Due<tr><td><a href="/dune">Dune</a><td>May<tr><td><a href="https://example.com/emma">Emma</a><td>May</table>`)
	a.Do("get_table", "format", "csv").Has("Dune,May,/dune", "Emma,May,https://example.com/emma")
	a.Do("script", "code", "return (await get_table({})).rows[0]['Book link']").Has(a.URL + "/dune")
	found := a.Do("find", "kind", "row", "label", "May").Has(`<result type="find" total="2">`).Lacks("region=")
	if times := strings.Count(found.Text, `columns="Book | Due"`); times != 1 {
		t.Errorf("the columns are named %d times", times)
	}
	a.Do("find", "kind", "row", "label", "May", "limit", 1).Has(`count="1" total="2"`)
}

func TestAnOutcomeDoesNotReadOnInATableThatTheAgentHasSeen(t *testing.T) {
	a := start(t, brief)
	rows := repeat(30, `<tr><td><a href="/order/%d">Order %d</a><td>Twelve cups and a pot<td><button>Ship</button>`)
	list := a.PageAt("/orders", `<main><h1>Orders</h1><form action="/orders"><button>Refresh</button></form><table><tr><th>No<th>Goods<th>`+rows+`</table></main>`)
	a.Open(`<a href="` + list + `">Orders</a>`)
	first := strings.Count(a.Click("lnk-orders").Has("Order 1<", "trimmed").Text, "Ship<")
	if again := strings.Count(a.Click("btn-refresh").Has("<same", "trimmed").Text, "Ship<"); again*2 > first {
		t.Errorf("%d rows came with the first outcome, and %d more with the second", first, again)
	}
}

func TestOnlyALargePageOrDiffIsOutlined(t *testing.T) {
	a := start(t, brief)
	palette := repeat(8, `<div><button>Shape %d</button></div>`)
	text := repeat(100, `<p>Rule %d says that every parcel is weighed.</p>`)
	a.Open(palette).Has(">Shape 3</btn>")
	a.Open(palette + text).Has(`<controls ids="btn-shape-1 btn-shape-2`)
	a.Do("snapshot").Has(">Shape 3</btn>")
	a.Open(`<h1>Draw</h1><button onclick="few.hidden = false">Few</button><button onclick="many.hidden = false">Many</button>
<div id="few" hidden>` + palette + `</div><div id="many" hidden>` + repeat(60, `<div><button onclick="note(textContent)">Ink %d</button></div>`) + `<button aria-pressed="true">Eraser</button></div>`)
	a.Click("btn-few").Has(">Shape 3</btn>")
	a.Click("btn-many").Has("btn-ink-1 btn-ink-2", "btn-ink-60", `pressed="true">Eraser`).Lacks("trimmed")
	a.Click("btn-ink-41")
	a.ExpectNoMore("Ink 41")
}

func TestAnOutcomeOutlinesAFormThatItCannotHold(t *testing.T) {
	a := start(t, brief)
	settings := a.Page(`<nav><a href="/all">Issues</a> <a href="/team">Team</a> <a href="/help">Help</a> <a href="/own">Issues</a></nav>
<main><h1>Settings</h1><div>Owner:</div><div>Ada</div><div>Size:</div><div>29 kB</div><form style="margin-top: 900px">` +
		repeat(120, `<div><label>Option %d <input></label></div>`) + `</form><h2>Danger zone</h2></main>`)
	a.Open(`<a href="` + settings + `">Settings</a>`)
	outcome := a.Click("lnk-settings").Has("Danger zone", "<text>Owner:\nAda\nSize:\n29 kB</text>", `href="/all"`, `href="/own"`, "Use find with region=form")
	if spent := harness.Tokens(outcome.Text); spent > 600 {
		t.Errorf("the outcome took %d tokens", spent)
	}
}

func TestALargeChangeOfRouteIsAnOutcome(t *testing.T) {
	a := start(t, brief)
	rows := repeat(60, `<tr><td>Boat %d<td>Twelve metres long<td><button>Moor</button>`)
	forms := repeat(3, `<p>Step %d</p><form><label>Note %d <input></label><button>Keep %d</button></form>`)
	a.Open(`<main><h1>Harbour</h1>` + forms + repeat(20, `<p>Rule %d</p>`) + `<button onclick="history.pushState(0, '', '/boats'); $('div').innerHTML = $('template').innerHTML">Boats</button>
<div><p>None</p></div></main><template><table><tr><th>Name<th>Size<th>` + rows + `</table></template>`).Lacks(`name="form"`)
	if spent := harness.Tokens(a.Click("btn-boats").Has("<baseline", "<same", "trimmed").Text); spent > 1200 {
		t.Errorf("the outcome took %d tokens", spent)
	}
}

func TestAFailedBriefBatchShowsALineOnce(t *testing.T) {
	a := start(t, brief)
	a.Open(`<button onclick="$('div').innerHTML = '<button>Keep this</button><button>Keep that</button>'">Ask</button><div></div>`)
	failed := a.Refused("ambiguous", "batch", "steps", []any{step("click", "eid", "btn-ask"), step("click", "eid", "text=Keep")})
	if times := strings.Count(failed.Text, "btn-keep-that"); times != 1 {
		t.Errorf("the button is listed %d times", times)
	}
}

func TestABriefStateGivesAnAddressOnce(t *testing.T) {
	a := start(t, brief)
	a.Open(`<table><tr><th>No<th>Job<th>By<th>`+repeat(2, `<tr><td><a href="/job/%d">%d</a><td><a href="/job/%d">Job %d</a><td><a href="/ada">Ada</a><td><a href="/job/%d/edit">Edit</a>`)+`</table>`).
		Has(`href="/job/2">2</link>`, `"lnk-job-2">Job 2<`, `href="/ada"`, `"lnk-ada-2">Ada<`, `href="/job/2/edit"`)
	a.Do("snapshot").Has(`href="/job/2">Job 2<`)
}

func TestABriefActionCutsALongAddress(t *testing.T) {
	a := start(t, brief)
	query := strings.Repeat("column=due&", 60) + "last=one"
	a.Open(`<button onclick="history.pushState(0, '', '?` + query + `')">Search</button>`)
	a.Click("btn-search").Has(`…"`).Lacks("last=one")
	a.Do("snapshot").Has("last=one")
}

func TestABriefOutcomeGivesLaterRowsAsText(t *testing.T) {
	a := start(t, brief)
	row := `<tr><td><input type="checkbox" aria-label="Pick"><td><a href="#">Crane %d</a><td><a href="#" onclick="note('items %d')">Items</a><td><a href="#">Graphs</a><td><button>Stop</button>`
	a.Open(`<button onclick="$('table').hidden = false">List</button><table hidden><tr><th><th>Name<th>Items<th>Graphs<th>Status` + repeat(12, row) +
		`</table><script>document.querySelectorAll('input')[8].checked = true</script>`)
	a.Click("btn-list").
		Has(`"lnk-crane-1"`, `controls="left out from here on.`, `kind="row">Pick | Crane 12 | Items | Graphs | Stop<`, `checked="true"`, `"lnk-crane-9"`).
		Lacks(`"lnk-crane-7"`, "trimmed")
	a.Click("cell=Crane 7:Items")
	a.Do("snapshot").Has(`"lnk-crane-7"`)
	a.ExpectNoMore("items 7")
}

func TestABriefOutlineGivesATabWithoutTheLinkInIt(t *testing.T) {
	a := start(t, brief)
	a.Open(`<button onclick="$('div').hidden = false">Open</button><div hidden><ul role="tablist">` +
		repeat(15, `<li role="tab" aria-selected="false"><a href="#p%d" onclick="note(%d)">Part %d</a>`) + `</ul></div>`)
	a.Click("btn-open").Has(`id="elt-part-15"`).Lacks("<link")
	a.Click("lnk-part-3")
	a.ExpectNoMore("3")
}

func TestALineThatWasReadAgainStaysFamiliar(t *testing.T) {
	a := start(t, brief)
	form := `<form id="filter">` + repeat(5, `<p><label>Field %d <input></label>`) + `</form>`
	next := a.Page(form + `<h1>Saved</h1>`)
	a.Open(form + `<button onclick="filter.innerHTML += ''">Redraw</button><a href="` + next + `">Save</a>`)
	a.Click("btn-redraw")
	a.Click("lnk-save").Has(`<same items="5"`)
}

func TestWhatAFoldStandsForCountsAsShown(t *testing.T) {
	a := start(t, brief)
	const bar = `<footer><button onclick="note('approved')">Approve</button></footer>`
	a.Open(`<main><h1>Invoices</h1></main>` + bar)
	a.Open(`<main><h1 id="title">Invoice 41</h1></main>` + bar).Has(`name="footer" same="true"`)
	a.Eval(`title.textContent = 'Invoice 97'`)
	a.Refused("stale", "click", "eid", "btn-approve").Has("Invoice 97")
	a.ExpectNoMore()
}
