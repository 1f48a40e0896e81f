package test

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg"
	"os"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestReadPageGivesAnArticleInSentenceAlignedParts(t *testing.T) {
	a := start(t)
	a.Open(`<title>On tides</title><meta name="author" content="Ada Ito"><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav><article><h1>On tides</h1>
<h2>Causes</h2><p>See <a href="/moon">the moon</a>, which pulls at the sea.</p><pre><code class="language-go">if a &lt; b {}</code></pre>
<table><tr><th>Port<th>Range<tr><td>Brest<td>6 m</table><p id="late"></p></article>
<script>$('#late').textContent = '` + repeat(200, "Sentence %d is about the tide, and it is long enough to count. ") + `'</script>`)
	part := a.Do("read_page", "max_tokens", 500).Has(`type="article" title="On tides" byline="Ada Ito"`, "## Causes", "[the moon]("+a.URL+"/moon)", "```go\nif a &lt; b {}", "| Brest | 6 m |").Lacks("Shop")
	part.Has("cursor=")
	whole := ""
	for whole = part.Content(); strings.Contains(part.Text, "cursor="); whole += " " + part.Content() {
		if !strings.HasSuffix(part.Content(), ".") && !strings.HasSuffix(part.Content(), "|") {
			t.Fatal("a part ends inside a sentence")
		}
		part = a.Do("read_page", "max_tokens", 500, "cursor", part.Match(`cursor="([^"]+)"`))
	}
	contains(t, whole, strings.TrimSpace(repeat(200, "Sentence %d is about the tide, and it is long enough to count. ")))
	a.Refused("stale", "read_page", "cursor", "0000-5")
}

func TestReadPageGivesAnApplicationsVisibleContent(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(`<p>Framed words</p>`))
	a.Open(`<h1>Stock</h1><div role="grid"><div role="row"><span role="columnheader">Item</span><span role="columnheader">Left</span></div>
<div role="row"><span role="gridcell">Nails</span><span role="gridcell">12</span></div></div><dialog>Hidden question</dialog>
<h2>Notes</h2><div id="host"></div><iframe src="` + frame + `"></iframe><script>$('#host').attachShadow({mode: 'closed'}).innerHTML = '<p>Shadow words</p>'</script>`)
	a.Do("read_page").Has(`type="content"`, "| Nails | 12 |", "Shadow words", "Framed words").Lacks("Hidden question")
	a.Do("read_page", "eid", "hd-notes").Has("Shadow words").Lacks("Nails")
}

func decode(t *testing.T, data []byte, width, height int) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size != image.Pt(width, height) {
		t.Fatalf("the picture is %v", size)
	}
	return picture
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func isRed(c color.Color) bool {
	r, g, _, _ := c.RGBA()
	return r > 0xE000 && g < 0x2000
}

func TestAScreenshotsPixelsAreThoseThatClickTakes(t *testing.T) {
	a := start(t)
	a.Open(`<body style="height:3000px;margin:0"><button aria-label="Dot" style="position:absolute;left:300px;top:700px;width:10px;height:10px;padding:0;border:0;background:red" onclick="note('dot')"></button>`)
	a.More("emulate", "scale", 2)
	a.Do("scroll", "direction", "down")
	if view := decode(t, a.Do("screenshot").Images[0], 1280, 720); !isRed(view.At(305, 205)) || isRed(view.At(315, 205)) {
		t.Error("the dot is not at 305,205")
	}
	a.Do("click", "x", 305, "y", 205)
	a.Expect("dot")
	if dot := decode(t, a.Do("screenshot", "eid", "btn-dot", "format", "jpeg", "quality", 100).Images[0], 10, 10); !isRed(dot.At(5, 5)) {
		t.Error("the element's picture is not of the element")
	}
	decode(t, a.Do("screenshot", "fullPage", true).Has(`scale="0.6667"`).Images[0], 853, 2000)
	decode(t, a.Do("screenshot", "max_width", 640).Has(`scale="0.5"`).Images[0], 640, 360)
	a.Eval(`document.body.style.height = '9000px'`)
	decode(t, readFile(t, a.Do("screenshot", "fullPage", true).Match(`path="([^"]+)"`)), 1280, 9000)
	a.Refused("blocked", "screenshot", "path", "../outside.png")
	a.Refused("invalid_argument", "screenshot", "eid", "btn-dot", "fullPage", true)
}

