package test

import (
	"fmt"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

func TestFindProgress(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(`<p>Uploading 3 of 12 files`))
	a.Open(`<progress aria-label="Export" value="30" max="120"></progress><div role="progressbar" aria-label="Scan" aria-valuemin="10" aria-valuemax="20" aria-valuenow="19" style="height:9px"></div>
<div class="progress"><div style="width:42.5%;height:9px"></div></div><p>Indexing, 7% done</p><div id="wheel" style="width:9px;height:9px"></div><section aria-busy="true" aria-label="Orders"><p>Old orders</section>
<progress hidden value="1"></progress><p>` + repeat(20, "Prose %d. ") + `Sales rose 12% in May.</p><iframe src="` + frame + `"></iframe>
<script>$('#wheel').animate({rotate: ['0deg', '360deg']}, {duration: 900, iterations: Infinity})</script>`)
	found := a.More("find_progress").Has(`count="7"`, `percent="25">Export`, `percent="90">Scan`, `percent="42.5"`, `percent="7"`, `kind="spinner"`, `kind="busy">Orders`, `percent="25">Uploading`)
	a.Do("get_element", "eid", found.Match(`eid="([^"]+)" kind="spinner"`)).Has("#wheel")
}

func TestAMonitorFollowsProgressThroughReloads(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	a, _ := p.serve(site, "--isolated")
	a.Client.OnNotification(func(n protocol.JSONRPCNotification) { site.Note(fmt.Sprint(n.Params.AdditionalFields["data"])) })
	var percent atomic.Int32
	site.HandleFunc("/job", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><meta http-equiv="refresh" content="1"><progress aria-label="Other" value="1"></progress><progress aria-label="Export" max="100" value="%d"></progress>`, percent.Load())
	})
	percent.Store(10)
	a.Visit("/job")
	a.More("monitor", "action", "start", "eid", "elt-export", "percent", 100, "label", "export").Has(`id="m1"`, `state="running"`, `percent="10"`)
	a.Do("navigate", "url", a.URL+"/plain.html", "new_page", true)
	percent.Store(40)
	harness.Eventually(t, "the monitor saw 40%", func() bool {
		return regexp.MustCompile(`percent="40" seconds_left="\d+"`).MatchString(a.More("monitor", "action", "status").Text)
	})
	a.MoreRefused("timeout", "monitor", "action", "await", "timeout_ms", 1).Has(`state="running"`)
	percent.Store(100)
	const met = `<monitor id="m1" label="export" state="met" page="p1" percent="100"/>`
	site.Await(met)
	a.Do("find", "label", "Save").Has("btn-save", "<observations>", met)
	a.Click("btn-save").Has(`page="p2"`).Lacks("<monitor")
}

func TestMonitorsOfElementsTextAndTitles(t *testing.T) {
	a := start(t)
	a.Open(`<title>Busy</title><div class="spinner" style="height:9px"></div><button onclick="$('div').remove(); document.title = 'Ready'; this.outerHTML = '<a href=/f>Download</a>'">Finish</button>`)
	for _, until := range [][]any{{"eid", "css=.spinner", "state", "hidden"}, {"eid", "lnk-download"}, {"title", "ready"}, {"text", "Download"}, {"text_gone", "Finish"}} {
		a.More("monitor", append(until, "action", "start")...)
	}
	a.Do("reload")
	// While this one runs out, the others have time to be met wrongly.
	a.More("monitor", "action", "start", "text", "Never", "max_seconds", 1)
	a.More("monitor", "action", "await", "id", "m6").Has(`state="expired"`, "does not show")
	a.More("monitor", "action", "status").Has(`count="6"`).Lacks(`state="met"`)
	a.Click("btn-finish")
	a.More("monitor", "action", "await").Has(`state="met"`).Lacks("running", "failed")
	a.More("monitor", "action", "start", "text", "Never")
	a.MoreRefused("invalid_argument", "monitor", "action", "start")
	a.MoreRefused("not_found", "monitor", "action", "start", "eid", "btn-typo", "state", "hidden")
	a.MoreRefused("not_found", "monitor", "action", "stop", "id", "m99")
	a.Do("close_page", "page_id", "p1")
	a.More("monitor", "action", "await", "id", "m7").Has(`state="failed"`, "closed")
}

func TestTimers(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	a, _ := p.serve(site, "--isolated")
	a.Client.OnNotification(func(n protocol.JSONRPCNotification) { site.Note(fmt.Sprint(n.Params.AdditionalFields["data"])) })
	a.Visit("/plain.html")
	a.More("timer", "action", "start", "seconds", 1, "label", "tea")
	site.Await(`<timer id="t1" label="tea" state="fired"/>`)
	a.Click("btn-save").Match(`<observations>\s*<timer id="t1" label="tea" state="fired"/>`)
	a.More("timer", "action", "start", "seconds", 1, "repeat", true)
	site.Await(`<timer id="t2" state="running" fired="2"/>`)
	a.More("timer", "action", "stop", "id", "t2").Has(`state="stopped"`)
	for range 10 {
		a.More("timer", "action", "start", "seconds", 3600)
	}
	a.MoreRefused("invalid_argument", "timer", "action", "start", "seconds", 5).Has("limit")
	a.MoreRefused("invalid_argument", "timer", "action", "start", "seconds", 100_000)
	a.More("timer", "action", "status").Has(`count="12"`)
}

func TestAWaitOutlastsALongComputation(t *testing.T) {
	a := start(t)
	a.Open(`<p id="o">Working</p><script>addEventListener('hashchange', () => setTimeout(() => {
for (const end = Date.now() + 8000; Date.now() < end;); o.textContent = 'Finished' }, 1500))</script>`)
	a.Eval(`location.hash = 'go'`)
	a.Do("wait", "text", "Finished", "timeout_ms", 60_000).Has(">Finished<")
}
