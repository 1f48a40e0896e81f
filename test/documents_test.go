package test

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"agentweb/internal/harness"
)

// pdfOf makes a PDF with a page for each text. An empty text gives a page with only a picture.
func pdfOf(trailer string, texts ...string) string {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}
	kids := ""
	for _, text := range texts {
		content := "BT /F 12 Tf 20 100 Td (" + text + ") Tj ET"
		if text == "" {
			content = "q 200 0 0 200 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID aZaZ EI Q"
		}
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(texts))
	file, places := "%PDF-1.4\n", "0000000000 65535 f \n"
	for i, object := range objects {
		places += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size := len(objects) + 1
	return fmt.Sprintf("%sxref\n0 %d\n%strailer\n<</Size %[2]d/Root 1 0 R%[4]s>>\nstartxref\n%d\n%%%%EOF", file, size, places, trailer, len(file))
}

var invoice = pdfOf("", "Invoice 7 < 8", "Total 42")

func requireInvoice(t *testing.T, a *harness.Agent) {
	t.Helper()
	read := a.Do("read_page").Has(`pages="2"`, "## Page 1\n\nInvoice 7 &lt; 8\n\n## Page 2\n\nTotal 42")
	if saved, err := os.ReadFile(read.Match(`path="([^"]+\.pdf)"`)); err != nil || string(saved) != invoice {
		t.Errorf("the saved file is %q: %v", saved, err)
	}
}

func TestAPDFIsNamedReadAndSaved(t *testing.T) {
	a := start(t)
	var asked atomic.Int32
	a.HandleFunc("/once", func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.Header().Set("Content-Type", "application/pdf")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Disposition", `inline; filename="../March.pdf"`)
		fmt.Fprint(w, invoice)
	})
	a.Visit("/once").Has(`<document type="pdf" pages="2" path="`+filepath.Join(a.Settings.OutputDir, "March.pdf"), "read_page").Lacks("pending")
	requireInvoice(t, a)
	a.Do("find", "label", "Total").Has("PDF", "read_page")
	a.Do("list_network_calls").Has("/once").Lacks("chrome-extension:", "chrome://")
	if asked.Load() != 1 {
		t.Errorf("the file was asked for %d times", asked.Load())
	}
	a.Open("<p>Next").Lacks("<document")
}

func TestAPDFIsReadHoweverItWasOpened(t *testing.T) {
	for name, page := range map[string]string{
		"in a new tab": `<a href="/file" target="_blank">Open</a>`,
		"by a form":    `<form method="post" action="/file"><button>Open</button></form>`,
		"from a blob": `<button onclick="fetch('/file').then(r => r.blob()).then(file => {
  const address = window.URL.createObjectURL(file); window.open(address).onload = () => window.URL.revokeObjectURL(address) })">Open</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			a.Serve("/file", "application/pdf", invoice)
			a.Open(page)
			opened := a.Click("text=Open")
			if name != "by a form" {
				harness.Eventually(t, "a tab opened", func() bool { return strings.Contains(a.Do("list_pages").Text, `"p2"`) })
				opened = a.Do("select_page", "page_id", "p2")
			}
			opened.Has(`type="pdf" pages="2"`)
			requireInvoice(t, a)
		})
	}
}

func TestALargePDFIsSavedWhole(t *testing.T) {
	a := start(t)
	file := pdfOf("/Padding("+strings.Repeat("0123456789", 1_700_000)+")", "Heavy")
	saved, err := os.ReadFile(a.Do("navigate", "url", a.Serve("/large", "application/pdf", file)).Match(`path="([^"]+)"`))
	if err != nil || string(saved) != file {
		t.Errorf("%d of %d bytes were saved: %v", len(saved), len(file), err)
	}
}

func TestAPDFInsideAPage(t *testing.T) {
	for _, element := range []string{`<iframe id="bill" src="/file"></iframe>`, `<embed id="bill" type="application/pdf" src="/file">`} {
		t.Run(element[1:6], func(t *testing.T) {
			a := start(t)
			a.Serve("/file", "application/pdf", invoice)
			a.Open("<h1>Bills</h1>" + element)
			harness.Eventually(t, "the frame is called a PDF", func() bool { return strings.Contains(a.Do("snapshot").Text, "it is a PDF") })
			a.Do("read_page", "eid", "css=#bill").Has("Invoice 7", "Total 42", "file.pdf")
		})
	}
}

