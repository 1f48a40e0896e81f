package test

import (
	"fmt"
	"image/color"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestAnEventIsDatedByWhereItIsDrawn(t *testing.T) {
	numbers := func(cell string, from, to int) (html string) {
		for day := from; day <= to; day++ {
			html += fmt.Sprintf(cell, day)
		}
		return html
	}
	const head = `<h2>April 2031</h2><style>td,.day{width:100px;height:70px;vertical-align:top}.bar{background:gold}</style>`
	const names = `<b>Mon</b><b>Tue</b><b>Wed</b><b>Thu</b><b>Fri</b><b>Sat</b><b>Sun</b>`
	withEvents := strings.NewReplacer(">31</div>", `>31</div><div class="bar">Audit</div>`, ">10</div>", `>10</div><button>Recital</button>`)
	cell := `<td><div>%d</div>`
	rows := "<tr>" + numbers(cell, 31, 31) + numbers(cell, 1, 6) + "<tr>" + numbers(cell, 7, 13)
	days := numbers(`<div class="day"><div>%d</div></div>`, 31, 31) + numbers(`<div class="day"><div>%d</div></div>`, 1, 13)
	for name, page := range map[string]string{
		"in a table": `<table><tr>` + strings.NewReplacer("<b>", "<th>", "</b>", "").Replace(names) + withEvents.Replace(rows) + `</table>`,
		"in a grid":  `<div style="display:grid;grid-template-columns:repeat(7,100px)">` + names + withEvents.Replace(days) + `</div>`,
		"in a layer": `<div style="position:relative;width:700px"><div style="display:grid;grid-template-columns:repeat(7,100px)">` + names + days + `</div>
<div class="bar" style="position:absolute;left:4px;top:45px;width:90px">Audit</div><button style="position:absolute;left:305px;top:115px">Recital</button></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			state := a.Open(head + `<div style="width:740px"><p>Rota</p>` + page + `</div><p>Imprint</p>`).Has("<text>Imprint<")
			state.Match(`day="2031-03-31".*Audit`)
			state.Match(`day="2031-04-10".*Recital`)
			if count := strings.Count(state.Text, "Audit<"); count != 1 {
				t.Errorf("the event is there %d times", count)
			}
		})
	}
}

func TestATimesheetKeepsItsRows(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Name`+repeatEach("<th width=80>%s", "Mon 7", "Tue 8", "Wed 9", "Thu 10", "Fri 11")+
		`<tr><td>Ada<td>Early<td>Late<td>Off<td>Late<td>Early<tr><td>Bo<td>4<td>5<td>6<td>7<td>Off</table>`).
		Has(">Ada | Early | Late | Off | Late | Early<", ">Bo | 4 | 5 | 6 | 7 | Off<").Lacks("day=")
}

func repeatEach(format string, values ...string) (text string) {
	for _, value := range values {
		text += fmt.Sprintf(format, value)
	}
	return text
}

func TestAChartGivesTheValuesThatItStates(t *testing.T) {
	a := start(t)
	bars := func(label string) string {
		return fmt.Sprintf(`<rect width="40" height="50"`+label+`</rect><rect x="60" width="40" height="90"`+label+`</rect>`, "North: 12", "South: 31")
	}
	for _, chart := range []string{
		`<svg width="200" height="100">` + bars(`><title>%s</title>`) + `</svg>`,
		`<svg width="200" height="100" role="img" aria-label="Sales">` + bars(` aria-label="%s">`) + `</svg>`,
		`<svg width="200" height="100"><text y="99">Region</text>` + bars(` role="graphics-symbol" aria-label="%s">`) + `</svg>`,
	} {
		a.Open(chart).Has(`val="North: 12; South: 31"`)
		wantCSV(t, a.Do("get_table", "format", "csv").Has(`from="labels"`, `complete="true"`), "North: 12\nSouth: 31")
		a.Do("read_page").Has("North: 12", "South: 31")
	}
	const table = `<table><tr><th>Region<th>Sold<tr><td>North<td>12<tr><td>South<td>31</table>`
	for _, chart := range []string{
		`<canvas aria-label="Sales">` + table + `</canvas>`,
		`<figure><svg width="200" height="100"><rect width="9" height="9"/></svg><div style="position:absolute;width:1px;height:1px;overflow:hidden">` + table + `</div></figure>`,
	} {
		eid := a.Open(chart).Match(`id="([^"]+)" val="Region \| Sold; North \| 12; South \| 31"`)
		wantCSV(t, a.Do("get_table", "eid", eid, "format", "csv").Has(`from="table"`), "Region,Sold\nNorth,12\nSouth,31")
		a.Do("read_page").Has("| South | 31 |")
	}
	a.Open(`<svg width="200" height="100"><rect width="9" height="9"/>` + repeat(3, `<text y="%[1]d0">%[1]d</text>`) + `</svg>`)
	a.Refused("not_found", "get_table").Has("screenshot")
}

func TestAWholePictureReachesTheEndOfABoxThatScrolls(t *testing.T) {
	a := start(t)
	a.Visit("/cases/whole-picture-of-app-shell.html")
	a.Eval(`document.querySelector('p').style.background = 'red'; document.querySelector('div').scrollTop = 200`)
	tall, err := strconv.Atoi(a.Eval(`document.querySelector('div').scrollHeight`).Content())
	if err != nil {
		t.Fatal(err)
	}
	picture := decode(t, a.Do("screenshot", "fullPage", true).Has("taller").Images[0], 1280, tall)
	if got := color.RGBAModel.Convert(picture.At(600, tall-25)); got != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("its end is %v", got)
	}
	a.Eval(`innerHeight + ' ' + document.querySelector('div').scrollTop`).Has("720 200")

	a.Open(`<div style="height:600px;overflow:auto"><p style="height:900px;margin:0">Long</div>`)
	a.Do("screenshot", "fullPage", true).Has(`size="1280x720"`, "hides 300 pixels").Lacks("taller")
}

func TestAWholePictureHasItsLazyImages(t *testing.T) {
	a := start(t)
	a.HandleFunc("/red.svg", func(w http.ResponseWriter, _ *http.Request) {
		// The delay is that of a slow server.
		time.Sleep(300 * time.Millisecond)
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"><rect width="50" height="50" fill="red"/></svg>`)
	})
	a.Open(`<body style="margin:0;height:9000px"><style>img{position:absolute;width:50px;height:50px}</style>
<img loading="lazy" src="/red.svg?1" style="top:8900px"><img id="late" style="top:5000px">
<script>new IntersectionObserver(([e]) => e.isIntersecting && (late.src = '/red.svg?2')).observe(late)</script>`)
	picture := decode(t, readFile(t, a.Do("screenshot", "fullPage", true).Match(`path="([^"]+)"`)), 1280, 9000)
	for _, y := range []int{5025, 8925} {
		if got := color.RGBAModel.Convert(picture.At(25, y)); got != (color.RGBA{255, 0, 0, 255}) {
			t.Errorf("at %d it is %v", y, got)
		}
	}
	a.Eval("scrollY").Has(">0<")
}
