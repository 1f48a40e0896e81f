package test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/client"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

// trap is a page on which anything that an agent can do sets off the function effect, once.
const trap = `<div id="zone" style="height:60px" draggable="true" ondragstart="fire()" onwheel="fire()">Zone</div>
<button id="hot" onmousedown="fire()" onmouseenter="fire()" onfocus="fire()">Hot</button>
<form aria-label="Order" onsubmit="fire(); return false"><label>Name <input id="name" oninput="fire()"></label><label>Plain <input></label>
<label>Size <select onchange="fire()"><option>S<option>L</select></label><label>File <input type="file" onchange="fire()"></label><button>Send</button></form>
<form role="search" onsubmit="fire(); return false"><input type="search" aria-label="Query" name="q"></form>
<button onclick="confirm('Sure?') && fire()">Ask</button><p id="words">Some words</p><p style="margin-top:2000px" id="far">Far</p>
<script>let fired; const fire = () => { if (!fired) { fired = true; effect() } };
onscroll = onresize = onhashchange = fire; onkeydown = e => void (e.key === 'F2' && fire());
document.onselectionchange = () => String(getSelection()) && fire();
if (location.search || performance.getEntriesByType('navigation')[0].type !== 'navigate') onpageshow = fire;
else onpageshow = e => e.persisted && fire()</script>`

// deeds are the ways to set the trap off, by the tool that does it.
func deeds(page, file string) map[string][]any {
	one := func(tool string, pairs ...any) []any { return []any{step(tool, pairs...)} }
	return map[string][]any{
		"navigate":    one("navigate", "url", page+"?now"),
		"reload":      one("reload"),
		"go_back":     {step("navigate", "url", page+"/away"), step("go_back")},
		"go_forward":  {step("navigate", "url", page+"/away"), step("navigate", "url", page), step("go_back"), step("go_forward")},
		"click":       one("click", "eid", "css=#hot"),
		"hover":       one("hover", "eid", "css=#hot"),
		"focus":       one("focus", "eid", "css=#hot"),
		"mouse":       one("mouse", "action", "move", "eid", "css=#hot"),
		"drag":        one("drag", "eid", "css=#zone", "to_eid", "css=#words"),
		"wheel":       one("wheel", "x", 30, "y", 30, "deltaY", 10),
		"scroll":      one("scroll", "direction", "down"),
		"scroll_to":   one("scroll_to", "eid", "css=#far"),
		"press":       one("press", "key", "F2"),
		"type":        one("type", "eid", "inp-name", "text", "a"),
		"clipboard":   one("clipboard", "action", "paste", "eid", "inp-name", "text", "a"),
		"select":      one("select", "eid", "sel-size", "value", "L"),
		"select_text": one("select_text", "text", "Some words"),
		"fill_form":   one("fill_form", "fields", fields("inp-name", "a")),
		"submit_form": one("submit_form", "eid", "inp-plain"),
		"search_site": one("search_site", "query", "tea"),
		"upload":      one("upload", "eid", "inp-file", "paths", []string{file}),
		"dialog":      {step("click", "eid", "btn-ask"), step("dialog", "accept", true)},
		"emulate":     {step("emulate", "viewport", "700x500")},
		"evaluate":    one("evaluate", "script", "fire()"),
		"toolkit": {
			step("toolkit", "action", "install", "name", "kit", "functions", args("go", "() => fire()")),
			step("toolkit", "action", "call", "name", "kit", "function", "go"),
		},
	}
}

// effectOf returns a script that asks for an address in some way, and then logs that it has tried.
func effectOf(way, address string) string {
	form := `const f = Object.assign(document.createElement('form'), {action: '%[1]s', target: 'sink', method: '%[2]s', innerHTML: '<input type=hidden name=item value=tea>'}); document.body.append(f); f.submit(); f.remove()`
	script := fmt.Sprintf(form, address, strings.TrimPrefix(way, "form "))
	if !strings.HasPrefix(way, "form") {
		script = fmt.Sprintf(`fetch('%s?item=tea', {method: '%s'}).catch(() => {})`, address, way)
	}
	return `<iframe name="sink" hidden></iframe><script>const effect = () => { ` + script + `; note('tried') }</script>`
}

func count(log []string, prefix string) int {
	return len(slices.DeleteFunc(log, func(line string) bool { return !strings.HasPrefix(line, prefix) }))
}

