package test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// logsClicks logs what a pressed button says that it is for.
const logsClicks = `<script>addEventListener('click', e => e.target.dataset.for && note(e.target.dataset.for))</script>`

func remove(subject string) string { return `<button data-for="` + subject + `">Delete</button>` }

func tableOf(rows ...string) string {
	html := "<table><tr><th>A<th>B<th></tr>"
	for _, row := range rows {
		html += "<tr><td>" + strings.ReplaceAll(row, "|", "<td>") + "<td>" + remove(row)
	}
	return html + "</table>"
}

func longCard(name string) string {
	return `<div class="card"><p>` + name + `</p>` + strings.Repeat("<p>Filler</p>", 16) + remove(name) + `</div>`
}

// redraw changes the page behind the agent's back: evaluate shows nothing of it.
func redraw(a *harness.Agent, html string) { a.Eval(fmt.Sprintf("$('#app').innerHTML = %q; 0", html)) }

func openApp(a *harness.Agent, html string) harness.Reply {
	return a.Open(logsClicks + `<main id="app">` + html + `</main>`)
}

const firstDelete = `<btn id="(btn-delete[^"]*)"`

func TestAnOldIDIsRefusedWhenItsRecordHasChanged(t *testing.T) {
	dialog := func(question string) string {
		return `<div role="dialog" aria-modal="true"><h2>Confirm</h2><p>` + question + `</p>` + remove(question) + `</div>`
	}
	detail := func(name string) string {
		return `<h2>Customer</h2><p>` + name + `</p><p>Since 2020</p>` + remove(name)
	}
	field := func(name string) string {
		return `<h2>Customer</h2><form><label>Name <input value="` + name + `"></label></form>` + remove(name)
	}
	spanned := func(buyer string) string {
		return `<table><tr><th>A<th>B<tr><td rowspan="2">` + buyer + `<td>Screws<tr><td>Plugs<td>` + remove(buyer) + `</table>`
	}
	detailRow := func(ticket string) string {
		const head = `<table><thead><tr><th>Ticket<th>State</thead>`
		body := func(name string) string {
			return `<tbody><tr><td>` + name + `<td>open<tr><td colspan="2">` + remove(name)
		}
		return head + body(ticket) + body("T-7") + `</table>`
	}
	columns := func(plan string) string {
		return `<table><tr><th>` + plan + `<th>Team<tr><td>5<td>9<tr><td>` + remove(plan) + `<td>` + remove("Team") + `</table>`
	}
	changes := map[string][3]string{
		"a cell from the row above":       {spanned("Müller"), spanned("Schmidt"), "Schmidt"},
		"a row of buttons only":           {detailRow("T-101"), detailRow("T-230"), "T-230"},
		"a record that is a column":       {columns("Base"), columns("Company"), "Company"},
		"another order of the same buyer": {tableOf("21|Ida Holm", "22|Per Vik"), tableOf("64|Ida Holm", "22|Per Vik"), "64"},
		"another mail of the same sender": {tableOf("Ida|Lunch", "Per|Taxes"), tableOf("Ida|Contract", "Per|Taxes"), "Contract"},
		"another time slot":               {tableOf("Dr Ito|10:00", "Dr Roy|11:00"), tableOf("Dr Ito|14:00", "Dr Roy|11:00"), "14:00"},
		"a status in Japanese":            {tableOf("山田|未払い", "佐藤|未払い"), tableOf("山田|支払済", "佐藤|未払い"), "支払済"},
		"an amount in the other column":   {tableOf("Ida|5||x", "Per|1||y"), tableOf("Ida||5|x", "Per|1||y"), "Ida |  | 5"},
		"another heading":                 {"<h2>Staging</h2>" + tableOf("db|up", "web|up"), "<h2>Live</h2>" + tableOf("db|up", "web|up"), "Live"},
		"another outer heading":           {"<h1>Ida</h1><h2>Notes</h2>" + remove("a"), "<h1>Per</h1><h2>Notes</h2>" + remove("b"), "Per"},
		"another customer":                {detail("Ida Holm"), detail("Per Vik"), "Per Vik"},
		"another customer in a field":     {field("Ida Holm"), field("Per Vik"), "Per Vik"},
		"another question":                {dialog("Discard draft.txt"), dialog("Discard the archive"), "Discard the archive"},
		"another count":                   {`<button data-for="2">Delete (2)</button>`, `<button data-for="480">Delete (480)</button>`, "480"},
		"a card too long for a row":       {longCard("Ida") + longCard("Per"), longCard("Mo") + longCard("Per"), "Mo"},
	}
	a := start(t)
	for name, change := range changes {
		t.Log(name)
		id := openApp(a, change[0]).Match(firstDelete)
		redraw(a, change[1])
		a.Refused("stale", "click", "eid", id).Has(change[2])
	}
	a.ExpectNoMore()
}

