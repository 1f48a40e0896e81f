package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

const icon = `<svg width="16" height="16"><path d="M0 0L16 8L0 16"/></svg>`

func TestControlsWithNoTextAreNamed(t *testing.T) {
	a := start(t)
	a.Open(`<style>.swatch{width:20px;height:20px;cursor:pointer}</style><main>
<button data-bs-original-title="Duplicate">`+icon+`</button>
<span title="Archive"><button>`+icon+`</button></span>
<button aria-describedby="tip">`+icon+`</button><p id="tip" hidden>Pin to top</p>
<button><svg data-testid="ContentPasteIcon" width="9" height="9"></svg></button>
<button><i class="pi pi-trash"></i></button>
<button><x-icon name="gear"></x-icon></button>
<button style="width:20px;height:20px;background:url(/icons/print.svg)"></button>
<p><button class="tool-bold">`+icon+`</button><button class="tool-italic">`+icon+`</button></p>
<div class="swatch" style="background:#e53935" onclick="note('red')"></div>
<div class="swatch" style="background:#1e88e5"></div>
<img role="button" alt="Marker" title="Nice" width="20" height="20"></main>`).
		Has("btn-duplicate", "btn-archive", "btn-pin-to-top", "btn-content-paste", "btn-trash", "btn-gear", "btn-print",
			"btn-bold", "btn-italic", ">red #e53935<", ">blue #1e88e5<", `title="Nice"`)
	a.Click("btn-red-e53935")
	a.ExpectNoMore("red")
}

func TestANameIsNotDoubled(t *testing.T) {
	a := start(t)
	a.Open(`<style>[data-content]::before{content:attr(data-content);display:block;height:0;visibility:hidden}</style>
<a href="/a"><span data-content="Issues">Issues</span></a> <a href="/b"><img alt="Wiki" width="9" height="9"> Wiki</a>
<a href="/c">`+icon+`Bora Bora</a>`).Has(">Issues<", ">Wiki<", ">Bora Bora<")
}

func TestNoiseIsLeftOut(t *testing.T) {
	a := start(t)
	a.Open(`<style>.n{user-select:none;cursor:pointer}</style><main>
<label id="size" onclick="">Size</label><div role="combobox" aria-labelledby="size" tabindex="0">Small</div>
<div class="toggle-handle" style="cursor:col-resize;width:6px;height:30px" onmousedown=""></div>
<div style="display:flex"><div><div class="n">71</div><div class="n">72</div></div><pre>let a
let b</pre></div>
<div style="user-select:none"><span>73</span><pre>in stock</pre></div>
<input type="checkbox" aria-hidden="true" tabindex="-1" style="opacity:0"></main>`).
		Has("sel-size", "let a", "73").Lacks("<btn", "<chk", ">71", ">72")
}

func TestControlsThatMarkupHidesAreListed(t *testing.T) {
	a := start(t)
	a.Open(`<main><x-group><i role="radio" onclick="note('team')">Team</i><i role="slider" aria-label="Level">o</i></x-group>
<div role="menu" aria-haspopup="true" onclick="note('menu')">Account</div>
<div role="menu" onclick="note('more')">More</div>
<div role="tree"><div role="treeitem" aria-expanded="false"><span onclick="note('open')">` + icon + `</span>Europe</div></div>
<div style="width:16px;cursor:pointer" onclick="note('arrow')">` + icon + `</div></main><script>
const root = document.querySelector('x-group').attachShadow({mode: 'open'});
root.innerHTML = '<span><slot></slot></span>'; root.firstChild.onclick = () => {}</script>`).Has("elt-level")
	for _, eid := range []string{"rad-team", "btn-account", "btn-more", "btn-toggle-europe", "btn-button"} {
		a.Click(eid)
	}
	a.ExpectNoMore("team", "menu", "more", "open", "arrow")
}

func TestARunOfBlankControlsIsOneLine(t *testing.T) {
	const cell = `<button style="width:12px;height:12px;background:#40c463" onclick="note('cell')"></button>`
	for name, cells := range map[string]string{
		"inline": strings.Repeat(cell, 225),
		"blocks": `<div style="display:grid;grid:auto/repeat(15,14px)">` + strings.Repeat(cell, 225) + `</div>`,
		"table":  `<table>` + strings.Repeat(`<tr>`+strings.Repeat(`<td>`+cell, 15), 15) + `</table>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			state := a.Open(`<main><h1>Activity</h1>` + cells + `<p>Last seen today</p></main>`)
			offset := state.Has("Last seen today").Match(`225 alike controls.* region=main offset=(\d+)`)
			if tokens := harness.Tokens(state.Text); tokens > 250 {
				t.Errorf("the state takes %d tokens", tokens)
			}
			a.Click(a.Do("find", "region", "main", "offset", offset).Match(`<btn id="([^"]+)"`))
			a.ExpectNoMore("cell")
		})
	}
}

func TestAnIconFromASheetIsNamedByItsClassAndDoesNotLeadItsRow(t *testing.T) {
	a := start(t)
	a.Open(`<style>a{display:inline-block;width:16px;height:16px;background:url(/star-flag-map.png)}
.grid-star-off{background-position:-16px 0}.grid-flag-off{background-position:-16px -16px}</style><table><tr><th><th><th>Boat
<tr><td><a href="#" class="grid-star-off"></a><td><a href="#" class="grid-flag-off"></a><td>Gull
<tr><td><a href="#" class="grid-star-on"></a><td><a href="#" class="grid-flag-off"></a><td>Skua</table>`).
		Has(`"row-gull"`, `"lnk-star-off"`, `"lnk-star-on"`, `"lnk-flag-off-skua"`).Lacks("flag map")
}

func TestAChooserThatIsNamedByItsValueTakesItsLabel(t *testing.T) {
	a := start(t)
	a.Open(`<div><div>Queue:</div><div><select style="display:none"><option>Billing</select>
<button role="combobox" aria-expanded="false" title="Billing">Billing</button></div></div>`).
		Has(`<sel id="sel-queue" val="Billing"`)
}

func TestAnEmptyControlOverItsParentTakesTheTextBeneath(t *testing.T) {
	a := start(t)
	a.Open(`<div style="position:relative;width:90px;cursor:pointer">Merge<div role="button" tabindex="0"
style="position:absolute;inset:0" onclick="note('merged')"></div></div>`).Has(`"btn-merge"`)
	a.Refused("covered", "click", "eid", "row-merge").Has("would land on btn-merge")
	a.Click("text=Merge")
	a.ExpectNoMore("merged")
}

func TestABoxInAHeaderIsNotNamedAfterTheNextColumn(t *testing.T) {
	a := start(t)
	a.Open(`<table><thead><tr><th><input type="checkbox"><th>Boat<tbody><tr><td><input type="checkbox"><td>Gull</table>`).
		Has(`"chk-gull"`).Lacks("chk-boat")
}

func TestAWidgetTakesTheLabelOfTheFieldThatItReplaces(t *testing.T) {
	a := start(t)
	a.Open(`<label for="a">Country</label><div><select id="a" hidden></select><div><ul><li>Chile<li><input></ul></div></div>
<label for="b">Port</label><div><select id="b" hidden></select><i></i><a>Kiel</a><input></div>
<label for="c">Letter</label><div><textarea id="c" hidden></textarea><div><button>Bold</button><div><div contenteditable>Dear</div></div></div></div>
<div><label for="d" hidden>State</label><select id="d" hidden></select><p>Town <input></div>`).
		Has(`"inp-country"`, `"inp-port"`, `"inp-letter"`, `"inp-town"`).Lacks("inp-chile", "inp-state")
}
