package test

import (
	"net/http"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func signInSite(site *harness.Site) string {
	site.PageAt("/dashboard", `<title>Dashboard</title><h1>Welcome back</h1><script>alert('2 new invoices')</script>`)
	site.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		site.Note(r.FormValue("user") + ":" + r.FormValue("pw"))
		http.Redirect(w, r, "/dashboard", http.StatusSeeOther)
	})
	return site.Page(`<form method="post" action="/session"><label>User <input name="user"></label><label>Password <input name="pw" type="password"></label><button>Sign in</button></form>`)
}

func TestSigningInTakesOneBatch(t *testing.T) {
	a := start(t)
	reply := a.Do("batch", "steps", []any{
		step("navigate", "url", signInSite(a.Site)), step("type", "eid", "inp-user", "text", "ada"), step("type", "eid", "role=textbox:Password", "text", "tulip-5521"),
		step("click", "eid", "btn-sign-in"), step("wait", "url", "/dashboard"), step("evaluate", "script", "document.title"),
	}).Has(`<step n="5" tool="wait" ok="true"`, ">Dashboard</result>", "2 new invoices", "hd-welcome-back")
	if states := strings.Count(reply.Text, "<state "); states != 1 {
		t.Errorf("the reply has %d states", states)
	}
	a.Expect("ada:tulip-5521")
}

func TestABatchIsCheckedFirstAndStopsAtAnError(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="note($('p').textContent += 'I')">Add</button><p></p>`)
	add, miss := step("click", "eid", "btn-add"), step("click", "eid", "btn-none")
	for _, bad := range []any{step("clik"), step("click", "id", "x"), step("batch", "steps", []any{add}), step("more", "tool", "pdf", "args", args("paper", "b9"))} {
		a.Refused("invalid_argument", "batch", "steps", []any{add, bad}).Has("Step 2", "Nothing was run")
	}
	tooMany := make([]any, 101)
	for i := range tooMany {
		tooMany[i] = add
	}
	a.Refused("invalid_argument", "batch", "steps", tooMany)
	a.Refused("not_found", "batch", "steps", []any{add, miss, add}).Has("Step 2 of 3", "<text>I</text>")
	miss["continue_on_error"] = true
	a.Do("batch", "steps", []any{miss, add}).Has(`ok="false"`, "<text>II</text>")
	a.Do("batch", "steps", `[{"tool":"click","args":"{\"eid\":\"btn-add\",\"x\":null}"}]`)
	a.Expect("I", "II", "III")
}

func TestWait(t *testing.T) {
	a := start(t)
	a.Open(`<p>Working</p><button disabled>Download</button><i hidden>Soon</i>`)
	a.Refused("timeout", "wait", "eid", "btn-download", "state", "enabled", "timeout_ms", 50).Has("shown, and disabled")
	a.Do("wait", "eid", "css=i", "state", "attached", "load", "idle")
	a.Eval(`void setTimeout(() => { $('p').textContent = 'Finished'; $('button').disabled = false }, 300)`)
	a.Do("wait", "text", "finished", "text_gone", "Working", "eid", "btn-download", "state", "enabled").Has("Finished")
	a.Eval(`void setTimeout(() => location = '/plain.html', 300)`)
	a.Do("wait", "url", "plain", "eid", "btn-save").Has(`reason="navigation"`)
	a.Do("wait", "eid", "btn-download", "state", "detached", "ms", 1)
	a.Refused("invalid_argument", "wait")
}

func TestEvaluate(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(`<input aria-label="Inner" value="framed"><script>var where = 'frame'</script>`))
	a.Open(`<iframe src="` + frame + `"></iframe><script>var where = 'top'</script>`)
	for script, want := range map[string]string{
		"where": "top", "({a: [1, NaN], b: new Set('x')})": `{"a":[1,"NaN"],"b":["x"]}`, "await fetch('/signin').then(r => r.text())": "ok",
		"const n = 2; n * 3": "6", "const n = await 4; return n": "4", "async () => 7": "7", "const o = {}; o.o = o; o": `{"o":"(circular)"}`,
	} {
		if got := a.Eval(script).Content(); got != want {
			t.Errorf("%s gave %s", script, got)
		}
	}
	a.Do("evaluate", "script", "el => el.value + ' in ' + where", "eid", "inp-inner").Has("framed in frame")
	a.Refused("invalid_argument", "evaluate", "script", "nope(").Has("SyntaxError")
	a.Refused("invalid_argument", "evaluate", "script", "nope()").Has("not defined")
	if long := a.Eval(`'word '.repeat(1e5)`).Has("path="); harness.Tokens(long.Text) > 8000 {
		t.Errorf("the reply takes %d tokens", harness.Tokens(long.Text))
	}
}

func TestAnEndlessScriptIsStopped(t *testing.T) {
	a := start(t)
	a.Visit("/plain.html")
	a.Refused("timeout", "evaluate", "script", "for (;;);").Has("was stopped")
	a.Click("btn-save")
	a.Expect("saved")
}

func TestConsoleAndDiagnose(t *testing.T) {
	a := start(t)
	a.Open(`<img src="/missing.png"><dialog>Wait</dialog><script>$('dialog').showModal();
for (let i = 0; i < 5; i++) console.log('tick %s', 'again'); console.warn('low', {left: 2}); broken()</script>`)
	a.Do("console").Has(`times="5"`, "tick again", "low {left: 2}", `uncaught="true"`)
	a.Do("console", "level", "warning", "pattern", "^low").Has(`total="1"`)
	a.Refused("invalid_argument", "console", "pattern", "[")
	a.Do("wait", "load", "load")
	a.More("diagnose").Has("<dom elements=", "<vitals", `by="modal"`, "/missing.png: 404", "broken is not defined", "<advice>")
	a.MoreRefused("not_found", "diagnose", "page_id", "p9")
}

func TestMoreListsAndRunsTheOtherTools(t *testing.T) {
	a := start(t)
	a.Do("more").Has(`<tool name="pdf"`, "paper: a4|letter").Lacks(`name="click"`, `name="get_table"`)
	a.Refused("invalid_argument", "more", "tool", "get_tabel").Has(`"get_table"`)
	a.MoreRefused("invalid_argument", "status", "verbose", true).Has("verbose")
	a.More("status").Has(`running="false"`)
}

func TestBrowserControl(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.More("browser", "action", "start").Has(`mode="isolated"`)
	a.Open(`<script>document.cookie = 'seen=1'; document.write(document.cookie)</script>`).Has("seen=1")
	a.More("browser", "action", "restart")
	a.Open(`<script>note('cookies: ' + document.cookie)</script>`)
	a.Expect("cookies: ")
	browser := a.BrowserPID()
	if len(harness.Group(t, browser, "")) == 0 {
		t.Fatal("the browser cannot be seen, so this test would prove nothing")
	}
	a.MoreRefused("blocked", "browser", "action", "restart", "profile", "persistent")
	a.More("browser", "action", "close").Has(`running="false"`)
	harness.Eventually(t, "the browser ended", func() bool { return len(harness.Group(t, browser, "")) == 0 })
}

func TestEmulate(t *testing.T) {
	a := start(t)
	a.HandleFunc("/private", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user+password != "adapw" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = w.Write([]byte("<p>Team " + r.Header.Get("X-Team")))
	})
	a.Open(`<meta name="viewport" content="width=device-width">`)
	a.More("emulate", "device", "iphone 15", "color_scheme", "dark", "locale", "de-DE", "timezone", "Asia/Tokyo", "latitude", 59.9, "longitude", 10.7,
		"headers", args("X-Team", "blue"), "username", "ada", "password", "pw").Has(`view="393x`)
	a.Eval(`[/iPhone/.test(navigator.userAgent), matchMedia('(prefers-color-scheme: dark)').matches, 1.5.toLocaleString(), new Date(0).getHours(),
(await new Promise(found => navigator.geolocation.getCurrentPosition(found))).coords.latitude]`).Has(`[true,true,"1,5",9,59.9]`)
	a.Visit("/private").Has("Team blue")
	a.More("emulate", "offline", true)
	a.Refused("navigation_failed", "navigate", "url", a.URL+"/plain.html").Has("offline")
	a.More("emulate", "reset", true, "throttle", "fast-4g")
	a.Visit("/plain.html").Has(`view="1280x720"`)
	// Chrome reloads its error page once online, so the document itself may have come from the cache.
	a.Eval(`const began = performance.now(); await fetch('/signin', {cache: 'no-store'}); return performance.now() - began > 150`).Has("true")
	for _, bad := range [][]any{{"timezone", "Mars/Base"}, {"device", "iPhone 99"}, {"viewport", "big"}, {"latitude", 1}, {"permissions", []string{"flying"}}} {
		a.MoreRefused("invalid_argument", "emulate", bad...)
	}
}