func TestAChangeElsewhereIsNotStale(t *testing.T) {
	card := func(name string) string {
		return `<div class="card"><h3>` + name + `</h3><p>Free</p>` + remove(name) + `</div>`
	}
	sections := func(visitors string) string {
		return `<h2>Traffic</h2><p>` + visitors + `</p><h2>Account</h2><p>Ida</p>` + remove("account")
	}
	changes := map[string][3]string{
		"sorting":          {tableOf("Ida|1", "Per|2"), tableOf("Per|2", "Ida|1"), "Ida|1"},
		"another row":      {tableOf("Ida|1", "Per|2"), tableOf("Mo|0", "Ida|1", "Per|3"), "Ida|1"},
		"the other card":   {"<div>" + card("Ida") + card("Per") + "</div>", "<div>" + card("Ida") + "</div>", "Ida"},
		"a second card":    {"<div>" + card("Ida") + "</div>", "<div>" + card("Per") + card("Ida") + "</div>", "Ida"},
		"another section":  {sections("5 visitors"), sections("9 visitors"), "account"},
		"a toast":          {sections("5"), sections("5") + `<div style="position:fixed;bottom:0;right:0">New mail</div>`, "account"},
		"a message's end":  {sections("5") + `<p role="status">Saved</p>`, sections("5"), "account"},
		"long cards":       {longCard("Ida") + longCard("Per"), longCard("Per") + longCard("Ida"), "Ida"},
		"an exact redraw":  {sections("5"), sections("5"), "account"},
		"an aside's count": {"<p>Ida</p>" + remove("a") + "<aside>3 new</aside>", "<p>Ida</p>" + remove("a") + "<aside>7 new</aside>", "a"},
	}
	a := start(t)
	var want []string
	for name, change := range changes {
		t.Log(name)
		id := openApp(a, change[0]).Match(firstDelete)
		redraw(a, change[1])
		a.Click(id)
		want = append(want, change[2])
	}
	a.ExpectNoMore(want...)
}

func TestTheRetryGoesThroughEvenIfTheSameCellsMoveAgain(t *testing.T) {
	a := start(t)
	rows := func(name, age string) string { return tableOf("Job|"+name+"|"+age, "Other|x|never") }
	id := openApp(a, rows("alpha", "58 s ago")).Match(firstDelete)
	redraw(a, rows("alpha", "59 s ago"))
	a.Refused("stale", "click", "eid", id).Has(`"58 s ago"`, "59 s ago")
	redraw(a, rows("alpha", "1 min ago"))
	a.Click(id)
	a.Expect("Job|alpha|1 min ago")

	redraw(a, rows("alpha", "2 min ago"))
	a.Refused("stale", "click", "eid", id)
	redraw(a, rows("beta", "3 min ago"))
	a.Refused("stale", "click", "eid", id).Has("beta")
	a.ExpectNoMore("Job|alpha|1 min ago")
}

func TestARecordIsComparedWithItsLastShowing(t *testing.T) {
	a := start(t)
	detail := func(name string) string {
		return `<h2>Help</h2><a href="/x">Manual</a><h2>Customer</h2><p>` + name + `</p>` + remove(name)
	}
	openApp(a, detail("Ida"))
	redraw(a, detail("Per"))
	// None of these shows the customer.
	a.Do("find", "label", "Manual")
	a.Do("find", "label", "Delete")
	a.Do("hover", "eid", "lnk-manual", "response", "none")
	a.Refused("stale", "click", "eid", "btn-delete").Has("Per")
	a.Click("btn-delete")

	redraw(a, detail("Mo"))
	a.Do("snapshot", "diff", true).Has("Mo")
	a.Click("btn-delete")

	id := openApp(a, tableOf("Ida|new", "Per|new")).Match(firstDelete)
	redraw(a, tableOf("Ida|paid", "Per|new"))
	a.Do("find", "label", "Delete").Has("paid")
	a.Click(id)
	a.ExpectNoMore("Per", "Mo", "Ida|paid")
}