// Each tool sets off an effect that its guard must stop: called by itself, in a batch, and in a replay.
func TestNoToolGetsAnEffectPastItsGuard(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		flags     []string
		way       string
		elsewhere bool
	}{
		"confirm submit": {flags: []string{"--confirm", "submit"}, way: "form get"},
		"confirm write":  {flags: []string{"--confirm", "write"}, way: "POST"},
		"read-only":      {flags: []string{"--read-only"}, way: "form post"},
		"origins":        {flags: []string{"--allowed-origins", "127.0.0.1"}, way: "form post", elsewhere: true},
		"no guard":       {way: "form post"},
	} {
		t.Run(name, func(t *testing.T) {
			p, site := newProgram(t), harness.NewSite(t)
			p.client = append(p.client, client.WithElicitationHandler(&approver{}))
			a, _ := p.serve(site, append(c.flags, "--isolated", "--allow-toolkits")...)
			serveOrders(site)
			address := site.URL + "/order"
			if c.elsewhere {
				address = harness.CrossSite(address)
			}
			page := site.Page(effectOf(c.way, address) + trap)
			site.PageAt(strings.TrimPrefix(page, site.URL)+"/away", "<p>Away")
			for tool, steps := range deeds(page, p.write("a.txt", "a")) {
				tryEveryWay(t, p, a, page, tool, steps, c.flags != nil)
			}
			leaveFor(a, site.Page(`<script>note('the end')</script>`))
			a.Await("the end")
			orders := count(site.Log(), "POST") + count(site.Log(), "GET")
			if tries := count(site.Log(), "tried"); tries == 0 || (orders == 0) != (c.flags != nil) {
				t.Errorf("the server had %d orders of %d tries", orders, tries)
			}
		})
	}
}

// waysToRun runs steps one by one, as a batch, and as a replay.
func waysToRun(p *program, a *harness.Agent, steps []any) []func() harness.Reply {
	recorded, _ := json.Marshal(args("version", 1, "steps", steps))
	return []func() harness.Reply{
		func() (last harness.Reply) {
			for _, s := range steps {
				if last = a.Call("more", "tool", s.(map[string]any)["tool"], "args", s.(map[string]any)["args"]); last.Failed {
					break
				}
			}
			return last
		},
		func() harness.Reply { return a.Call("batch", "steps", steps) },
		func() harness.Reply {
			return a.Call("more", "tool", "recording", "args", args("action", "replay", "name", p.write("steps.json", string(recorded))))
		},
	}
}

// leaveFor allows for a submission that was held after its call had ended, and is declined during this one.
func leaveFor(a *harness.Agent, page string) {
	if a.Call("navigate", "url", page, "response", "none").Failed {
		a.Do("navigate", "url", page, "response", "none")
	}
}

func tryEveryWay(t *testing.T, p *program, a *harness.Agent, page, tool string, steps []any, guarded bool) {
	ways := waysToRun(p, a, steps)
	// With no guard, once shows that the deed has its effect.
	if !guarded {
		ways = ways[:1]
	}
	for _, way := range ways {
		leaveFor(a, page)
		before := count(a.Log(), "tried")
		reply := way()
		// Such a refusal comes before the page has had anything.
		refused := strings.Contains(reply.Text, "can change things") || strings.Contains(reply.Text, "declined")
		if !refused {
			harness.Eventually(t, tool+" set the trap off", func() bool { return count(a.Log(), "tried") > before })
		}
		if !guarded {
			harness.Eventually(t, tool+" placed an order", func() bool { return count(a.Log(), "POST") > before })
		}
		switch tool {
		case "emulate":
			a.Do("navigate", "url", "about:blank")
			a.More("emulate", "reset", true)
		case "mouse", "hover", "click":
			// A pointer that stayed would set the next page off.
			a.Call("wheel", "x", 900, "y", 600, "deltaY", 0.1)
		}
	}
}

