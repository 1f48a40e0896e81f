package test

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`

// serveHTTP starts the server on a free port and returns its address.
func (p *program) serveHTTP(args ...string) (url string, _ *exec.Cmd) {
	cmd := p.command(append(args, "--transport", "http", "--port", "0")...)
	p.start(cmd)
	harness.Eventually(p.t, "the server listened", func() bool {
		url = regexp.MustCompile(`http://\S+/mcp`).FindString(p.log())
		return url != ""
	})
	p.t.Cleanup(http.DefaultClient.CloseIdleConnections)
	return url, cmd
}

func httpClient(t *testing.T, url string, headers map[string]string, options ...client.ClientOption) *client.Client {
	web, err := transport.NewStreamableHTTP(url, transport.WithHTTPHeaders(headers))
	if err != nil {
		t.Fatal(err)
	}
	return client.NewClient(web, options...)
}

// post sends a message with headers given as names and values in turn.
func post(t *testing.T, url, body string, headers ...string) string {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.Status + " " + string(content)
}

func health(t *testing.T, url string) string {
	response, err := http.Get(strings.TrimSuffix(url, "mcp") + "health")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return string(content)
}

func TestTwentyHTTPClientsSeeOnlyTheirOwnPagesAndCookies(t *testing.T) {
	// It has the machine to itself, since twenty renderers start at once.
	p, site := newSoleProgram(t), harness.NewSite(t)
	url, _ := p.serveHTTP("--max-clients", "20")
	page := site.Page(`<label>Name <input></label><button onclick="document.cookie = $('input').value + '=1'; localStorage[$('input').value] = 1">Join</button>
<p>Members: <script>document.write(document.cookie, ' and ', Object.keys(localStorage), '.')</script>`)
	var joined, done sync.WaitGroup
	joined.Add(20)
	for i := range 20 {
		a := harness.Connect(t, site, httpClient(t, url, nil))
		done.Go(func() {
			name := fmt.Sprint("member", i)
			arrive := sync.OnceFunc(joined.Done)
			defer arrive()
			a.Do("navigate", "url", page+"?"+name)
			a.Type("inp-name", name)
			a.Click("btn-join")
			arrive()
			joined.Wait()
			a.Do("reload").Has("Members: " + name + "=1 and " + name + ".")
			a.Do("list_pages").Has(`count="1"`, name+`"`)
			a.Refused("not_found", "select_page", "page_id", "p2")
		})
	}
	done.Wait()
	contains(t, health(t, url), `"clients":20`)
	contains(t, post(t, url, initialize), "503", "limit of 20 clients")
	browsers := 0
	for _, line := range p.browserProcesses() {
		if !strings.Contains(line, "--type=") && strings.Contains(line, "--remote-debugging-pipe") {
			browsers++
		}
	}
	if browsers != 1 {
		t.Errorf("%d browsers are running, want one for all", browsers)
	}
}

func TestHTTPKeepsOutStrangers(t *testing.T) {
	p := newProgram(t)
	_, stderr := p.run(1, "mcp", "--transport", "http", "--host", "0.0.0.0")
	contains(t, stderr, "AGENTWEB_TOKEN")
	p.env = append(p.env, "AGENTWEB_TOKEN=open-sesame")
	url, _ := p.serveHTTP()
	const key, token = "Authorization", "Bearer open-sesame"
	contains(t, post(t, url, initialize), "401")
	contains(t, post(t, url, initialize, key, "Bearer open"), "401")
	contains(t, post(t, url, initialize, key, token, "Origin", "http://other.test"), "403")
	contains(t, post(t, url, initialize, key, token, "Host", "other.test"), "403")
	contains(t, post(t, url, strings.Repeat(" ", 8<<20)+initialize, key, token), "413")
	contains(t, post(t, url, initialize, key, token, "Origin", "http://localhost:5173"), "200", "agentweb")
}

func TestAnIdleHTTPClientLosesItsSeat(t *testing.T) {
	p := newProgram(t)
	url, _ := p.serveHTTP("--max-clients", "1", "--idle-seconds", "1")
	contains(t, post(t, url, initialize), "200")
	harness.Eventually(t, "the seat was free", func() bool { return strings.Contains(health(t, url), `"clients":0`) })
	contains(t, post(t, url, initialize), "200")
}

func TestShutdownLetsARunningCallFinish(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url, cmd := p.serveHTTP()
	a := harness.Connect(t, site, httpClient(t, url, nil))
	site.HandleFunc("/stop", func(http.ResponseWriter, *http.Request) { _ = cmd.Process.Signal(syscall.SIGTERM) })
	a.Open(`<button onclick="fetch('/stop').then(() => fetch('/slow?ms=300')).then(() => this.after('Finished'))">Go</button>`)
	a.Click("btn-go").Has("Finished")
	if err := cmd.Wait(); err != nil || len(p.profiles()) > 0 {
		t.Errorf("the server ended with %v and left %v", err, p.profiles())
	}
}

func TestSessionlessClientsNameTheirPagesAndCanConfirm(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url, _ := p.serveHTTP("--confirm", "submit")
	person := &approver{accepts: true}
	connect := func(name string) *harness.Agent {
		return harness.ConnectAs(t, site, httpClient(t, url, map[string]string{"Agentweb-Client": name}, client.WithElicitationHandler(person)), protocol.LATEST_PROTOCOL_VERSION)
	}
	connect("ada").Open(payForm)
	connect("bob").Do("list_pages").Has(`count="0"`)
	connect("ada").Do("batch", "steps", []any{step("click", "eid", "btn-help"), step("click", "eid", "btn-pay")})
	contains(t, person.decide(false), "Payment")
	site.Expect("help", "paid")
}

// The other scenarios call tools, prompts and resources that only the suite's own sample server has.
func TestTheConformanceScenariosThatApply(t *testing.T) {
	harness.NeedNewNode(t)
	p := newProgram(t)
	url, _ := p.serveHTTP()
	for _, scenario := range []string{"server-initialize", "ping", "logging-set-level", "tools-list", "server-sse-polling", "server-sse-multiple-streams", "dns-rebinding-protection"} {
		cmd := exec.Command("node", filepath.Join(harness.Root(), "test", "conformance.mjs"), "server", "--url", url, "--scenario", scenario)
		cmd.Dir = p.temp
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), " 0 failed") {
			t.Errorf("%s: %v\n%s", scenario, err, output)
		}
	}
}