func TestAnIDThatCameBackUnseenIsRefused(t *testing.T) {
	a := start(t)
	dialog := func(file string) string {
		return `<p>Files</p><div role="dialog"><p>Discard ` + file + `</p>` + remove(file) + `</div>`
	}
	openApp(a, dialog("a.txt"))
	redraw(a, "<p>Files</p>")
	a.Do("snapshot", "diff", true)
	redraw(a, dialog("b.txt"))
	a.Refused("stale", "click", "eid", "btn-delete").Has("b.txt")
	a.ExpectNoMore()
}

func TestARecordThatWasNeverShownIsComparedWithTheLastReply(t *testing.T) {
	a := start(t)
	release := make(chan struct{})
	a.HandleFunc("/release", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
	})
	const changes = `<script>fetch('/release', {keepalive: true}).then(() => { who.textContent = 'Per'; note('changed') })</script>`
	a.Do("navigate", "response", "none", "url", a.Page(`<p id="who">Ida</p>`+remove("x")+changes))
	close(release)
	a.Await("changed")
	a.Refused("stale", "click", "eid", "text=Delete").Has("Per")
}

func TestWhatAnEarlierStepDidCountsAsSeen(t *testing.T) {
	const page = `<h1>Files</h1><button onclick="ask('a')">Ask A</button><button onclick="ask('b')">Ask B</button>
<input aria-label="Reason" oninput="$('#echo').textContent = value"><p id="echo"></p><div id="d"></div>
<script>ask = f => d.innerHTML = '<div role=dialog><p>Discard ' + f + '</p><button data-for=' + f + ' onclick="d.innerHTML = \'\'">Delete</button></div>'</script>`
	a := start(t)
	openApp(a, page)
	a.Click("btn-ask-a")
	a.Do("batch", "steps", []any{
		harness.Step("click", "eid", "btn-delete"),
		harness.Step("type", "eid", "inp-reason", "text", "old"),
		harness.Step("click", "eid", "btn-ask-b"),
		harness.Step("click", "eid", "btn-delete"),
		harness.Step("evaluate", "script", "ask('c')"),
		harness.Step("click", "eid", "btn-delete"),
	})
	a.Do("click", "eid", "btn-ask-a", "response", "none")
	a.Click("btn-delete")
	a.ExpectNoMore("a", "b", "c", "a")
}

func TestAChangeBeforeABatchIsNotItsWork(t *testing.T) {
	a := start(t)
	detail := func(name string) string { return `<nav><button>Menu</button></nav><p>` + name + `</p>` + remove(name) }
	openApp(a, detail("Ida"))
	redraw(a, detail("Per"))
	steps := []any{harness.Step("click", "eid", "btn-menu"), harness.Step("click", "eid", "btn-delete")}
	a.Refused("stale", "batch", "steps", steps).Has("Step 2", "Per")
	a.Do("batch", "steps", steps)
	a.ExpectNoMore("Per")
}

func TestARecordThatChangesUnderThePointerIsRefused(t *testing.T) {
	a := start(t)
	openApp(a, `<p id="who">Ida</p><button data-for="pressed" onpointerenter="who.textContent = 'Per'">Delete</button>`)
	a.Refused("stale", "click", "eid", "btn-delete").Has("Per")
	a.ExpectNoMore()
}

func TestEnterOnAControlWhoseRecordChangedIsRefused(t *testing.T) {
	a := start(t)
	openApp(a, `<div role="dialog"><p id="q">Discard a.txt</p><button data-for="pressed" autofocus>Delete</button></div>`)
	a.Eval(`$('button').focus(); q.textContent = 'Discard everything'`)
	a.Refused("stale", "press", "key", "Enter").Has("Discard everything")
	a.Do("press", "key", "Enter")
	a.ExpectNoMore("pressed")
}