func TestStorageIsListedMaskedAndTravelsInAFile(t *testing.T) {
	a := start(t)
	a.MoreRefused("invalid_argument", "storage")
	page := a.Page(`<script>document.write(document.cookie + ' / ' + localStorage.theme)</script>`)
	a.Do("navigate", "url", page)
	a.More("storage", "action", "set", "area", "cookie", "name", "cart", "value", "three")
	a.More("storage", "action", "set", "area", "local", "name", "theme", "value", "dark")
	a.More("storage").Has(`<cookie name="cart" val="••••"`, `<local name="theme"`).Lacks("three", "dark")
	path := a.More("storage", "action", "save").Match(`path="([^"]+)"`)
	a.More("storage", "action", "clear").Has(`total="0"`)
	a.Do("reload").Has("/ undefined")
	a.More("storage", "action", "load", "path", path)
	a.Do("reload").Has("cart=three / dark")
	a.Do("list_pages").Has(`count="1"`)
	a.MoreRefused("invalid_argument", "storage", "action", "load", "path", writeFile(t, a.Settings.OutputDir, "bad.json", `{"cookies": 3}`)).Has("cookies")

	harness.NewAgent(t, func(s *settings.Settings) { s.StorageState = path }).Do("navigate", "url", page).Has("cart=three / dark")
}

func TestAnInitScriptRunsBeforeThePage(t *testing.T) {
	script := writeFile(t, t.TempDir(), "init.js", "\ufeffwindow.flag = 'set'")
	start(t, func(s *settings.Settings) { s.InitScript = []string{script} }).Open(`<script>document.write('Flag ' + flag)</script>`).Has("Flag set")
}