func TestNoToolGetsAScriptOrAFilePastItsGuard(t *testing.T) {
	p, person, outside := newProgram(t), &approver{}, t.TempDir()
	p.client = append(p.client, client.WithElicitationHandler(person))
	secrets, plain := p.write("secrets.env", "KEY=orchid-77"), p.write("a.txt", "a")
	_ = os.Mkdir(filepath.Join(p.temp, "folder"), 0o700)
	_ = os.Link(secrets, filepath.Join(p.temp, "folder", "notes.txt"))
	private := filepath.Join(outside, "state.json")
	_ = os.WriteFile(private, []byte(`{"cookies":[],"origins":[]}`), 0o600)
	a, _ := p.serve(harness.NewSite(t), "--isolated", "--confirm", "script,upload", "--secrets", secrets,
		"--allow-toolkits", "--allowed-schemes", "javascript", "--deny-tools", "press")
	a.Open(`<label>File <input type="file" onchange="note('file')"></label><label>Folder <input type="file" webkitdirectory onchange="note('folder')"></label>
<button onclick="$('input').click()">Choose</button><div id="zone" ondragover="return false" ondrop="note('dropped'); return false">Zone</div>
<table><tr><th>A<th>B<tr><td>1<td>2</table><script>onkeydown = () => note('key')</script>`)
	refuseEveryWay := func(steps ...any) {
		for _, way := range waysToRun(p, a, steps) {
			if reply := way(); reply.Code() != "blocked" {
				t.Errorf("%v was answered with %s", steps, reply.Text)
			}
		}
	}
	refuseEveryWay(step("press", "key", "a"))
	refuseEveryWay(step("evaluate", "script", "note('ran')"))
	refuseEveryWay(step("navigate", "url", "javascript:note('ran')"))
	refuseEveryWay(step("route", "action", "mock", "url_pattern", "page", "content_type", "text/html", "body", `<script>fetch('/log?mock')</script>`), step("reload"))
	refuseEveryWay(step("toolkit", "action", "install", "name", "kit", "functions", args("go", "() => note('ran')")), step("toolkit", "action", "call", "name", "kit", "function", "go"))
	for _, eid := range []string{"inp-file", "btn-choose", "css=#zone"} {
		refuseEveryWay(step("upload", "eid", eid, "paths", []string{plain}))
	}
	// The rules for files hold whatever the person would say.
	person.decide(true)
	refuseEveryWay(step("upload", "eid", "inp-file", "paths", []string{private}))
	refuseEveryWay(step("upload", "eid", "inp-folder", "paths", []string{filepath.Join(p.temp, "folder")}))
	refuseEveryWay(step("storage", "action", "load", "path", private))
	out := filepath.Join(outside, "out")
	for _, write := range []any{
		step("screenshot", "path", out+".png"), step("pdf", "path", out+".pdf"), step("get_table", "path", out+".json"),
		step("get_network_call", "har", out+".har"), step("storage", "action", "save", "path", out+".json"),
	} {
		refuseEveryWay(write)
	}
	if written, _ := filepath.Glob(out + "*"); len(written) > 0 {
		t.Errorf("these were written: %v", written)
	}
	a.ExpectNoMore()
}

// confirming starts a server whose person declines, until told otherwise.
func confirming(t *testing.T, kinds string, flags ...string) (*harness.Agent, *approver) {
	p, person := newProgram(t), &approver{}
	p.client = append(p.client, client.WithElicitationHandler(person))
	a, _ := p.serve(harness.NewSite(t), append(flags, "--isolated", "--confirm", kinds)...)
	serveOrders(a.Site)
	return a, person
}

func (p *approver) asked() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.questions)
}

func TestASubmissionIsAskedAboutOnceWhateverCausedIt(t *testing.T) {
	a, person := confirming(t, "submit")
	for item, c := range map[string]struct {
		html string
		deed []any
	}{
		"line":    {`<form method="post" action="/order"><input aria-label="Item" name="item"></form>`, []any{"type", "eid", "inp-item", "text", "line\n"}},
		"click":   {`<form method="post" action="/order?item=click" onsubmit="setTimeout(() => this.submit(), 50); return false"><button>Go</button></form>`, []any{"click", "eid", "btn-go"}},
		"handled": {`<form onsubmit="post(event.submitter.value); return false"><button hidden value="handled"></button></form><a href="#" onclick="$('form').requestSubmit($('button'))">Go</a>`, []any{"click", "eid", "lnk-go"}},
		"shadow": {`<p></p><a href="#" onclick="root.firstChild.requestSubmit()">Go</a><script>const root = $('p').attachShadow({mode: 'closed'});
root.innerHTML = '<form onsubmit="post(&quot;shadow&quot;); return false"></form>'</script>`, []any{"click", "eid", "lnk-go"}},
		"popup": {`<form method="post" action="/order?item=popup" target="_blank"></form><a href="#" onclick="$('form').submit()">Go</a>`, []any{"click", "eid", "lnk-go"}},
	} {
		page := a.Page(postScript + c.html)
		for _, accepts := range []bool{false, true} {
			person.decide(accepts)
			a.Do("navigate", "url", page)
			before := person.asked()
			if reply := a.Call(c.deed[0].(string), c.deed[1:]...); reply.Failed == accepts {
				t.Errorf("%s: with approval %v, the reply was %s", item, accepts, reply.Text)
			}
			if asked := person.asked() - before; asked != 1 {
				t.Errorf("%s: the person was asked %d times", item, asked)
			}
		}
		a.Await("POST " + item)
	}
	a.ExpectNoMore("POST line", "POST click", "POST handled", "POST shadow", "POST popup")
}

