package test

import "testing"

func TestClicksLandInAwkwardPlaces(t *testing.T) {
	for name, html := range map[string]string{
		"a wrapped link": `<p style="width:200px;font:16px/40px monospace">Some words before <a href="#" onclick="note('hit')">Go on</a> and then words</p>`,
		"an inner scroller under a sticky bar": `<div style="height:200px;overflow:auto"><div style="position:sticky;top:0;height:140px;background:#fff" onclick="note('bar')">Bar</div>
<p style="height:900px"></p><a href="#" onclick="note('hit')">Go on</a><p style="height:900px"></p></div>`,
		"after an animation": `<style>@keyframes in{from{margin-left:900px}}</style><button onclick="$('a').hidden=false;note('shown')">Show</button>
<a hidden href="#" style="animation:in 1.5s" onclick="note(this.getAnimations().length ? 'moving' : 'hit')">Go on</a>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			if a.Open(html); name == "after an animation" {
				a.Click("btn-show")
				defer a.Expect("shown", "hit")
			} else {
				defer a.Expect("hit")
			}
			a.Click("lnk-go-on")
		})
	}
}

func TestDoubleRightAndModifiedClicks(t *testing.T) {
	a := start(t)
	a.Open(`<button style="position:absolute;left:0;top:0;width:100px;height:50px;border:0" ondblclick="note('double')" oncontextmenu="note('right');return false"
onclick="if (event.shiftKey) note('shift ' + event.ctrlKey); if (event.altKey) note(event.clientX + ',' + event.clientY)">File</button>`)
	a.Do("click", "eid", "btn-file", "count", 2)
	a.Do("click", "eid", "btn-file", "button", "right")
	a.Do("click", "eid", "btn-file", "modifiers", []string{"Shift", "Control"})
	a.Do("click", "eid", "btn-file", "x", 10, "y", 20, "modifiers", `["alt"]`)
	a.Do("click", "x", 30, "y", "40", "modifiers", "Alt")
	a.Refused("invalid_argument", "click", "x", 5000, "y", 1).Has("outside")
	a.Refused("invalid_argument", "click", "eid", "btn-file", "x", 1)
	a.Refused("invalid_argument", "click")
	a.ExpectNoMore("double", "right", "shift true", "10,20", "30,40")
}

func TestHoverShowsWhatOnlyCSSReveals(t *testing.T) {
	a := start(t)
	a.Open(`<style>ul{display:none} div:hover ul{display:block}</style><p>Top</p><div><a href="#">Products</a><ul><li><a href="#" onclick="note('boots')">Boots</a></ul></div>`).Lacks("Boots")
	a.Do("hover", "eid", "lnk-products").Has("lnk-boots")
	a.Click("lnk-boots")
	a.Refused("not_found", "hover", "eid", "lnk-prodcts").Has("lnk-products")
	a.ExpectNoMore("boots")
}

func TestDragsOfEveryKind(t *testing.T) {
	a := start(t)
	a.Open(`<style>div{width:120px;height:60px;margin:20px;border:1px solid}</style>
<div draggable="true" ondragstart="event.dataTransfer.setData('text/plain','card')">Card</div>
<div ondragover="event.preventDefault()" ondrop="note('dropped ' + event.dataTransfer.getData('text/plain'))">Bin</div>
<div onpointerdown="window.held=true">Tile</div><div id="slot" onpointerup="note('placed ' + window.held)">Slot</div>
<input type="range" aria-label="Level" value="0" style="width:200px" onchange="note('level ' + this.value)">
<button disabled>Locked</button>`)
	a.Do("drag", "eid", "btn-card", "to_eid", "text=Bin")
	a.Do("drag", "eid", "btn-tile", "to_eid", "css=#slot")
	a.Do("drag", "eid", "elt-level", "source_x", 8, "source_y", 8, "target_x", 260, "target_y", 8).Has(`val="100"`)
	a.Refused("disabled", "drag", "eid", "btn-locked", "to_eid", "text=Bin")
	a.Refused("invalid_argument", "drag", "eid", "btn-card")
	a.ExpectNoMore("dropped card", "placed true", "level 100")
}

func TestWheelAndRawMouse(t *testing.T) {
	a := start(t)
	a.Open(`<canvas aria-label="Map" style="position:absolute;left:0;top:0" onwheel="note('wheel ' + event.deltaY + ' ' + event.ctrlKey); return false"
onmousedown="note('down ' + event.clientX)" onmouseup="note('up ' + event.clientX)"></canvas>`)
	a.Do("wheel", "eid", "canvas-map", "x", 5, "y", 5, "deltaY", -120, "modifiers", []string{"Control"})
	a.Refused("invalid_argument", "wheel", "x", 5, "y", 5).Has("deltaY")
	a.MoreRefused("invalid_argument", "mouse", "action", "up")
	a.More("mouse", "action", "down", "x", 10, "y", 10)
	a.More("mouse", "action", "move", "x", 90, "y", 10)
	a.More("mouse", "action", "up")
	a.Expect("wheel -120 true", "down 10", "up 90")
}

func TestARowKeepsItsIDsWhileItsOtherCellsChange(t *testing.T) {
	a := start(t)
	a.Open(`<table></table><script>
let n = 0;
setInterval(() => { n++; $('table').innerHTML = ['Ann', 'Bob'].map(name => '<tr><td>' + name + '<td>' + n + ' jobs<td>' + (n % 2 ? 'Running' : 'Idle') +
  '<td><button onclick="note(\'' + name + '\')">Stop</button>').join('') }, 300)</script>`)
	a.Do("wait", "text", "3 jobs")
	a.Do("wait", "text", "6 jobs").Lacks("<removed")
	a.Do("get_element", "eid", "btn-stop-bob")
}

func TestAMeaningThatShiftedUnseenIsRefusedOnce(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="note(this.textContent)">Pay $10</button>`)
	a.Eval(`$('button').textContent = 'Pay $900'`)
	a.Refused("stale", "click", "eid", "btn-pay").Has("Pay $10", "Pay $900")
	a.Click("btn-pay")
	a.Expect("Pay $900")
}

