package test

import (
	"fmt"
	"testing"

	"agentweb/internal/harness"
)

func TestTheDraggingCases(t *testing.T) {
	for _, page := range []string{"drag-below-the-fold", "hold-then-drag"} {
		t.Run(page, func(t *testing.T) {
			a := start(t)
			a.Visit("/cases/" + page + ".html")
			a.Do("drag", "eid", "btn-card-alder", "to_eid", "btn-done-column")
			a.Await("dropped")
		})
	}
}

// openList opens a list of five items, whose script can call tell() to log their order.
func openList(a *harness.Agent, style, item, script string) {
	items := ""
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm", "Fir"} {
		items += fmt.Sprintf(item, name)
	}
	a.Open(`<style>li{list-style:none;padding:14px;border:1px solid;user-select:none}` + style + `</style>
<ul id="list">` + items + `</ul><script>let held;
const tell = () => note([...list.children].map(li => li.textContent).join(''));
const itemOf = e => e.target.closest('li');` + script + `</script>`)
}

const (
	nativeItem = `<li draggable="true">%s</li>`
	nativeDrag = `list.ondragstart = e => { held = itemOf(e) }; list.ondragover = e => e.preventDefault();`
	// The item goes to the side of the target that the pointer is on.
	byEdge = nativeDrag + `list.ondrop = e => { const box = itemOf(e).getBoundingClientRect();
itemOf(e)[e.y < box.y + box.height / 2 ? 'before' : 'after'](held); tell() }`
	// The item takes the target's index.
	byIndex = nativeDrag + `list.ondrop = e => { const at = li => [...list.children].indexOf(li);
itemOf(e)[at(held) < at(itemOf(e)) ? 'after' : 'before'](held); tell() }`
	// The list reorders under the pointer.
	underPointer = `onpointermove = e => { const over = itemOf(e), at = li => [...list.children].indexOf(li);
if (held && over && over !== held) over[at(held) < at(over) ? 'after' : 'before'](held) };
onpointerup = () => { if (held) tell(); held = null };`
	anywhere = underPointer + `list.onpointerdown = e => { held = itemOf(e) }`
)

func TestAnItemLandsWhereItWasTold(t *testing.T) {
	for name, list := range map[string]struct{ style, item, script string }{
		"by edge":           {"", nativeItem, byEdge},
		"by index":          {"", nativeItem, byIndex},
		"under the pointer": {"", `<li>%s</li>`, anywhere},
		"uneven":            {".tall{height:90px}", `<li>%s</li>`, anywhere + `;list.children[0].className='tall'`},
		"in a row":          {"ul{display:flex}", `<li>%s</li>`, anywhere},
		"right to left":     {"ul{display:flex;direction:rtl}", `<li>%s</li>`, anywhere},
		"in a grid":         {"ul{display:grid;grid:auto/repeat(3,90px)}", `<li>%s</li>`, anywhere},
		"by a plain icon": {
			"", `<li><svg width="14" height="14"><rect width="14" height="14"/></svg>%s</li>`,
			underPointer + `list.onpointerdown = e => { if (e.target.closest('svg')) held = itemOf(e) }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			openList(a, list.style, list.item, list.script)
			a.Do("drag", "eid", "text=Ash", "to_eid", "text=Elm", "position", "before").
				Has("The order is now: Birch | Cedar | Ash | Elm | Fir")
			a.Await("BirchCedarAshElmFir")
			a.Do("drag", "eid", "text=Fir", "to_eid", "text=Birch", "position", "after")
			a.Await("BirchFirCedarAshElm")
			a.Do("drag", "eid", "text=Fir", "to_eid", "text=Birch", "position", "after").Has("there already")
		})
	}
}

func TestADragThatComesToNothingFails(t *testing.T) {
	a := start(t)
	openList(a, "", `<li>%s <button onclick="note('deleted')">×</button></li>`, "")
	a.Refused("not_editable", "drag", "eid", "text=Ash", "to_eid", "text=Elm", "position", "after").Has("Ash", "hold_ms")
	a.Do("drag", "eid", "text=Ash", "to_eid", "text=Elm").Has("shows no change")
	a.Refused("invalid_argument", "drag", "eid", "text=Ash", "to_eid", "text=Ash")
	a.Refused("invalid_argument", "drag", "eid", "text=Ash", "target_x", 1, "target_y", 90, "position", "after")
	a.Refused("invalid_argument", "drag", "eid", "text=Ash", "to_eid", "text=Elm", "hold_ms", 99999)
	a.ExpectNoMore()
}

func TestALongHoldIsAskedFor(t *testing.T) {
	a := start(t)
	openList(a, "", `<li>%s</li>`, underPointer+`let since, pressed;
list.onpointerdown = e => { since = e.timeStamp; pressed = itemOf(e) };
list.onpointermove = e => { if (pressed && e.timeStamp - since > 1400) held = pressed; pressed = null }`)
	a.Do("drag", "eid", "text=Ash", "to_eid", "text=Birch", "hold_ms", 1500)
	a.ExpectNoMore("BirchAshCedarElmFir")
}

func TestOnAPhoneAFingerDragsWhatTheMouseCannot(t *testing.T) {
	a := start(t)
	a.More("emulate", "device", "iphone 15")
	openList(a, "li{touch-action:none}", `<li>%s</li>`, `list.ontouchstart = e => { held = itemOf(e) };
list.ontouchend = e => { const {clientX, clientY} = e.changedTouches[0];
document.elementFromPoint(clientX, clientY).after(held); tell() }`)
	a.Do("drag", "eid", "text=Ash", "to_eid", "text=Cedar", "position", "after")
	a.ExpectNoMore("BirchCedarAshElmFir")
}
