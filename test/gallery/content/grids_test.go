package content

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// patience allows for a machine that runs other tests too, and stays within the limit of a test's call.
const patience = 110_000

type grid struct {
	page string
	rows int
	// next is the pager's button, if it has one.
	next string
}

var grids = []grid{
	{page: "ag-grid.js?", rows: 1000},
	{page: "mui-grid.jsx?", rows: 1000, next: "btn-go-to-next"},
	{page: "ant-table.jsx?", rows: 1000},
	{page: "tanstack.jsx?", rows: 1000},
	{page: "ag-grid.js?server=1", rows: 250},
	{page: "ant-table.jsx?paged=1", rows: 120, next: "btn-next-page"},
	{page: "tabulator.js?", rows: 200},
	{page: "virtuoso.jsx?", rows: 200},
}

var windowed = []string{"ag-grid.js", "mui-grid.jsx", "ant-table.jsx", "tanstack.jsx", "tanstack.jsx?feed=1", "tabulator.js", "virtuoso.jsx"}

// sourceRows is the data of pages/page.js, under its header.
func sourceRows(count int) [][]string {
	rows := make([][]string, count+1)
	for x := range 20 {
		rows[0] = append(rows[0], fmt.Sprint("Column ", x+1))
		for y := range count {
			cell := fmt.Sprintf("%d.%d", (y*31+x*17)%997, x)
			switch {
			case x == 0:
				cell = fmt.Sprint("Order ", y+1)
			case x == 3 && y%4 == 0:
				cell = ""
			case x%5 == 4:
				cell = "same"
			}
			rows[y+1] = append(rows[y+1], cell)
		}
	}
	return rows
}

func savedRows(t testing.TB, reply harness.Reply) [][]string {
	t.Helper()
	data, err := os.ReadFile(reply.Match(`path="([^"]+)"`))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func requireRows(t testing.TB, got, want [][]string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if !slices.Equal(got[i], want[i]) {
			t.Fatalf("line %d is %q, want %q", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("there are %d lines, want %d", len(got), len(want))
	}
}

func (g grid) open(t testing.TB) *harness.Agent {
	return open(t, fmt.Sprintf("%s&rows=%d", g.page, g.rows), "Order 3")
}

func (g grid) save(a *harness.Agent) harness.Reply {
	return a.Do("get_table", "all", true, "next", g.next, "format", "csv", "path", "all.csv", "timeout_ms", patience).Has(`complete="true"`)
}

func TestOneCallSavesAWholeGrid(t *testing.T) {
	t.Parallel()
	for _, g := range grids {
		t.Run(g.page, func(t *testing.T) {
			a := g.open(t)
			reply := g.save(a)
			requireRows(t, savedRows(t, reply), sourceRows(g.rows))
			if tokens := harness.Tokens(reply.Text); tokens >= 300 {
				t.Errorf("the reply has %d tokens", tokens)
			}
		})
	}
}

func TestASweepStartsAtTheTopAndPutsTheGridBack(t *testing.T) {
	each(t, []string{"ag-grid.js?rows=150", "tanstack.jsx?rows=150"}, func(t *testing.T, page string) {
		a := open(t, page, "Order 3")
		const port = `[...document.querySelectorAll('div')].find(e => e.scrollHeight > 4000 && getComputedStyle(e).overflowY === 'auto')`
		a.Eval(port + `.scrollTo(400, 2000)`)
		a.Do("wait", "text", sourceRows(64)[64][6])
		first := a.Do("get_table", "all", true, "max_rows", 70, "format", "csv", "path", "a.csv").
			Has(`count="70"`, `complete="false"`, `ended="max_rows"`, "offset=70")
		a.Eval(`(e => e.scrollLeft + ' ' + e.scrollTop)(` + port + `)`).Has("400 2000")
		rest := a.Do("get_table", "all", true, "offset", 70, "format", "csv", "path", "b.csv").Has(`complete="true"`)
		requireRows(t, slices.Concat(savedRows(t, first), savedRows(t, rest)[1:]), sourceRows(150))
	})
}

func TestNoReadingToolPresentsAWindowAsTheWhole(t *testing.T) {
	each(t, windowed, func(t *testing.T, page string) {
		a := open(t, page, "Order 3")
		a.Do("snapshot").Has(`partial="true"`)
		a.Do("get_table").Has(`complete="false"`, "all=true")
		a.Do("get_table", "path", "window.json").Has(`complete="false"`, "all=true")
		a.Do("find", "label", "Order 870").Has(`count="0"`, "partial", "deep")
		a.Do("read_page").Has("partial", "get_table")
		a.Do("read_page", "eid", "css=main").Has("partial", "get_table")
		a.Do("screenshot", "fullPage", true).Has("partial")
		a.More("get_html").Has("partial", "get_table")
		a.More("pdf").Has("partial", "get_table")
	})
}

func TestFindDeepReachesARowThatIsNotDrawn(t *testing.T) {
	each(t, []string{"ag-grid.js", "ant-table.jsx", "tanstack.jsx", "tanstack.jsx?feed=1"}, func(t *testing.T, page string) {
		a := open(t, page, "Order 3")
		a.Eval(`addEventListener('click', e => { let row = e.target; while (!row.textContent.includes('Order')) row = row.parentNode; note(/Order \d+/.exec(row.innerText)) }, true)`)
		a.Click(a.Do("find", "label", "Order 137", "deep", true).Match(`id="([^"]+)"[^>]*>Order 137`))
		a.Expect("Order 137")
	})
}

func TestFindDeepReachesAColumnThatIsNotDrawn(t *testing.T) {
	t.Parallel()
	a := open(t, "ag-grid.js?rows=100", "Order 3")
	a.Do("find", "label", sourceRows(100)[80][17], "deep", true).Has(`count="1"`, ">Order 80 |")
}

func TestTypingInACellGoesThroughItsEditor(t *testing.T) {
	each(t, []string{"ag-grid.js", "mui-grid.jsx", "tabulator.js"}, func(t *testing.T, page string) {
		a := open(t, page+"?rows=50", "Order 3")
		a.Type("cell=row-order-3:Column 2", "Zoë 7").Has(`now reads "Zoë 7"`)
		a.Type("cell=row-order-5:17", "12")
		a.Type("cell=row-order-5:Column 4", "was empty")
		a.Refused("not_editable", "type", "eid", "cell=row-order-4:1", "text", "x")
		requireText(t, held(t, a, "[[2, 1], [4, 16], [4, 3], [3, 0], [3, 1]].map(at => app.cell(...at))"), "Zoë 7,12,was empty,Order 4,110.1")
	})
}
