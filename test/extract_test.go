package test

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestExtractTakesAddressesAsPeopleTypeThem(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	p.write("saved page #1.html", "<title>Saved</title><h1>From a file</h1>")
	bare := strings.TrimPrefix(harness.CrossSite(site.URL), "http://")
	stdout, stderr := p.run(0, "extract", bare+"/plain.html", ` "saved page #1.html" `, site.URL+"/missing")
	contains(t, stdout, `<btn id="btn-save">Save</btn>`, "From a file", `status="404"`)
	if stderr != "" {
		t.Errorf("stderr is no terminal, and got %q", stderr)
	}
}

func TestExtractGoesOnPastABadInputAndFails(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	stdout, stderr := p.run(1, "extract", "./gone.html", "http://nowhere.invalid", site.URL+"/plain.html")
	contains(t, stdout, "btn-save")
	contains(t, stderr, `there is no file "./gone.html"`, "the host name was not found")
	if lines := strings.Count(stderr, "\n"); lines != 2 {
		t.Errorf("want one line for each failure, got %q", stderr)
	}
}

func TestExtractFormats(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	page := site.Page(`<title>Loans</title><h1>Open *loans*</h1><p>See the <a href="/rules">rules</a>.</p>`)
	markdown, _ := p.run(0, "extract", page, "--format", "markdown", "--screenshot", "page.png")
	contains(t, markdown, `### Open \*loans\*`, "See the [rules](/rules) `lnk-rules`.")

	file, err := os.Open(filepath.Join(p.temp, "page.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != 1280 || size.Height != 720 {
		t.Errorf("the screenshot is %+v, %v", size, err)
	}

	text, _ := p.run(0, "extract", page, "--format", "json")
	var state struct {
		Title   string
		Regions []struct{ Items []struct{ ID, Text string } }
	}
	if err := json.Unmarshal([]byte(text), &state); err != nil || state.Title != "Loans" || state.Regions[0].Items[1].Text != "See the rules." {
		t.Errorf("%v in %s", err, text)
	}
}

func TestExtractNamesAPDFInEveryFormat(t *testing.T) {
	p := newProgram(t)
	p.write("bill.pdf", invoice)
	for format, want := range map[string]string{"json": `"pages":"2"`, "markdown": "A PDF. Pages: 2."} {
		stdout, _ := p.run(0, "extract", "bill.pdf", "--format", format)
		contains(t, stdout, want)
		if strings.Contains(stdout, "chrome-extension") {
			t.Errorf("the viewer shows in %s", stdout)
		}
	}
}
