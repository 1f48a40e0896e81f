package test

import (
	"fmt"
	"testing"
)

const ledgerStyle = `<style>.line,.top{display:flex}.line>*,.top>*{width:120px}.line>:nth-child(n+3){text-align:right}</style>`

// ledger is rows of plain boxes, in which only its place tells a payment from a deposit.
func ledger() string {
	const row = `<div class="line"><div>%s</div><div>%s</div><div><span>%s</span></div><div><span>%s</span></div><div><button>Edit</button></div></div>`
	return fmt.Sprintf(row+row+row, "3 May", "Rope", "12.00", "", "4 May", "Grant", "", "90.00", "5 May", "Paint", "31.00", "")
}

const ledgerHeader = `<div class="top"><div>Date</div><div>What</div><div>Paid</div><div>Got</div><div></div></div>`

func TestARowOfPlainBoxesKeepsItsEmptyColumns(t *testing.T) {
	a := start(t)
	a.Open(ledgerStyle+ledger()).Has("Rope | 12.00 |  | <btn", "Grant |  | 90.00 | <btn")
	wantCSV(t, a.Do("get_table", "format", "csv"), "3 May,Rope,12.00,,Edit\n4 May,Grant,,90.00,Edit\n5 May,Paint,31.00,,Edit")

	for _, style := range []string{
		`#all{display:table}.line{display:table-row}.line>*{display:table-cell}`,
		`#all{display:grid;grid-template-columns:repeat(5,1fr)}.line{display:contents}`,
	} {
		a.Open(`<style>` + style + `</style><div id="all">` + ledger() + `</div>`).Has("Grant |  | 90.00 | <btn")
		a.Do("get_table", "format", "csv").Has("4 May,Grant,,90.00,Edit")
	}

	// A box that only pushes the others apart, and a portrait, are no columns.
	a.Open(repeat(3, `<div style="display:flex"><div style="width:48px"></div><div>Boat %d</div><div style="flex:1"></div><div>North</div><div><button>Sell</button></div></div>`)).
		Has(`kind="row">Boat 1 | North | <btn`)
}

func TestAnAmountThatChangesColumnsMakesItsRowStale(t *testing.T) {
	a := start(t)
	a.Open(ledgerStyle + ledger() + `<script>function swap() { const [paid, got] = document.querySelectorAll('span'); got.append(paid.firstChild) }</script>`)
	edit := a.Do("find", "kind", "button", "limit", 1).Match(`id="(btn-[^"]+)"`)
	a.Eval("swap()")
	a.Refused("stale", "click", "eid", edit)
}

func TestTheHeaderOfPlainBoxesIsFoundAboveOrAmongThem(t *testing.T) {
	a := start(t)
	for _, page := range []string{
		`<div>` + ledgerHeader + ledger() + `</div>`,
		ledgerHeader + repeat(7, "<div>") + ledger(),
	} {
		a.Open(ledgerStyle + page)
		wantCSV(t, a.Do("get_table", "format", "csv"),
			"Date,What,Paid,Got,\n3 May,Rope,12.00,,Edit\n4 May,Grant,,90.00,Edit\n5 May,Paint,31.00,,Edit")
	}
}