func TestEnterInAFieldWhoseRecordChangedIsRefused(t *testing.T) {
	a := start(t)
	openApp(a, `<p id="q">Spam</p><input aria-label="Reason" onkeydown="event.key == 'Enter' && note(q.textContent)">`)
	a.Type("inp-reason", "x")
	a.Eval(`q.textContent = 'Praise'`)
	a.Refused("stale", "press", "key", "Enter").Has("Praise")
	a.ExpectNoMore()
}

func TestTheRecordOfAControlInAFrameIncludesWhatIsAroundTheFrame(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(logsClicks + remove("framed")))
	openApp(a, `<article><h2>Invoice 1041</h2><iframe src="`+frame+`"></iframe></article>`)
	a.Do("wait", "text", "Delete")
	a.Eval(`$('h2').textContent = 'Invoice 2077'`)
	a.Refused("stale", "click", "eid", "btn-delete").Has("Invoice 2077")
	a.Click("btn-delete")
	a.ExpectNoMore("framed")
}

func TestAnIDStaysWithItsNode(t *testing.T) {
	a := start(t)
	state := openApp(a, `<div id="cells"></div><button onclick="add()">Add</button><script>
let count = 0
add = () => cells.insertAdjacentHTML('beforeend', '<div class=cell><span>[ ]:</span><textarea aria-label=Code></textarea>' +
  '<button data-for=' + ++count + ' onclick="parentNode.firstChild.textContent = \'[' + count + ']:\'; add()">Run</button></div>')
add()</script>`)
	first := state.Match(`<btn id="(btn-run[^"]*)"`)
	editor := state.Match(`<inp id="([^"]*)"`)
	a.Click(first)
	a.Click("btn-add")
	a.Click(first)
	a.Type(editor, "first cell")
	if got := a.Eval(`$('textarea').value`).Content(); got != "first cell" {
		t.Errorf("the first cell holds %q", got)
	}
	a.ExpectNoMore("1", "1")
}

func TestAnIDIsNotGivenToAnotherRecord(t *testing.T) {
	a := start(t)
	for _, change := range [][2]string{
		{tableOf("21|Ida Holm", "22|Per Vik"), tableOf("64|Ida Holm", "22|Per Vik")},
		{tableOf("Ida|Lunch on Friday at noon", "Per|Taxes"), tableOf("Ida|Your contract has ended", "Per|Taxes")},
		{tableOf("Ida|Lunch", "Per|Taxes"), tableOf("Ida|Contract", "Mo|Keys")},
	} {
		id := openApp(a, change[0]).Match(firstDelete)
		redraw(a, change[1])
		a.Do("snapshot").Lacks(`"` + id + `"`)
		a.Refused("stale", "click", "eid", id)
	}
	a.ExpectNoMore()
}

func TestOldIDsStayRefusedOnAPageThatNeverStopsChanging(t *testing.T) {
	a := start(t)
	openApp(a, `<div id="feed"></div><script>let n = 0
turn = () => feed.innerHTML = Array.from({length: 1000}, () => '<button data-for=x>Item ' + (++n).toString(36) + 'x</button>').join('')
turn()</script>`)
	for range 14 {
		a.Eval("turn(); 0")
		a.Do("find", "label", "none such")
	}
	late := "btn-item-" + strconv.FormatInt(11500, 36) + "x"
	a.Eval(`feed.innerHTML = '<button data-for=x>Item 1x</button><button data-for=x>Item ' + (11500).toString(36) + 'x</button>'; 0`)
	a.Do("snapshot").Has("btn-item-1x-", late+"-")
	a.Refused("stale", "click", "eid", "btn-item-1x")
	a.Refused("stale", "click", "eid", late)
	a.ExpectNoMore()
}

func TestTheCasesOfOldIDs(t *testing.T) {
	for name, now := range map[string]string{
		"same-buyer-other-order": "64 | Ida Holm", "dialog-changes-subject": "the whole archive", "label-changes-count": "Delete (480)",
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			id := a.Visit("/cases/" + name + ".html").Match(firstDelete)
			a.Eval(`new Promise(done => /64|archive|480/.test(w.textContent) ? done() : new MutationObserver(() => done()).observe(w, {childList: true}))`)
			a.Refused("stale", "click", "eid", id).Has(now)
			a.ExpectNoMore()
		})
	}
}