func TestAnnotateDrawsWithoutTouchingThePage(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.ImageResponses = "omit" })
	a.Open(`<button style="position:absolute;left:8px;top:50px">保存</button><script>let changes = 0;
onload = () => new MutationObserver(() => changes++)
  .observe(document, {subtree: true, childList: true, attributes: true})</script>`)
	plain := readFile(t, a.Do("screenshot").Match(`path="([^"]+)"`))
	drawn := readFile(t, a.Do("screenshot", "annotate", true).Has(`<label eid="btn-保存">#1`).Match(`path="([^"]+)"`))
	box := a.Do("get_element", "eid", "btn-保存").Has(`x="8" y="50"`)
	if decode(t, plain, 1280, 720).At(8, 45) == decode(t, drawn, 1280, 720).At(8, 45) {
		t.Errorf("no label is drawn above %s", box.Text)
	}
	a.Eval("changes").Has(">0<")
	a.Eval("document.body.append('a change')")
	a.Eval("changes").Has(">1<")
}

func TestGetHTML(t *testing.T) {
	a := start(t)
	a.Open(`<section id="s" onclick="x()"><script>1</script><p class="ad">Buy</p><ul style="color:red"><li><b>Deep</b></ul></section>`)
	if html := a.More("get_html", "eid", "css=#s", "exclude", ".ad", "depth", 2).Content(); html != `<section id="s"><ul><li><!-- 1 elements --></li></ul></section>` {
		t.Error(html)
	}
	a.More("get_html", "eid", "css=b", "styles", []string{"color"}).Has("color:rgb(255, 0, 0)")
	a.MoreRefused("invalid_argument", "get_html", "exclude", "((")
	a.Open(repeat(3000, "<p>Paragraph %d</p>"))
	contains(t, string(readFile(t, a.More("get_html").Match(`path="([^"]+)"`))), "Paragraph 3000")
}

func TestGetTable(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Name<th>Sum<th>Paid<tr><td>Ito, "Ada"<td>-5<td><input type="checkbox" checked><tr><td>=cmd()<td colspan="2">@x<tr><td>Cy<td>1<td></table>`)
	if csv := a.More("get_table", "format", "csv", "limit", 2).Has("offset=2").Content(); csv != "Name,Sum,Paid\n\"Ito, \"\"Ada\"\"\",-5,true\n'=cmd(),'@x,'@x" {
		t.Error(csv)
	}
	contains(t, string(readFile(t, a.More("get_table", "path", "all.json").Match(`path="([^"]+)"`))), `{"columns":["Name","Sum","Paid"]`, `["=cmd()","@x","@x"]`)
	a.Open(`<p>No table</p>`)
	a.MoreRefused("not_found", "get_table")
}

func TestPDF(t *testing.T) {
	a := start(t)
	a.Open(`<h1>Invoice</h1>`)
	if pdf := readFile(t, a.More("pdf", "path", "out/invoice.pdf").Match(`path="([^"]+out/invoice.pdf)"`)); !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Errorf("the file starts with %.20q", pdf)
	}
	a.More("pdf", "path", "out/invoice.pdf").Has("invoice-2.pdf")
	a.MoreRefused("invalid_argument", "pdf", "pages", "9-12")
	a.MoreRefused("blocked", "pdf", "path", t.TempDir()+"/x.pdf")
}

func TestEveryLineOfACSVHasAllColumns(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Title<tr><td>Dune<td><button>Renew</button><tr><td>Solaris</table>`)
	a.More("get_table", "format", "csv").Has("Title,\nDune,Renew\nSolaris,\n")
}
