package test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/evanw/esbuild/pkg/api"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

const cartSource = `interface Line { price: number }

function sum(lines: Line[]): number {
  let total = 0;
  for (const line of lines) total += line.price;
  return total;
}

Object.assign(window, {
  add: () => { const cart = {lines: [{price: 3}, {price: 4}]}; document.title = "Total " + sum(cart.lines) },
  fail: () => sum([null as any]),
  warn: () => console.warn("low stock"),
  stop: () => { debugger; document.title = "went on" },
});`

const cartButtons = `<button onclick="add()">Add</button><button onclick="fail()">Fail</button><button onclick="warn()">Warn</button><button onclick="stop()">Stop</button>`

func minifiedCart(kind api.SourceMap) (code, sourceMap string) {
	built := api.Transform(cartSource, api.TransformOptions{
		Loader: api.LoaderTS, Sourcefile: "src/cart.ts", Sourcemap: kind, Format: api.FormatIIFE, MinifyWhitespace: true, MinifyIdentifiers: true,
	})
	return string(built.Code), string(built.Map)
}

func openCart(a *harness.Agent, name, mapAddress string) {
	code, _ := minifiedCart(api.SourceMapExternal)
	if mapAddress == "" {
		code, _ = minifiedCart(api.SourceMapInline)
	} else {
		code += "//# sourceMappingURL=" + mapAddress
	}
	a.Open(cartButtons + `<script src="` + a.Serve("/"+name+".js", "text/javascript", code) + `"></script>`)
}

func TestErrorsNameTheirOriginalLineOrTheBundles(t *testing.T) {
	a := start(t)
	_, sourceMap := minifiedCart(api.SourceMapExternal)
	a.Serve("/good.map", "application/json", sourceMap)
	a.Serve("/broken.map", "application/json", `{"version": 3, "sources": ["a"], "mappings": "AAAA,é!"}`)
	for name, address := range map[string]string{"inline": "", "external": "good.map"} {
		openCart(a, name, address)
		a.Click("btn-fail").Has(`source="src/cart.ts:5"`)
		a.Click("btn-warn")
		a.Do("console", "limit", 2).Has("at sum (src/cart.ts:5:", "src/cart.ts:11:", `source="src/cart.ts:12">low stock`)
	}
	for _, name := range []string{"broken", "missing"} {
		openCart(a, name, name+".map")
		a.Click("btn-fail").Has(`source="/` + name + `.js:1"`)
		a.Do("console", "pattern", "null", "limit", 1).Has("source map was not read")
	}
	a.Do("list_network_calls").Lacks(".map")
}

func TestASourceMapObeysTheOriginGuard(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.BlockedOrigins = []string{"localhost"} })
	openCart(a, "cart", harness.CrossSite(a.URL)+"/log?m=fetched")
	a.Click("btn-fail").Has(`source="/cart.js:1"`)
	a.Eval(`note("done")`)
	a.ExpectNoMore("done")
}

func TestTheDebuggerStopsOnlyWhereItWasAsked(t *testing.T) {
	a := start(t)
	openCart(a, "cart", "")
	a.Click("btn-stop").Has("went on").Lacks("<paused")
	a.Refused("invalid_argument", "debugger", "action", "resume")
	a.Do("debugger", "action", "break", "at", "nowhere.ts:3").Has(`set="false"`)
	a.Do("debugger", "action", "break", "at", "src/cart.ts:4")
	a.Click("btn-stop").Lacks("<paused")

	a.Click("btn-add").Has(`<paused at="src/cart.ts:4"`, "src/cart.ts:10", "price")
	a.Refused("paused", "click", "eid", "btn-warn").Has(`<paused at="src/cart.ts:4"`)
	a.Refused("paused", "evaluate", "script", "1")
	a.Do("debugger", "action", "step").Has(`<paused at="src/cart.ts:5"`)
	a.Do("debugger", "action", "step", "step", "out").Has(`<paused at="src/cart.ts:10"`)
	a.Do("debugger", "action", "resume").Has("Total 7").Lacks("<paused")

	// A breakpoint outlasts a reload.
	a.Do("reload")
	a.Click("btn-add").Has(`<paused at="src/cart.ts:4"`)
	a.Do("debugger", "action", "clear").Has(`breakpoints="0"`)
	a.Do("wait", "text", "Add").Has("Total 7")

	a.Do("debugger", "action", "break", "at", "exceptions")
	a.Click("btn-fail").Has(`<paused at="src/cart.ts:5"`, "<thrown")
	a.Refused("paused", "reload")
	a.Do("close_page", "page_id", "p1")
}