func TestARowThatGainsACellIsStale(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Job<th>Action<th>State<tr><td>Mail<td><button onclick="note('mail')">Run</button><td id="state"><tr><td>Backup<td><button>Run</button><td></table>`)
	a.Eval(`state.textContent = "LOCKED"`)
	a.Refused("stale", "click", "eid", "btn-run-mail").Has("LOCKED")
	a.ExpectNoMore()
}

func TestARowsIDTakesItsOwnNumberAndNoCounterThatLooksLikeOne(t *testing.T) {
	a := start(t)
	html := "<table><tr><th>No.<th>Kind<th>Due<th>"
	for _, row := range [][2]string{{"12", "3/2"}, {"3", "12/2"}, {"2", "7/12"}} {
		html += fmt.Sprintf(`<tr><td>%[1]s<td>Fault<td>%[2]s<td><button onclick="note('%[1]s')">Archive</button>`, row[0], row[1])
	}
	a.Open(html)
	a.Click("btn-archive-fault-2")
	a.Click("btn-archive-fault-12")
	a.Expect("2", "12")
}

func TestATipInASidePaneIsNoPartOfARecordButItsDetailsAre(t *testing.T) {
	const pane = `<div style="position: absolute; top: 0; right: 0; bottom: 0; width: 250px"><p id="who">Ida</p><p id="town">Bern</p><p id="tip">Press F1 for help</p>
<button onclick="note('pinned')">Pin</button></div>`
	a := start(t)
	a.Open(`<p>Flow of the harbour</p><button onclick="note('deployed')">Deploy</button>` + pane)
	a.Eval(`tip.textContent = 'Drag a node onto a wire'`)
	a.Refused("stale", "click", "eid", "btn-pin")
	a.Eval(`tip.textContent = 'Hold Shift to select more'`)
	a.Click("btn-deploy")
	a.Eval(`who.textContent = 'Per'; town.textContent = 'Oslo'`)
	a.Refused("stale", "click", "eid", "btn-deploy").Has("Oslo")

	// With no other text, the pane is all that says what a button is for.
	a.Open(`<button onclick="note('deleted')">Delete</button>` + pane)
	a.Eval(`who.textContent = 'Per'`)
	a.Refused("stale", "click", "eid", "btn-delete")
	a.ExpectNoMore("deployed")
}

func TestARowThatIsLedByItsPlaceDoesNotHandOnItsIDs(t *testing.T) {
	a := start(t)
	a.Open(`<table id="list"></table><script>
let boats = ['Gull', 'Skua', 'Tern'];
const draw = () => list.innerHTML = '<tr><th><th><th><th>Boat<th>Owner' + boats.map((boat, i) => '<tr><td><input type=checkbox name="chosen_rows[' + i + ']">' +
  '<td><a href="/copy">Copy</a><td><button onclick="note(boats.splice(' + i + ', 1)); draw()">Delete</button><td>' + boat + '<td>Berg').join('');
draw()</script>`)
	first := a.Do("find", "label", "Gull").Match(`<btn id="([^"]+)"`)
	a.Click(first).Lacks(`<btn id="` + first + `"`)
	a.Refused("stale", "click", "eid", first)
	a.ExpectNoMore("Gull")
}

func TestRowsThatBeginWithOneIconKeepTheirIDs(t *testing.T) {
	a := start(t)
	row := `<tr><td><a href="#" title="Star">` + icon + `</a><td>%s<td><a href="#" class="more" title="Amend">` + icon + `</a> North`
	a.Open(`<style>.more{visibility:hidden}tr:hover .more{visibility:visible}button{float:right}</style><h2>Help</h2>
<button onclick="$('h2').remove(); $('table').innerHTML += ''">Redraw</button><table><tr><th><th>Boat<th>Berth` +
		fmt.Sprintf(row+row, "Gull", "Skua") + `</table>`).Has("row-star-gull")
	a.Click("btn-redraw").Lacks("Gull")
	a.Do("hover", "eid", "row-star-gull").Has(`<elt id="row-star-gull"`, "Amend").Lacks("<removed")
}

