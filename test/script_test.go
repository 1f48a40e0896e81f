package test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func hasFailed(job int) bool { return job%9 == 4 }

func serveJobs(site *harness.Site) string {
	site.HandleFunc("POST /retry/{job}", func(_ http.ResponseWriter, r *http.Request) { site.Note(r.PathValue("job")) })
	site.HandleFunc("/jobs", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		fmt.Fprint(w, "<!doctype html><h1>Jobs</h1><table><tr><th>Job<th>Status<th>Action</tr>")
		for job := page * 50; job < (page+1)*50; job++ {
			const row = `<tr><td>job%d<td>%s<td><button onclick="fetch('/retry/%[1]d', {method: 'POST'}).then(() => parentNode.previousSibling.textContent = 'queued')">Retry</button></tr>`
			fmt.Fprintf(w, row, job, map[bool]string{true: "failed", false: "done"}[hasFailed(job)])
		}
		if fmt.Fprint(w, "</table>"); page < 3 {
			fmt.Fprintf(w, `<a href="?page=%d">Next</a>`, page+1)
		}
	})
	return site.URL + "/jobs"
}

func TestOneScriptRetriesTheFailedRowsOfAPagedTable(t *testing.T) {
	a := start(t)
	a.Do("navigate", "url", serveJobs(a.Site))
	reply := a.Do("script", "timeout_ms", 110_000, "code", `let retried = 0
for (;;) {
  for (const row of (await get_table({})).rows) {
    if (row.Status !== 'failed') continue
    await click({eid: 'btn-retry-' + row.Job})
    retried++
  }
  const {items} = await find({kind: 'link', label: 'Next'})
  if (items.length === 0) return {retried}
  await click({eid: items[0].id})
}`)
	var want []string
	for job := range 200 {
		if hasFailed(job) {
			want = append(want, strconv.Itoa(job))
		}
	}
	beside, _, _ := strings.Cut(reply.Has(fmt.Sprintf(`{"retried":%d}`, len(want)), "job150").Text, "<state")
	if count := harness.Tokens(beside); count >= 500 || strings.Count(reply.Text, "<state") != 1 {
		t.Errorf("the reply has %d tokens beside its state", count)
	}
	a.ExpectNoMore(want...)
}

func TestAFailedScriptSaysWhereAndWhatHadHappened(t *testing.T) {
	a := start(t)
	a.Open(payForm)
	a.Refused("not_found", "script", "code", "await click({eid: 'btn-help'})\n\nawait click({eid: 'btn-none'})\nawait click({eid: 'btn-pay'})").
		Has("Line 3 of the script was refused", "btn-none", `<step n="1" tool="click"`, "<state")
	a.Refused("invalid_argument", "script", "code", "let a\na.b").Has("Line 2", "TypeError")
	a.Refused("invalid_argument", "script", "code", "\nlet = (").Has("SyntaxError")
	a.Refused("not_found", "script", "code", "click({eid: 'btn-none'}); return 'fine'")
	a.Do("script", "code", "try { await click({eid: 'btn-none'}) } catch (e) { console.log('no', 1); return e.code }").
		Has("not_found", "<log>no 1</log>")
	a.ExpectNoMore("help")
}

func TestAScriptThatIsStoppedNamesTheStepThatWasRunning(t *testing.T) {
	a := start(t, withEndlessCap)
	a.Open(`<button onclick="fetch('/hang', {method: 'POST'})">Save</button>`)
	a.Refused("timeout", "script", "timeout_ms", 5000, "code", "console.log('saving'); await click({eid: 'btn-save'})").
		Has(`tool="click" ok="unknown"`, "<log>saving</log>")
}

func TestAScriptHasLimitsAndNothingOfItsOwn(t *testing.T) {
	a := start(t)
	a.Open(payForm)
	a.Refused("invalid_argument", "script", "code", "const all = []; for (;;) all.push(new ArrayBuffer(5e7))").Has("memory")
	a.Refused("invalid_argument", "script", "code", "const f = () => f(); f()").Has("nested")
	a.Refused("timeout", "script", "code", "for (;;);", "timeout_ms", 500)
	a.Refused("invalid_argument", "script", "code", "for (;;) try { await ping() } catch {}", "timeout_ms", 110_000).Has("limit of 5000 calls")
	a.Refused("invalid_argument", "script", "code", "await new Promise(() => {})").Has("nothing will settle")
	a.Refused("invalid_argument", "batch", "steps", []any{step("script", "code", "1")})
	a.Do("script", "code", "return [typeof require, typeof fetch, typeof process, typeof document].join()").
		Has("undefined,undefined,undefined,undefined")
	a.Click("btn-help")
	a.Expect("help")
}

func TestAScriptsCallsAreGuardedMaskedAndRecorded(t *testing.T) {
	secrets := writeFile(t, t.TempDir(), "secrets.env", "PIN=tulip-4711-harbour")
	a := start(t, func(s *settings.Settings) { s.DenyTools, s.Secrets = []string{"press"}, secrets })
	a.Open(`<input aria-label="Code" oninput="echo.textContent = value"><table><tr><th>Echo<th>N<tr><td id="echo">none<td>1</table>`)
	a.Refused("blocked", "script", "code", "await press({key: 'Enter'})")
	a.More("recording", "action", "start")
	a.Do("script", "code", `await type({eid: 'inp-code', text: '{{PIN}}'})
const seen = [await evaluate({script: 'echo.textContent'}), (await get_table({})).rows[0].Echo, JSON.stringify(await snapshot({}))]
return seen.map(text => text.includes('tul' + 'ip') ? 'leaked' : 'masked')`).Has(`["masked","masked","masked"]`, "<baseline").Lacks("tulip")
	a.More("recording", "action", "stop", "name", "scripted")
	a.More("recording", "action", "read", "name", "scripted").Has("{{PIN}}")
}

func TestRunRunsAScriptWithValues(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	file := p.write("greet.js", "\ufeffawait navigate({url: params.url})\r\nawait type({eid: 'inp-amount', text: '{{amount}}'})\r\nreturn await evaluate({script: \"$('input').value\"})")
	out, _ := p.run(0, "run", file, "--set", "url="+site.Page(payForm), "--set", "amount=12")
	contains(t, out, `"12"`)
	_, failure := p.run(1, "run", file)
	contains(t, failure, "Line 1")
}
