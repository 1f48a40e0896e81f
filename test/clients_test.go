package test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

// unattended does what Codex does with full access: it accepts a form that has no fields, and asks nobody.
type unattended struct{ acceptsAll bool }

func (u unattended) Elicit(_ context.Context, request protocol.ElicitationRequest) (*protocol.ElicitationResult, error) {
	schema, _ := request.Params.RequestedSchema.(map[string]any)
	properties, _ := schema["properties"].(map[string]any)
	result := &protocol.ElicitationResult{}
	result.Action = protocol.ElicitationResponseActionDecline
	if len(properties) == 0 || u.acceptsAll {
		result.Action, result.Content = protocol.ElicitationResponseActionAccept, map[string]any{}
	}
	return result, nil
}

func TestAFormThatNobodyFilledInApprovesNothing(t *testing.T) {
	for _, acceptsAll := range []bool{false, true} {
		t.Run(fmt.Sprint(acceptsAll), func(t *testing.T) {
			p := newProgram(t)
			p.client = append(p.client, client.WithElicitationHandler(unattended{acceptsAll}))
			a, _ := p.serve(harness.NewSite(t), "--isolated", "--confirm", "submit")
			a.Open(payForm)
			a.Refused("blocked", "click", "eid", "btn-pay")
			a.ExpectNoMore()
		})
	}
}

func TestAClientWithOnlyTheURLGetsAHandle(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url, _ := p.serveHTTP()
	// Behind a proxy, a connection says nothing of who is calling.
	proxied := map[string]string{"X-Forwarded-For": "127.0.0.1"}
	a := harness.ConnectAs(t, site, httpClient(t, url, proxied), protocol.LATEST_PROTOCOL_VERSION)
	listed, err := a.Client.ListTools(t.Context(), protocol.ListToolsRequest{})
	if schema, _ := json.Marshal(listed.Tools[0]); err != nil || !strings.Contains(string(schema), `"client"`) {
		t.Fatalf("no tool takes a handle: %s, %v", schema, err)
	}
	handle := a.Do("navigate", "url", site.Page(payForm), "client", "new").Match(`<client handle="(\w+)"`)
	a.Do("list_pages").Has(`count="0"`, "<client handle=").Lacks(handle)
	a.Refused("no_browser", "list_pages", "client", "GUESSED")
	a.Do("click", "eid", "btn-help", "client", handle).Lacks("<client")
	site.Expect("help")
}

func TestAClientOnItsOwnConnectionMayLeaveOutItsHandle(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url, _ := p.serveHTTP()
	connect := func() *harness.Agent {
		web, err := transport.NewStreamableHTTP(url, transport.WithHTTPBasicClient(harness.OneConnection(t)))
		if err != nil {
			t.Fatal(err)
		}
		return harness.ConnectAs(t, site, client.NewClient(web), protocol.LATEST_PROTOCOL_VERSION)
	}
	ada := connect()
	ada.Open(payForm)
	connect().Do("list_pages").Has(`count="0"`)
	ada.Click("btn-help")
	site.Expect("help")
}

func TestAClientWithNoPagesMakesRoomForAnother(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url, _ := p.serveHTTP("--max-clients", "2")
	working := harness.Connect(t, site, httpClient(t, url, nil))
	working.Open(payForm)
	post(t, url, initialize)
	harness.Eventually(t, "a third client got in", func() bool { return strings.HasPrefix(post(t, url, initialize), "200") })
	working.Click("btn-help")
}

type folders []string

func (f folders) ListRoots(context.Context, protocol.ListRootsRequest) (*protocol.ListRootsResult, error) {
	result := &protocol.ListRootsResult{}
	for _, folder := range f {
		result.Roots = append(result.Roots, protocol.Root{URI: "file://" + folder})
	}
	return result, nil
}