func TestRowsOfOnlyButtonsKeepTheirIDsThroughARedraw(t *testing.T) {
	a := start(t)
	row := `<tr><td><button onclick="note('%[1]s')">Expand</button> <button>%[1]s</button>`
	a.Open(`<button onclick="$('table').innerHTML += ''">Redraw</button><table><tr><th>Menu` + fmt.Sprintf(row, "Party") + fmt.Sprintf(row, "Product") + `</table>`)
	a.Click("btn-redraw").Lacks("Party")
	a.Click("btn-expand-2")
	a.ExpectNoMore("Product")
}

func TestAChoiceThatGainsLinksUnderThePointerIsClicked(t *testing.T) {
	a := start(t)
	a.Open(`<style>.choice .more{visibility:hidden}.choice:hover .more{visibility:visible}</style><h2>Ports</h2><div id="list">` +
		repeat(3, `<div class="choice"><a class="more" href="#">include</a> <a href="#">Port%d</a> 7</div>`) + `<div class="foot"><a href="#">More</a></div></div>
<script>list.addEventListener('click', event => note(event.target.textContent))</script>`).Lacks("Port1</link> 7 |")
	a.Click("text=Port2").Lacks("<removed")
	a.Click("text=Port3")
	a.ExpectNoMore("Port2", "Port3")
}

func TestALinkInAnUnmarkedSidePaneIsJudgedByThePaneAndItsAddress(t *testing.T) {
	a := start(t)
	long := "/accounts/" + strings.Repeat("f", 30)
	a.Open(`<div style="display:flex"><div style="width:200px;height:700px;display:grid;align-content:start" onclick="event.preventDefault(); note(event.target.textContent)">
<a href="/budget">Budget</a><a id="fuel" href="` + long + `1">Fuel</a><a href="#">Archive</a><button>Delete</button></div><div><p id="shown">Loading</div></div>`)
	a.Eval(`shown.textContent = 'Invoice 7'`)
	a.Click("lnk-budget")
	for i, eid := range []string{"btn-delete", "lnk-archive"} {
		a.Eval(fmt.Sprintf(`shown.textContent = 'Order %c'`, 'A'+i))
		a.Refused("stale", "click", "eid", eid)
	}
	a.Eval(`fuel.href = '` + long + `2'`)
	a.Refused("stale", "click", "eid", "lnk-fuel")
	a.ExpectNoMore("Budget")
}

func TestAToolbarIsAboutTheRecordBelowIt(t *testing.T) {
	a := start(t)
	a.Open(`<h1>Inbox</h1><div style="display:flex"><ul><li id="first">Ann<li>Bob</ul>
<div><div><button onclick="note(subject.textContent)">Delete</button></div><h2 id="subject">Lunch</h2><p id="from">From Bob</p>
<h2>Earlier</h2><p id="earlier">None</p></div></div>`)
	a.Eval(`earlier.textContent = 'One'`)
	a.Click("btn-delete")
	a.Eval(`subject.textContent = 'Invoice'`)
	a.Refused("stale", "click", "eid", "btn-delete").Has("Invoice")
	a.Do("snapshot")
	a.Eval(`from.textContent = 'From Cy'`)
	a.Refused("stale", "click", "eid", "btn-delete").Has("From Cy")
	a.ExpectNoMore("Lunch")
}

func TestTheSecondRowOfARecordGoesWithItsFirst(t *testing.T) {
	a := start(t)
	for _, second := range []string{`<td colspan="2">Parcel %d`, `<td>Parcel<td>`} {
		a.Open(`<table>` + repeat(3, `<tr><td class="who">Buyer %d<td>Paid<tr>`+second+` <button onclick="note('refund')">Refund</button>`))
		refund := a.Do("find", "kind", "button", "limit", 1).Match(`id="(btn-[^"]+)"`)
		a.Eval(`document.querySelector('.who').textContent = 'Someone else'`)
		a.Refused("stale", "click", "eid", refund).Has("Someone else")
	}
	a.ExpectNoMore()
}

func TestAPageThatChangesWhileItLoadsHasTheIDsOfItsFinalForm(t *testing.T) {
	a := start(t)
	a.Open(`<p role="status" id="sign">Loading…</p><button id="early">Save (1)</button><a href="/a" id="first">Help</a>
<script>setTimeout(() => { sign.remove(); first.outerHTML = '<button>Help</button><h1>Late</h1>'; early.outerHTML = '<button>Save!</button>' }, 400)</script>`).
		Has(`<btn id="btn-save">`, "Late")
}
