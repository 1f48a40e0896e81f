package test

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

func TestNetworkCalls(t *testing.T) {
	a := start(t)
	a.Serve("/api/items", "application/json", `{"items":["nail"]}`)
	a.Serve("/worker.js", "text/javascript", `fetch('/api/items?by=worker').then(r => r.text()).then(postMessage)`)
	a.Handle("/old", http.RedirectHandler("/api/items", http.StatusMovedPermanently))
	frame := harness.CrossSite(a.Page(`<script>fetch('/api/items?by=frame').then(r => r.text()).then(() => note('frame'))</script>`))
	a.Open(`<iframe src="` + frame + `"></iframe><script>new Worker('/worker.js').onmessage = () => note('worker');
const get = (url, how) => fetch(url, how).then(r => r.text(), () => {});
Promise.all([get('/old'), get('/missing', {method: 'POST', body: 'a=1'}), get('http://nowhere.invalid/')]).then(() => note('page'))</script>`)
	a.Expect("frame", "worker", "page")
	a.Do("list_network_calls", "url_pattern", "items").Has(`by=worker" status="200"`, `from="worker"`, `from="frame"`, `total="3"`)
	a.Do("list_network_calls", "status_min", 300, "status_max", 399).Has(`redirect="/api/items"`, `total="1"`)
	a.Do("list_network_calls", "failed_only", true, "limit", 1).Has(`total="2"`, "offset=1")
	a.Do("search_network_calls", "url_pattern", `invalid/$`, "url_regex", true).Has("ERR_NAME_NOT_RESOLVED")
	a.Do("search_network_calls", "url_pattern", "/", "method", "post", "include_body", true).Has("<request_body>a=1")
	found := a.Do("search_network_calls", "url_pattern", "/api/*", "exclude", "by=", "include_headers", true).Has("content-type: application/json", `total="1"`)
	a.More("get_network_call", "n", found.Match(`<call n="(\d+)"`)).Has(`{"items":["nail"]}`)
	a.Refused("invalid_argument", "search_network_calls", "url_pattern", "(", "url_regex", true).Has("regular expression")
	a.Refused("invalid_argument", "list_network_calls", "limit", 101)
	a.MoreRefused("not_found", "get_network_call", "n", 9999)

	var har struct{ Log struct{ Entries []any } }
	if err := json.Unmarshal(readFile(t, a.More("get_network_call", "har", "calls.har").Match(`path="([^"]+)"`)), &har); err != nil || len(har.Log.Entries) < 8 {
		t.Errorf("the HAR file has %d entries: %v", len(har.Log.Entries), err)
	}
}

func TestTheNetworkBufferSaysWhenItHasDroppedEntries(t *testing.T) {
	a := start(t)
	a.Open(`<script>Promise.all(Array.from({length: 1020}, (_, i) => fetch('http://nowhere.invalid/' + i).catch(() => {}))).then(() => note('done'))</script>`)
	a.Await("done")
	a.Do("list_network_calls").Has(`total="1000"`, "older calls were dropped")
}

func TestRoute(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="fetch('/signin').then(r => r.text().then(text => r.status + ' ' + text), () => 'blocked').then(note)">Get</button>`)
	a.More("route", "action", "mock", "url_pattern", "/signin", "status", 418, "body", "tea")
	a.Click("btn-get")
	a.More("route", "action", "block", "url_pattern", "/signin").Has(`count="1"`)
	a.Click("btn-get")
	a.More("route", "action", "remove")
	a.Click("btn-get")
	a.MoreRefused("not_found", "route", "action", "remove", "url_pattern", "/none")
	a.MoreRefused("invalid_argument", "route", "action", "mock", "url_pattern", "x", "headers", args("A", "b\r\nC: d"))
	a.Expect("418 tea", "blocked", "200 ok")
}

func TestNoToolRevealsASecret(t *testing.T) {
	const password, card, token = "orchid-7734!", "4242 4242 4242 4242", "sk9Qw81LmZ04rT"
	p, site := newProgram(t), harness.NewSite(t)
	site.Serve("/api/login", "application/json", `{"access_token":"`+token+`"}`)
	a, _ := p.serve(site, "--isolated", "--log-level", "debug", "--tools", "all", "--save-trace", "--allow-toolkits", "--output-dir", "out")
	a.Open(`<title>Pay</title><form onsubmit="send(); return false"><label>Password <input type="password" name="pw"></label><label>Card number <input name="card"></label>
<label>Shipping <input value="by sea"></label><button>Pay</button></form><table><tr><th>Echo<tr><td id="echo"></table><h2></h2><canvas aria-label="Chart"></canvas><script>
async function send() {
  const [password, card] = [$('[name=pw]').value, $('[name=card]').value];
  const {access_token} = await (await fetch('/api/login?password=' + encodeURIComponent(password), {method: 'POST', body: JSON.stringify({password, card})})).json();
  await fetch('/signin', {headers: {Authorization: 'Bearer ' + access_token}});
  localStorage.token = document.cookie = 'sid=' + access_token;
  $('[name=pw]').setAttribute('value', password); $('[name=pw]').type = 'text';
  $('#echo').textContent = [password, card, access_token].join(' ');
  $('h2').textContent = access_token;
  history.replaceState(0, '', '?token=' + access_token);
  console.log(password, card, access_token); note('sent'); throw new Error('bad ' + password);
}</script>`)
	var said strings.Builder

	call := func(tool string, pairs ...any) {
		said.WriteString(a.Call(tool, pairs...).Text + "\n")
	}
	call("recording", "action", "start")
	call("type", "eid", "inp-password", "text", password)
	call("fill_form", "fields", fields("inp-card-number", card), "submit", true)
	a.Await("sent")
	call("recording", "action", "stop", "name", "pay")
	call("recording", "action", "read", "name", "pay")
	call("evaluate", "script", `[document.body.innerHTML, location.href, document.cookie, localStorage.token]`)
	call("search_network_calls", "url_pattern", "/", "include_headers", true, "include_body", true)
	call("get_network_call", "n", 2)
	call("get_network_call", "har", "calls.har")
	call("find", "label", "e")
	call("select_text", "eid", "css=#echo")
	call("wait", "text", "never", "timeout_ms", 1)
	call("batch", "steps", []any{step("snapshot"), step("type", "eid", "btn-pay", "text", password)})
	listed, err := a.Client.ListTools(t.Context(), protocol.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	// Those that leave the page come last.
	leaves := map[bool][]string{}
	for _, tool := range listed.Tools {
		last := tool.Name == "reload" || strings.HasPrefix(tool.Name, "go_")
		leaves[last] = append(leaves[last], tool.Name)
	}
	for _, tool := range append(leaves[false], leaves[true]...) {
		call(tool)
		call(tool, "eid", "inp-password")
		call(tool, "eid", "inp-card-number")
	}
	contains(t, said.String(), "by sea", "••••")
	saved, _ := filepath.Glob(filepath.Join(p.temp, "out", "*.h[at]*"))
	if len(saved) != 2 {
		t.Fatalf("the saved files are %q, want the HAR file and the trace", saved)
	}
	for _, path := range append(saved, filepath.Join(p.temp, "out", "recordings", "pay.json"), filepath.Join(p.temp, "log")) {
		said.Write(readFile(t, path))
	}
	for line := range strings.Lines(said.String()) {
		for _, secret := range []string{"orchid", "4242 4242", "4242-4242", "42424242", token, strings.ToLower(token)} {
			if strings.Contains(line, secret) {
				t.Errorf("%s is revealed in %.400s", secret, line)
			}
		}
	}
}