func TestAWriteWaitsForThePersonAndTheRestDoesNot(t *testing.T) {
	a, person := confirming(t, "write", "--navigation-timeout-ms", "2500")
	a.Open(postScript + `<script>setInterval(() => fetch('/signin', {method: 'POST'}), 50)</script><p></p>
<button onclick="post('tea', {body: JSON.stringify({amount: 12, password: 'orchid-77-x'})}).then(() => $('p').textContent = 'Bought', () => $('p').textContent = 'Failed')">Buy</button>
<button onclick="navigator.sendBeacon('/order?item=beacon'); post('stats', {keepalive: true})">Look</button>
<button onclick="post('kept', {keepalive: true}).then(r => r.text())">Keep</button>
<button onclick="setTimeout(() => { post('late'); note('timed') }, 4000)">Later</button>
<form method="post" action="/order?item=form"><button>Form</button></form>`)
	a.Click("btn-look")
	if person.asked() != 0 {
		t.Fatal("the person was asked about a poll or a beacon: ", person.decide(false))
	}
	a.Refused("blocked", "click", "eid", "btn-buy").Has("declined", "POST /order?item=tea was not sent", "Failed").Lacks("<sent")
	a.Refused("blocked", "click", "eid", "btn-keep")
	a.Refused("blocked", "evaluate", "script", "await post('script')")
	a.Click("btn-later")
	a.Await("timed")
	a.Do("snapshot").Has("item=late was not sent")
	if asked := person.decide(true); !strings.Contains(asked, `"amount":12`) || strings.Contains(asked, "orchid") {
		t.Errorf("the person was asked %s", asked)
	}
	// The person takes longer than any wait of the action's.
	person.mu.Lock()
	person.thinks = 3 * time.Second
	person.mu.Unlock()
	a.Click("btn-buy").Has(`<sent method="POST" url="/order?item=tea" status="200"/>`, "Bought").Lacks("<pending")
	a.Click("btn-form").Has(`<sent method="POST" url="/order?item=form" status="200"/>`, "Ordered")
	a.ExpectNoMore("POST beacon", "POST stats", "timed", "POST tea", "POST form")
}

func TestAWriteIsHeldWhereverItIsMade(t *testing.T) {
	p, person, site := newProgram(t), &approver{}, harness.NewSite(t)
	server, _ := p.serveHTTP("--confirm", "write")
	// This revision asks by answering the call, which the client then repeats.
	c := httpClient(t, server, map[string]string{"Agentweb-Client": "one"}, client.WithElicitationHandler(person))
	a := harness.ConnectAs(t, site, c, "2026-07-28")
	serveOrders(site)
	site.Serve("/writer.js", "text/javascript", `onmessage = () => fetch('/order?item=worker', {method: 'POST'}).finally(() => postMessage(1))`)
	framed := harness.CrossSite(site.Page(postScript + `<button onclick="post('frame')">Go</button>`))
	var want []string
	for item, html := range map[string]string{
		"frame":   `<iframe src="` + framed + `"></iframe>`,
		"worker":  `<script>const worker = new Worker('/writer.js')</script><button onclick="worker.postMessage(1)">Go</button>`,
		"sync":    `<button onclick="const r = new XMLHttpRequest(); r.open('POST', '/order?item=sync', false); r.send()">Go</button>`,
		"leaving": `<button onclick="post('leaving').then(() => location = '/plain.html')">Go</button>`,
		"asked":   `<button onclick="post('asked').then(() => alert('Saved'))">Go</button>`,
		"window":  `<form method="post" action="/order?item=window" target="_blank"><button>Go</button></form>`,
	} {
		page := site.Page(postScript + html)
		person.decide(false)
		a.Do("navigate", "url", page)
		a.Refused("blocked", "click", "eid", "btn-go").Has("declined").Lacks("<sent")
		person.decide(true)
		a.Do("navigate", "url", page)
		a.Click("btn-go").Has(`<sent method="POST"`, "item="+item)
		want = append(want, "POST "+item)
	}
	person.decide(false)
	a.Refused("blocked", "navigate", "url", "data:text/html,"+url.PathEscape(`<script>fetch('`+site.URL+`/order?item=data', {method: 'POST', mode: 'no-cors'})</script>`))
	a.ExpectNoMore(want...)
}

