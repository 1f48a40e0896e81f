package test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestHistory(t *testing.T) {
	a := start(t)
	a.PageAt("/two", `<h1>Two</h1>`)
	a.Handle("/moved", http.RedirectHandler("/two", http.StatusFound))
	a.Open(`<h1>One</h1><input aria-label="Draft"><a href="/moved">Next</a><a href="#end">Down</a><p style="margin:3000px 0" id="end">The end</p>`)
	a.Refused("navigation_failed", "go_back").Has("no earlier page")
	a.Type("inp-draft", "kept")
	a.Click("lnk-down").Has(`#end"`, `<diff type="scroll"`, "The end")
	a.Click("lnk-next").Has(`reason="navigation"`, `/two"`, "hd-two")
	a.Refused("navigation_failed", "go_forward").Has("no later page")
	a.Do("go_back").Has("hd-one", `val="kept"`)
	a.Type("inp-draft", "!").Has(`val="kept!"`)
	a.Do("go_forward").Has("hd-two")
	a.Do("reload").Has(`reason="navigation"`, "hd-two")
}

func TestAnIDFromAReplacedDocumentIsRefused(t *testing.T) {
	a := start(t)
	next := a.Page(`<button onclick="note('wrong')">Delete</button><script>note('arrived')</script>`)
	a.Open(`<button>Delete</button>`)
	a.Eval(`void setTimeout(() => location = '` + next + `')`)
	a.Await("arrived")
	a.Refused("stale", "click", "eid", "btn-delete").Has(`<baseline reason="error"/>`)
	a.ExpectNoMore("arrived")
}

func TestNavigationFailures(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.NavigationTimeoutMs = 3000 })
	a.Refused("navigation_failed", "navigate", "url", "http://nowhere.invalid").Has("host name was not found")
	a.Refused("timeout", "navigate", "url", a.URL+"/hang")
	a.Refused("invalid_argument", "navigate", "url", " ")
	for _, url := range []string{"file:///etc/hostname", "chrome://version", "javascript:alert(1)", "view-source:" + a.URL} {
		a.Refused("blocked", "navigate", "url", url)
	}
	a.Visit("/missing").Has(`status="404"`)
	a.Visit("/plain.html").Has("btn-save")
}

func TestAnActionReportsTheFailuresThatItCaused(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="fetch('/missing').then(r => r.text()).then(() => missing())">Load</button>`)
	a.Click("btn-load").Has(`<failed type="request">GET /missing: 404`, `<failed type="error">ReferenceError: missing is not defined`)
}

func TestOnlyTheActionsOwnWorkIsAwaited(t *testing.T) {
	a := start(t, withEndlessCap)
	a.Open(`<button onclick="setInterval(() => {}, 20); fetch('/slow?ms=300').then(() => setTimeout(() => $('p').textContent = 'Arrived', 200))">Go</button><p></p>`)
	a.Eval(`void fetch('/hang')`)
	a.Click("btn-go").Has("Arrived").Lacks("<pending")
}

func TestTabs(t *testing.T) {
	a := start(t)
	picker := a.Page(`<title>Picker</title><button onclick="opener.document.querySelector('p').textContent = 'Picked Ada'; window.close()">Ada</button>`)
	a.Open(`<button onclick="window.open('` + picker + `', '', 'width=300')">Pick</button><p></p>`)
	a.Click("btn-pick").Has(`<page id="p2" event="opened"`)
	a.Do("list_pages").Has(`count="2"`, "Picker")
	a.Do("select_page", "page_id", "p2").Has("btn-ada")
	a.Click("btn-ada").Has(`<page id="p2" event="closed"`, "Picked Ada")
	a.Refused("not_found", "select_page", "page_id", "p2").Has(`id="p1"`)
	a.Do("navigate", "url", picker, "new_page", true).Has(`page="p3"`)
	a.Do("close_page", "page_id", "p3").Has(`count="1"`)
	a.Refused("not_found", "close_page", "page_id", "p3")
}

func TestAPromptWaitsForItsAnswer(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="note(prompt('Name?', 'Anon'))">Ask</button>`)
	a.Refused("not_found", "dialog", "accept", true)
	a.Click("btn-ask").Has(`<dialog type="prompt" default="Anon" open="true">Name?`)
	a.More("status").Has(`dialog="prompt"`)
	a.Do("dialog", "accept", true, "prompt_text", "Ada")
	a.Expect("Ada")
}

func TestADownloadGetsASafeName(t *testing.T) {
	a := start(t)
	a.Open(`<a download="../../.profile" href="data:text/plain,hello">Get</a>`)
	path := a.Click("lnk-get").Match(`<download [^>]*path="([^"]+)"`)
	if content, _ := os.ReadFile(path); filepath.Dir(path) != a.Settings.OutputDir || filepath.Base(path)[0] == '.' || string(content) != "hello" {
		t.Errorf("%s holds %q", path, content)
	}
	a.More("status").Has(path)
}

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestUpload(t *testing.T) {
	dir := t.TempDir()
	a := start(t, func(s *settings.Settings) { s.UploadRoot = []string{dir} })
	file := []string{writeFile(t, dir, "cv.txt", "my life")}
	frame := harness.CrossSite(a.Page(`<input type="file" aria-label="Framed" onchange="note('framed ' + this.files[0].name)">`))
	a.Open(`<input type="file" aria-label="Direct" onchange="this.files[0].text().then(note)">
<button onclick="pick()">Attach</button><div style="height:80px" ondragover="return false" ondrop="note('dropped ' + event.dataTransfer.files[0].name); return false">Drop here</div>
<iframe src="` + frame + `"></iframe><script>
const pick = () => Object.assign(document.createElement('input'), {type: 'file', onchange: e => note('chosen ' + e.target.files[0].name)}).click()</script>`)
	a.Click("btn-attach").Has(`<dialog type="file">`)
	a.Do("upload", "eid", "inp-direct", "paths", file).Has(`val="cv.txt"`)
	for _, eid := range []string{"btn-attach", "text=Drop here", "inp-framed"} {
		a.Do("upload", "eid", eid, "paths", file)
	}
	a.Refused("invalid_argument", "upload", "eid", "inp-direct", "paths", []string{dir + "/none.txt"}).Has("There is no file")
	a.Refused("invalid_argument", "upload", "eid", "inp-direct", "paths", append(file, file...)).Has("takes one file")
	outside := writeFile(t, t.TempDir(), "private.txt", "private")
	if err := os.Symlink(outside, dir+"/link.txt"); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{outside, dir + "/link.txt"} {
		a.Refused("blocked", "upload", "eid", "inp-direct", "paths", []string{path})
	}
	a.ExpectNoMore("my life", "chosen cv.txt", "dropped cv.txt", "framed cv.txt")
}

func TestATabBehindAnotherGetsItsFrames(t *testing.T) {
	a := start(t)
	a.Open(`<p>Behind`)
	a.Do("navigate", "url", a.URL+"/plain.html", "new_page", true)
	// At one frame a second, this would outlast the limit on a script.
	a.Do("evaluate", "page_id", "p1", "script", `for (let n = 0; n < 40; n++) await new Promise(requestAnimationFrame); return 'drawn'`).Has("drawn")
}