func TestSelectorsAndFallbacks(t *testing.T) {
	a := start(t)
	a.Open(`<button id="one" onclick="note('draft')">Save draft</button><button onclick="note('save')">Save</button><a href="#" onclick="note('link')">Save</a>`)
	a.Refused("ambiguous", "click", "eid", "text=Save").Has("btn-save", "lnk-save")
	a.Click("role=button:Save")
	a.Click("btn-gone || css=#two || css=#one")
	a.Click("role=link:save")
	a.Refused("not_found", "click", "eid", "text=Svae draft").Has("btn-save-draft")
	a.Refused("invalid_argument", "click", "eid", "css=[[")
	a.Refused("invalid_argument", "click", "eid", "#one").Has("css=#save")
	a.ExpectNoMore("save", "draft", "link")
}

func TestResponseChoosesHowMuchComesBack(t *testing.T) {
	a := start(t)
	a.Open(`<h1>Counter</h1><button onclick="$('p').textContent += 'I'">Add</button><p></p>`)
	a.Do("click", "eid", "btn-add", "response", "none").Lacks("<region")
	a.Click("btn-add").Has("<text>II</text>").Lacks("Counter")
	a.Do("click", "eid", "btn-add", "response", "FULL").Has(`reason="requested"`, "Counter", "III")
	a.Do("snapshot", "diff", "true").Has(`<diff type="none"/>`)
	a.Refused("invalid_argument", "click", "eid", "btn-add", "respons", "none").Has("respons", "response")
}

func TestATabAndTheLinkInsideItAreOneMatch(t *testing.T) {
	a := start(t)
	a.Open(`<ul role="tablist"><li role="tab"><a href="#history" onclick="note('history')">History</a></ul>`)
	a.Click("text=History")
	a.ExpectNoMore("history")
}

func TestACSSSelectorMeansTheControlAndNotTheRowAroundIt(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Boat<th>Berth<th>` + repeat(2, `<tr onclick="note('row')"><td>Boat %d<td><input id="b%d" onchange="note(value)">
<td><button id="s%d" onclick="event.stopPropagation(); note(id)">Sell</button>`) + `</table><h2>Fees <a id="e" href="#e" onclick="note('edit')">Edit</a></h2>`)
	a.Type("css=#b2", "North")
	a.Click("css=#s1")
	a.Click("css=#e")
	a.ExpectNoMore("North", "s1", "edit")
}