func TestReloadComparesWithThePageBefore(t *testing.T) {
	a := start(t)
	pages := make(chan string, 3)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			fmt.Fprint(w, `<!doctype html><h1>Cart</h1><p>Two items</p><button>Help</button><script>throw Error("old trouble")</script>`+<-pages)
		}
	}))
	defer server.Close()
	pages <- `<p>Total 5</p><button>Pay</button>`
	pages <- `<p>Total 7</p><button onclick="document.title = 'paid'">Pay now</button><script>throw Error("new trouble")</script>`
	pages <- `<p>Total 7</p><button onclick="document.title = 'paid'">Pay now</button>`
	a.Do("navigate", "url", server.URL).Has("old trouble")
	a.Do("reload", "compare", true).Has("<diff", "Total 7", "Total 5", "btn-pay-now", "new trouble").Lacks("old trouble", "Two items", "btn-help")
	a.Do("reload", "compare", true).Has(`<diff type="none"`, "1 did not come")
	a.Click("btn-pay-now").Has(`title="paid"`)
}

func TestStylesFollowTheCascade(t *testing.T) {
	a := start(t)
	a.Serve("/theme.css", "text/css", "@layer base, theme;\n@layer base { #pay { color: red !important; border-width: 9px } }\n@layer theme { button { color: blue !important } }\nbutton { border-width: 2px }\n.card button { margin: 4px }\nbutton { margin-inline-start: 9px; widht: 3px; padding: 5 }\n@media (min-width: 100px) {\n  .card { font-size: 20px; --gap: 3px }\n}")
	a.Open(`<link rel="stylesheet" href="/theme.css"><div class="card"><button id="pay" style="color: green; font-size: inherit">Pay</button><p>Terms</p></div>`)
	a.Do("styles", "eid", "btn-pay").Has(
		`name="color" value="red !important" computed="rgb(255, 0, 0)" selector="#pay" in="@layer base" source="/theme.css:2"`,
		`source="/theme.css:3" why="layer"`, `selector="(style attribute)" why="important"`,
		`name="border-width" value="2px"`, `<beats name="margin-inline-start" value="9px" selector="button" source="/theme.css:6" why="specificity"/>`,
		`<invalid name="widht"`, `<invalid name="padding" value="5"`)
	a.Do("styles", "eid", "text=Terms", "properties", []any{"fontSize", "--gap", "float"}).Has(
		`value="20px" selector=".card" in="@media (min-width: 100px)" source="/theme.css:8" inherited="true"`, `name="--gap"`, `name="float" computed="none" source="default"`)
	a.Refused("invalid_argument", "styles", "eid", "btn-pay", "properties", "colour")
}

func TestStylesSayWhyAnElementIsNotSeen(t *testing.T) {
	a := start(t)
	a.Serve("/a.css", "text/css", ".closed { display: none }\n.strip { width: 50px; overflow: hidden; white-space: nowrap }\n.veil { position: absolute; inset: 0; z-index: 5 }\n.ghost { visibility: hidden }")
	a.Open(`<link rel="stylesheet" href="/a.css"><div id="panel"><button onclick="panel.className = 'closed'">Close</button></div><div class="strip"><button style="width: 90px">Wide</button></div>
<div style="position: relative"><button>Under</button><div class="veil"></div></div><div class="ghost"><b><i id="deep">Deep</i></b></div><button>Plain</button>`)
	a.Click("btn-close")
	a.Do("styles", "eid", "btn-close").Has(`<hidden by=`, `element="div#panel"`, `selector=".closed" source="/a.css:1"`)
	a.Do("styles", "eid", "btn-wide").Has(`<clipped by=`, "40px of it are cut off", `source="/a.css:2"`)
	a.Do("styles", "eid", "btn-under").Has(`<covered by=`, `element="div.veil"`, `source="/a.css:3"`)
	a.Do("styles", "eid", "css=#deep").Has(`element="div.ghost"`, `source="/a.css:4"`)
	a.Do("styles", "eid", "btn-plain").Lacks("<hidden", "<clipped", "<covered", "<outside")
}