// serveSessionless is serve under the revision that has no sessions.
func (p *program) serveSessionless(site *harness.Site, args ...string) *harness.Agent {
	cmd := p.command(args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	p.start(cmd)
	c := client.NewClient(transport.NewIO(out, in, nil), p.client...)
	return harness.ConnectAs(p.t, site, c, protocol.LATEST_PROTOCOL_VERSION)
}

func TestASessionlessClientsRootsCount(t *testing.T) {
	p, project := newProgram(t), t.TempDir()
	p.client = append(p.client, client.WithRootsHandler(folders{project}))
	a := p.serveSessionless(harness.NewSite(t), "--isolated")
	a.Open(payForm)
	a.Refused("blocked", "upload", "eid", "inp-receipt", "paths", writeFile(t, t.TempDir(), "other.txt", "1"))
	a.Do("upload", "eid", "inp-receipt", "paths", writeFile(t, project, "receipt.txt", "1"))
	a.ExpectNoMore("file")
}

func TestASessionlessClientGetsNoLogThatItDidNotAskFor(t *testing.T) {
	a := newProgram(t).serveSessionless(harness.NewSite(t), "--isolated")
	var logs atomic.Int32
	a.Client.OnNotification(func(protocol.JSONRPCNotification) { logs.Add(1) })
	a.Do("timer", "action", "start", "seconds", 1)
	harness.Eventually(t, "the timer fired", func() bool { return strings.Contains(a.Do("status").Text, "<observations") })
	if a.Do("status"); logs.Load() > 0 {
		t.Error("a notification came")
	}
}

func TestHiddenFilesInAHomeFolderAreNotUploaded(t *testing.T) {
	p := newProgram(t)
	for _, folder := range []string{".ssh", ".named", "Documents"} {
		if err := os.Mkdir(filepath.Join(p.temp, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	key := p.write(".ssh/id_ed25519", "key")
	if err := os.Symlink(key, filepath.Join(p.temp, "plain.txt")); err != nil {
		t.Fatal(err)
	}
	a, _ := p.serve(harness.NewSite(t), "--isolated", "--upload-root", filepath.Join(p.temp, ".named"))
	a.Open(payForm)
	for _, path := range []string{key, ".ssh", "plain.txt", p.write(".netrc", "x"), p.write("Documents/.env", "x")} {
		a.Refused("blocked", "upload", "eid", "inp-receipt", "paths", path).Has("--upload-root")
	}
	a.Do("upload", "eid", "inp-receipt", "paths", p.write("Documents/a.txt", "a"))
	a.Do("upload", "eid", "inp-receipt", "paths", p.write(".named/b.txt", "b"))
	a.ExpectNoMore("file", "file")
}

func TestALongCallGivesSignsOfLife(t *testing.T) {
	a := start(t)
	a.Open("<p>Waiting")
	a.Client.OnNotification(func(n protocol.JSONRPCNotification) { a.Note(n.Method) })
	request := protocol.CallToolRequest{}
	request.Params.Name, request.Params.Arguments = "wait", args("text", "never", "timeout_ms", 120_000)
	request.Params.Meta = &protocol.Meta{ProgressToken: "waiting"}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = a.Client.CallTool(ctx, request)
	}()
	a.Await("notifications/progress")
	cancel()
	<-ended
}

func TestAToolIsCalledByNameAndWithOtherServersArguments(t *testing.T) {
	a := start(t)
	a.Open(`<button onclick="note(prompt('Name?'))">Ask</button>`)
	a.Do("get_html", "ref", "btn-ask").Has("Ask")
	a.Do("more", "tool", "focus", "arguments", args("element", "btn-ask"))
	a.Do("click", "element", "The button that asks", "ref", "btn-ask")
	a.Do("dialog", "accept", true, "promptText", "Ida")
	a.Do("screenshot", "quality", 0)
	a.Refused("invalid_argument", "click", "eid", "btn-ask", "ref", "btn-other")
	a.Refused("invalid_argument", "browser_press_key").Has(`did you mean "press"`)
	a.MoreRefused("invalid_argument", "emulate", "viewprot", "9x9").Has(`did you mean "viewport"`)
	a.MoreRefused("invalid_argument", "emulate", "width", "9").Has("viewport").Lacks("did you mean")
	a.Refused("invalid_argument", "more", "tool", "clcik").Has(`did you mean "click"`)
	for _, unlike := range []string{"check", "close", "set_html", "download"} {
		a.Refused("invalid_argument", "more", "tool", unlike).Lacks("did you mean")
	}
	a.Expect("Ida")
}

func TestPipedRequestsAreAnsweredBeforeTheServerEnds(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	call := func(id int, tool string, arguments map[string]any) string {
		message, _ := json.Marshal(args("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", args("name", tool, "arguments", arguments)))
		return string(message)
	}
	cmd := p.command("mcp", "--isolated")
	cmd.Stdin = strings.NewReader(strings.Join([]string{
		initialize, call(2, "navigate", args("url", site.Page("<p>Piped in"))), call(3, "wait", args("ms", 3500)),
		call(4, "evaluate", args("script", "6 * 7")),
	}, "\n"))
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(out), "Piped in", `"id":3`, "42")
}