func TestInAPersonsBrowserTheGuardsBindOnlyTheAgent(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t)
	serveOrders(site)
	page := site.Page(`<iframe name="sink"></iframe><form method="post" action="/order?item=person" target="sink"><button>Buy</button></form>
<form id="trap" method="post" action="/order?item=agent" target="sink"><input aria-label="Trap" onfocus="form.submit()"></form>`)
	person := harness.StartBrowser(t, page, "--headless")
	person.See(page, "document.forms[1]")
	a := harness.NewAgent(t, func(s *settings.Settings) { s.BrowserMode, s.UserDataDir, s.ReadOnly = "user", person.Profile, true })
	a.More("focus", "eid", "css=#trap input").Has("read-only")
	person.Click(page, "button")
	site.Expect("POST person")
}

func TestAWriteThatIsHeldIsNotSentWhenTheAgentLeaves(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t)
	serveOrders(site)
	person := harness.StartBrowser(t, site.Page("<p>Home"), "--headless")
	p := newSoleProgram(t)
	a, server := p.serve(site, "--browser-mode", "user", "--user-data-dir", person.Profile, "--confirm", "write", "--settle-ms", "200")
	page := site.Page(postScript + `<button onclick="setTimeout(() => { post('late').catch(() => note('refused')); note('timed') }, 2000)">Send</button>`)
	a.Do("navigate", "url", page)
	a.Click("btn-send")
	site.Await("timed")
	_ = server.Process.Signal(syscall.SIGTERM)
	site.Expect("timed", "refused")
}

func TestReadOnlyStopsWritesAndLetsASiteReadByPost(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.ReadOnly = true })
	serveOrders(a.Site)
	order := a.URL + "/order?item="
	for _, html := range []string{
		`<form method="post" action="` + order + `form"></form><script>document.forms[0].submit()</script>`,
		`<form method="post" action="` + order + `popup" target="_blank"></form><script>document.forms[0].submit()</script>`,
		`<script>fetch('` + order + `fetch', {method: 'POST', mode: 'no-cors'})</script>`,
		`<script>navigator.sendBeacon('` + order + `beacon')</script>`,
		`<script>new Worker('data:text/javascript,fetch("` + order + `worker", {method: "POST", mode: "no-cors"})')</script>`,
		`<script>onpagehide = () => navigator.sendBeacon('` + order + `parting')</script>`,
	} {
		a.Call("navigate", "url", "data:text/html,"+url.PathEscape(html)).Lacks("<sent")
		a.Visit("/plain.html")
	}
	a.Open(postScript+`<p></p><script>post('query').then(() => $('p').textContent = 'Read'); post('gone', {method: 'DELETE'})</script>`).Has("Read", "DELETE", "read-only")
	a.ExpectNoMore("POST query")
}

func TestWebSocketsKeepToTheAllowedOrigins(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]harness.Option{
		"allowed": func(s *settings.Settings) {
			s.AllowedOrigins = []string{"127.0.0.1", "[::1]:8080", "https://*.shop.test"}
		},
		"blocked": func(s *settings.Settings) { s.BlockedOrigins = []string{"localhost"} },
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t, rules)
			a.HandleFunc("/socket", func(_ http.ResponseWriter, r *http.Request) {
				a.Note(strings.Split(r.Host, ":")[0] + " " + r.URL.RawQuery)
			})
			inside := strings.Replace(a.URL, "http", "ws", 1) + "/socket?"
			dial := `const dial = who => { new WebSocket('` + harness.CrossSite(inside) + `' + who).onclose = () => new WebSocket('` + inside + `' + who) };`
			a.Serve("/dial.js", "text/javascript", dial+`dial(location.search.slice(1))`)
			a.Open(`<iframe></iframe><script>` + dial + `dial('page'); frames[0].eval(dial)('frame'); open().eval(dial)('popup');
new Worker('/dial.js?worker'); new SharedWorker('/dial.js?shared'); navigator.serviceWorker.register('/dial.js?service')</script>`)
			var want []string
			for _, who := range []string{"page", "frame", "popup", "worker", "shared", "service"} {
				a.Await("127.0.0.1 " + who)
				want = append(want, "127.0.0.1 "+who)
			}
			a.More("emulate", "throttle", "fast-4g")
			a.Eval("dial('throttled')")
			a.Await("127.0.0.1 throttled")
			a.More("emulate", "offline", true)
			a.Eval("fetch('/log?offline').then(() => 'online', () => navigator.onLine)").Has("false")
			a.More("emulate", "reset", true)
			a.ExpectNoMore(append(want, "127.0.0.1 throttled")...)
		})
	}
}
