package test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func repeat(count int, format string) string {
	var out strings.Builder
	for i := 1; i <= count; i++ {
		out.WriteString(strings.ReplaceAll(format, "%d", strconv.Itoa(i)))
	}
	return out.String()
}

var longPage = `<nav>` + repeat(120, `<a href="/n%d">Topic %d</a> `) + `</nav><main><h1>Handbook</h1>` +
	repeat(300, `<p>Rule %d says that every parcel is weighed before it leaves the depot.</p>`) +
	`<h2>Feedback</h2><form><label>Comment <input></label><button>Save</button></form></main><footer>` + repeat(60, `<a href="/f%d">Legal %d</a> `) + `<a href="/out">Log out</a></footer>`

func TestTheBudgetKeepsFormsAndEveryCutCanBeReached(t *testing.T) {
	a := start(t)
	state := a.Open(longPage).Has("Rule 1 says", "hd-feedback", "inp-comment", "btn-save").Lacks("Log out")
	if cost := harness.Tokens(state.Text); cost > 2750 {
		t.Errorf("the state takes %d tokens", cost)
	}
	seen := state.Text
	for _, cut := range regexp.MustCompile(`Use find with region=(\w+) offset=(\d+)`).FindAllStringSubmatch(state.Text, -1) {
		for next := cut[1:]; next != nil; {
			found := a.Do("find", "region", cut[1], "offset", next[1], "limit", 1000).Text
			seen, next = seen+found, regexp.MustCompile(`Repeat with offset=(\d+)`).FindStringSubmatch(found)
		}
	}
	for i := 1; i <= 300; i++ {
		contains(t, seen, fmt.Sprintf("Rule %d says", i), fmt.Sprintf(">Topic %d<", min(i, 120)), fmt.Sprintf(">Legal %d<", min(i, 60)))
	}
	a.Do("snapshot", "max_tokens", 0).Has("Rule 300 says", "Log out").Lacks("trimmed")
	a.Do("snapshot", "within", "footer").Has("Log out").Lacks("Rule 1")
	a.Do("snapshot", "within", "hd-feedback").Has("btn-save").Lacks("Rule 300")
}

func TestAScrollShowsWhatCameIntoView(t *testing.T) {
	a := start(t)
	a.Open(longPage).Lacks("Rule 200 says")
	a.Do("scroll_to", "eid", "text=Rule 200 says").Has(`<diff type="scroll"`, "Rule 200 says", "Rule 205 says").Lacks("Rule 1 says")
	a.Do("scroll", "direction", "down").Has("Rule 220 says").Lacks("Rule 200 says")
	a.Do("scroll", "direction", "left").Has("Nothing moved")
}

func TestALargeDiffIsBudgeted(t *testing.T) {
	a := start(t)
	a.Open(`<h1>Log</h1><button onclick="$('div').innerHTML='` + repeat(900, "<p>Entry %d was written to the log</p>") + `'">Fill</button>
<button onclick="$('div').innerHTML='<p>Empty</p>'">Clear</button><div></div>`)
	if filled := a.Click("btn-fill").Has(`added="900"`, "<!-- trimmed"); harness.Tokens(filled.Text) > 2750 {
		t.Errorf("the diff takes %d tokens", harness.Tokens(filled.Text))
	}
	a.Click("btn-clear").Has("<baseline", "Empty").Lacks("<removed")
}

func TestTickersDoNotFloodDiffs(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="$('p').textContent='Saved'">Save</button><p></p>` + repeat(30, `<div class="t"></div>`) + `<script>
let n = 0;
setInterval(() => { n++; document.querySelectorAll('.t').forEach((e, i) => e.textContent = 'Gauge ' + 'abcdef'[i % 6] + 'vwxyz'[i % 5] + ': ' + n); if (window.armed && ++window.armed === 5) note('ticking') }, 50)</script>`)
	a.Do("wait", "text", "Gauge av")
	a.Eval("window.armed = 1")
	a.Await("ticking")
	a.Click("btn-save").Has("Saved", `ticking="30"`).Lacks("Gauge")
}

func TestACounterThatOutrunsTheReadingsIsNoReasonToRefuse(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="note('saved')">Save</button><p>Frames: 0</p><script>
let n = 0;
const burst = async () => { for (let i = 0; i < 3; i++) { $('p').textContent = 'Frames: ' + ++n; await new Promise(queueMicrotask) } };
setInterval(() => { burst(); if (window.armed && ++window.armed === 5) note('ticking') }, 50)</script>`)
	a.Do("wait", "text", "Frames")
	a.Eval("window.armed = 1")
	a.Await("ticking")
	a.Click("btn-save")
	a.Expect("ticking", "saved")
}

func TestFindGivesAFactWithItsContext(t *testing.T) {
	a := start(t)
	a.Open(longPage + `<h2>History</h2><p>` + repeat(20, "Filler sentence %d. ") + `The bridge opened in 1932. ` + repeat(20, "Closing sentence %d. ") + `</p>
<table><tr><th>Name<th>Due<tr><td>Dune<td><button>Renew</button></table>`)
	found := a.Do("find", "label", "BRIDGE opened").Has("opened in 1932", `under="History"`, `total="1"`)
	if cost := harness.Tokens(found.Text); cost > 200 {
		t.Errorf("one fact takes %d tokens", cost)
	}
	a.Do("get_element", "eid", found.Match(`id="(rd-[^"]+)"`)).Has(`zone="below"`)
	a.Do("find", "kind", "button", "regex", "^ren").Has(`row="Dune | Renew"`)
	a.Do("find", "label", "Rule", "include_readable", false).Has(`total="0"`)
	a.Refused("invalid_argument", "find", "regex", "(").Has("no valid regular expression")
}

func TestNoCutCostsMoreThanWhatItLeavesOut(t *testing.T) {
	a := start(t)
	a.Open(`<main><div style="height: 900px"><h1>Settings</h1></div><h2>Mail</h2><p>Off</p><h2>Rules</h2>` +
		repeat(40, `<p>Rule %d says that every parcel is weighed before it leaves the depot.</p>`) + `<h2>Keys</h2><p>None</p><h2>End</h2></main>`)
	a.Do("snapshot", "max_tokens", 400).Has("trimmed", "<text>None</text>")
}