func TestAuditFindsEachKindOfFaultAndNoneOnASoundPage(t *testing.T) {
	a := start(t)
	const dot = `data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==`
	a.Open(`<style>.bare:focus { outline: none } button, input { margin: 14px }</style><h1>Shop</h1><h3 id="heading-order">Deals</h3><h3 id="empty-heading"></h3>
<button id="name"></button><input id="label"><input id="placeholder" placeholder="Town"><img id="alt" src="` + dot + `"><img id="broken-image" alt="Logo" src="/none.png">
<p style="color: #bbb">Faint</p><div id="keyboard" onclick="1">Open</div><p aria-hidden="true"><button id="hidden-focus">Hidden</button></p>
<button id="tab-order" tabindex="3">Early</button><button id="focus-ring" class="bare">Bare</button>
<div style="display: flex"><a id="target-size" href="#a" style="width: 12px">a</a><a href="#b" style="width: 12px">b</a></div>
<div id="overflow" style="width: 2000px"><p>Wide</p></div><p id="clipped" style="width: 40px; overflow: hidden; white-space: nowrap">A long sentence</p>
<p id="ellipsis" style="width: 40px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">A long sentence</p>
<p><button>Keep</button><button id="overlap" style="margin-left: -40px">Drop</button></p>`)
	found := a.Do("audit")
	for _, rule := range strings.Fields("name label alt keyboard overflow overlap broken-image clipped hidden-focus focus-ring tab-order target-size placeholder heading-order empty-heading ellipsis") {
		eid := found.Match(`rule="` + rule + `"[^\n]*\n<at eid="([^"]+)" element="\w+#` + rule + `"`)
		a.Do("evaluate", "eid", eid, "script", "e => e.id").Has(">" + rule + "<")
	}
	found.Has(`rule="overflow" severity="serious" count="1"`).Match(`(?s)severity="critical".*#bbbbbb on #ffffff is 1.9.*severity="minor"`)
	a.Do("audit", "rule", "alt").Has(`faults="1"`)

	a.Open(`<style>button:focus { outline: 0; box-shadow: 0 0 0 2px } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>
<h1>Shop</h1><h2>Deals</h2><a class="sr" href="#m">Skip to the content</a><p>Read <a href="#a">it</a> or <a href="#b">go</a> on.</p><img alt="" src="` + dot + `">
<p><label>Town <input style="padding: 9px 40px"></label><button aria-label="Clear" style="margin-left: -34px; width: 26px; height: 26px"></button></p>
<div style="overflow: auto"><div style="width: 3000px">Wide, in a scroller</div></div><nav style="position: fixed; left: 100%; width: 200px"><a href="#c">Drawer</a></nav>
<div style="width: 90px; overflow: hidden; display: flex"><p style="flex: 0 0 90px">First</p><p style="flex: 0 0 90px">Second</p></div>`)
	a.Do("audit").Has(`faults="0"`)
}

func TestAProfileNamesShiftsAndWhatHeldUpThePaint(t *testing.T) {
	a := start(t, harness.OwnBrowser) // a browser makes one trace at a time
	a.Serve("/look.css", "text/css", "h1 { font-size: 80px }")
	a.Open(`<link rel="stylesheet" href="/look.css"><div id="ad">Offer</div><h1>Big news today</h1><button>Read</button>`)
	a.Refused("invalid_argument", "profile", "action", "stop")
	a.Do("profile", "action", "start")
	a.Refused("invalid_argument", "profile", "action", "start")
	a.Do("reload")
	const drawn = `new Promise(done => new PerformanceObserver(() => done(1)).observe({type: %q, buffered: true}))`
	a.Eval(fmt.Sprintf(drawn, "largest-contentful-paint"))
	a.Eval(`ad.style.height = "200px", ` + fmt.Sprintf(drawn, "layout-shift"))
	stopped := a.Do("profile", "action", "stop").Has(`<moved eid="hd-big-news-today"`, `<largest_paint`, `why="blocking"`, "/look.css").Lacks("V8.")
	var trace struct{ TraceEvents []struct{ Name string } }
	if err := json.Unmarshal(readFile(t, stopped.Match(`path="([^"]+)"`)), &trace); err != nil || len(trace.TraceEvents) < 100 {
		t.Errorf("the trace has %d events: %v", len(trace.TraceEvents), err)
	}
}

func TestSocketsAreListedWithTheirMessagesBoundedAndMasked(t *testing.T) {
	a := start(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/events" {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "retry: 999999\nevent: price\ndata: 41 euros\n\n")
			return
		}
		socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		if err != nil {
			return
		}
		defer socket.CloseNow() //nolint:errcheck // the page may have gone
		_, _, _ = socket.Read(r.Context())
		for i := range 3000 {
			_ = socket.Write(r.Context(), websocket.MessageText, fmt.Appendf(nil, "tick %d", i))
		}
		_ = socket.Write(r.Context(), websocket.MessageText, []byte(`{"password":"hunter2-hunter2","pad":"`+strings.Repeat("more ", 20_000)+`"}`))
		_, _, _ = socket.Read(r.Context())
	}))
	defer server.Close()
	a.Open(`<script>const s = new WebSocket("` + strings.Replace(server.URL, "http", "ws", 1) + `/feed"); s.onopen = () => s.send("hello");
s.onmessage = e => e.data.length > 99 && (note("all"), s.close()); new EventSource("` + server.URL + `/events").addEventListener("price", () => note("price"))</script>`)
	a.Expect("all", "price")
	a.Do("list_network_calls", "resource_type", "eventsource").Has("41 euros", "price")
	listed := a.Do("list_network_calls", "resource_type", "websocket").Has(`messages="3002"`, "tick 2999").Lacks("hunter2", "tick 5<")
	call := a.Do("get_network_call", "n", listed.Match(` n="(\d+)"`)).Has("tick 2990").Lacks("hunter2")
	if spent := harness.Tokens(call.Text); spent > 4000 {
		t.Errorf("one socket took %d tokens", spent)
	}
}