func TestAPDFWithoutTextSaysWhy(t *testing.T) {
	a := start(t)
	a.Do("navigate", "url", a.Serve("/scan", "application/pdf", pdfOf("", "", ""))).Has(`pages="2"`)
	a.Do("read_page").Has("scanned", "screenshot")
	a.Do("navigate", "url", a.Serve("/mixed", "application/pdf", pdfOf("", "Cover", "")))
	a.Do("read_page").Has("Cover", "Page 2\n\n(No text.)", "scanned")

	key := strings.Repeat("ab", 32)
	locked := pdfOf("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<"+key+">/U<"+key+">>>", "Hidden")
	a.Do("navigate", "url", a.Serve("/locked", "application/pdf", locked)).Has("password", "locked.pdf")
	a.Refused("invalid_argument", "read_page").Has("password")
	for path, broken := range map[string]string{"/cut": invoice[:40], "/other": "<h1>Sign in</h1>"} {
		a.Do("navigate", "url", a.Serve(path, "application/pdf", broken)).Has("damaged")
		a.Refused("invalid_argument", "read_page").Has("damaged")
	}
}

func TestPrintedPagesKeepTheirWords(t *testing.T) {
	corpus := cmp.Or(os.Getenv("BENCH_CORPUS"), filepath.Join(harness.Root(), "..", "shared", "corpus"))
	word := regexp.MustCompile(`[\p{L}\p{N}]+`)
	a := start(t)
	for _, name := range []string{"ars-1", "heise", "lemonde-1", "lwn-1", "wikipedia"} {
		source, err := os.ReadFile(filepath.Join(corpus, "pages", name, "source.html"))
		if err != nil {
			t.Skip("there is no corpus")
		}
		a.Do("navigate", "url", a.Serve("/"+name, "text/html; charset=utf-8", string(source)), "response", "none")
		a.Eval(`fetch("/log", {method: "POST", body: new URLSearchParams({m: document.body.innerText})}).then(() => {})`)
		log := a.Log()
		shown := word.FindAllString(log[len(log)-1], -1)
		printed, err := os.ReadFile(a.More("pdf").Match(`path="([^"]+)"`))
		if err != nil {
			t.Fatal(err)
		}
		a.Do("navigate", "url", a.Serve("/"+name+".pdf", "application/pdf", string(printed)))
		read := map[string]int{}
		for _, w := range word.FindAllString(a.Do("read_page", "max_tokens", 0).Content(), -1) {
			read[w]++
		}
		found := 0
		for _, w := range shown {
			if read[w]--; read[w] >= 0 {
				found++
			}
		}
		t.Logf("%s: %d of %d words", name, found, len(shown))
		if len(shown) < 500 || found*100 < len(shown)*98 {
			t.Errorf("%s: only %d of %d words were read", name, found, len(shown))
		}
	}
}

func TestAnSVGDocumentIsRead(t *testing.T) {
	a := start(t)
	a.Do("navigate", "url", a.Serve("/plan.svg", "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
<title>Floor plan</title><desc>Two rooms</desc><style>text { fill: navy }</style><defs><text>Spare</text></defs>
<text x="10" y="20">Kit<tspan font-weight="bold">chen</tspan><tspan x="10" dy="16">12 m²</tspan></text><text display="none">Draft</text>
<a href="/hall"><text x="10" y="80">Hall</text></a><rect y="100" width="50" height="50"><title>Stove</title></rect>
<foreignObject y="200" width="200" height="60"><p xmlns="http://www.w3.org/1999/xhtml">Not to scale</p></foreignObject></svg>`)).
		Has("Kitchen", ">Hall</link>", "Not to scale").Lacks("Spare", "Draft", "navy")
	a.Do("read_page").Has("Two rooms", "Kitchen 12 m²", "Hall", "Stove", "Not to scale").Lacks("Spare", "Draft", "navy")
	a.Do("screenshot", "fullPage", true).Has("size=")
}