func TestACellThatNamesTheBoxBesideItKeepsItsText(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th><th>Severity<th>Name<tr><td><input type="checkbox"><td>Warning<td>Heat<tr><td><input type="checkbox"><td>High<td>Smoke</table>`).
		Has("Warning</chk> | Warning | Heat")
}

func TestAClickableCardInACellStandsForItsRow(t *testing.T) {
	a := start(t)
	const row = `<tr><td><div><input type="checkbox" onclick="note('tick %[1]s')"><div onclick="note('open %[1]s')">%[1]s, <a href="/mail">Write</a></div></div><td>%d<td>User`
	a.Open(`<table style="width:900px"><tr><th style="width:200px">Name<th>Groups<th>Rights`+fmt.Sprintf(row, "Anton", 4)+fmt.Sprintf(row, "Bela", 0)+`</table>`).
		Has(`<elt id="row-bela" kind="row" clickable="true"><chk id="chk-checkbox-bela"/> Bela, `, "</link> | 0 | User</elt>")
	a.Click("row-bela")
	a.Click("chk-checkbox-anton")
	a.Eval(`$('td:nth-child(3)').textContent = 'Owner'`)
	a.Refused("stale", "click", "eid", "row-anton")
	a.ExpectNoMore("open Bela", "tick Anton")
}

func TestACellIsNamedByTheTextOfItsRow(t *testing.T) {
	a := start(t)
	const row = `<tr><td>%[1]s<td>North<td style="width:300px"><a href="#" onclick="note('%[1]s')">Crew</a> <sup>3</sup>`
	a.Open(`<table><tr><th>Boat<th>Quay<th>Crew` + fmt.Sprintf(row, "Gull II") + fmt.Sprintf(row, "Gull") + `</table>`)
	a.Click("cell=Gull:Crew")
	a.Refused("ambiguous", "click", "eid", "cell=North:Crew")
	a.Refused("not_found", "click", "eid", "cell=Gul:Crew")
	a.ExpectNoMore("Gull")
}

func TestARowOfAnotherClassStaysARow(t *testing.T) {
	a := start(t)
	const row = `<div class="%s"><div>%s</div><div>Rope</div><div>North</div><div>Paid</div></div>`
	rows := fmt.Sprintf(row+row+row+row, "line", "3 May", "top", "4 May", "line", "5 May", "line", "6 May")
	a.Open(ledgerStyle + rows).Has(`kind="row">4 May | Rope | North | Paid<`)
	a.Do("get_table").Has("4 May", `total="4"`)
}

func TestALoneRowOfPlainBoxesIsARowUnderItsHeader(t *testing.T) {
	a := start(t)
	a.Open(ledgerStyle + ledgerHeader + `<div style="height:500px"><div><div class="line"><div>4 May</div><div>Grant</div><div></div><div>90.00</div><div><button>Edit</button></div></div></div><div></div></div>`).
		Has(`kind="row">4 May | Grant |  | 90.00 | <btn`)
	wantCSV(t, a.Do("get_table", "format", "csv"), "Date,What,Paid,Got,\n4 May,Grant,,90.00,Edit")
}

func TestLikeCellsOfARowAreNoRecords(t *testing.T) {
	a := start(t)
	cell := func(class, text string) string {
		return `<div class="` + class + `"><div onclick="note(innerText)"><div>` + text + `</div></div></div>`
	}
	row := `<div class="line">` + cell("day", "%d May") + cell("name", "Cash") + cell("name", "Baker %d") + cell("name", "Food") + cell("sum", "%d.50") + `</div>`
	a.Open(ledgerStyle + repeat(3, row))
	a.Do("find", "kind", "row").Has(`total="3"`)
	a.Click("cell=Baker 2:5")
	a.ExpectNoMore("2.50")
}

func TestARowOfThreeBoxesKeepsItsEmptyColumn(t *testing.T) {
	a := start(t)
	a.Open(ledgerStyle+`<ul><li class="line"><span>Rope</span><span>12.00</span><span></span><li class="line"><span>Grant</span><span></span><span>90.00</span></ul>`).
		Has(">Rope | 12.00<", ">Grant |  | 90.00<")
}

func TestAMarginThatKeepsAColumnsRoomIsAnEmptyCell(t *testing.T) {
	a := start(t)
	const row = `<div class="line"><div>%s</div><div>%s</div><div style="margin-%s:120px">%s</div><div><button>Edit</button></div></div>`
	rows := fmt.Sprintf(row+row+row, "3 May", "Rope", "right", "12.00", "4 May", "Grant", "left", "90.00", "5 May", "Tar", "right", "7.00")
	a.Open(ledgerStyle+ledgerHeader+rows).Has("Rope | 12.00 |  | <btn", "Grant |  | 90.00 | <btn")
	a.Do("get_table", "format", "csv").Has("Date,What,Paid,Got,\n3 May,Rope,12.00,,Edit\n4 May,Grant,,90.00,Edit")
}

func TestATableWithABoxForEachColumnKeepsItsEmptyCells(t *testing.T) {
	a := start(t)
	const column = `<div><p>%s<p>%s<p>%s<p>%s</div>`
	a.Open(`<style>p{height:30px;width:99px}</style><div style="display:flex">`+
		fmt.Sprintf(column+column+column, "Model", "Weight", "Zoom", "Disk", "Alpha", "180", "", "128", "Beta", "", "3x", "256")).
		Has(">Alpha | 180 |  | 128<", ">Beta |  | 3x | 256<")
	a.Do("get_table", "format", "csv").Has("Alpha,180,,128\nBeta,,3x,256")
}
