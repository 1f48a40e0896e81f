package harness

import (
	"context"
	"encoding/base64"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/settings"
	"agentweb/mcp"
)

// BrowserArgs keeps a browser's traffic on this machine.
const BrowserArgs = `--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"`

const callTimeout = 2 * time.Minute

// Agent is an MCP client of a server with cookies and pages of its own, and a site to visit.
type Agent struct {
	*Site
	Client   *client.Client
	Settings settings.Settings

	t testing.TB
	// input is the server's, if it runs in this process.
	input io.Writer
}

// Option changes the settings of a test's server.
type Option func(*settings.Settings)

// Settings returns those of an isolated, headless browser that writes only to temporary folders.
func Settings(t testing.TB, options ...Option) settings.Settings {
	s := usualSettings()
	s.OutputDir = t.TempDir()
	for _, option := range options {
		option(&s)
	}
	return s
}

// NewAgent starts a server in this process and connects to it over pipes. mcp-go has one stdio session
// for a whole process, so a test of capabilities or notifications must run the binary.
func NewAgent(t testing.TB, options ...Option) *Agent {
	t.Helper()
	s, site := Settings(t, options...), NewSite(t)
	server, err := mcp.NewServerOn(engineFor(t, s), "test")
	if err != nil {
		t.Fatal(err)
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- server.ServeStdio(ctx, serverIn, serverOut) }()
	t.Cleanup(func() {
		stop()
		_ = serverOut.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
		server.Close()
	})
	a := Connect(t, site, client.NewClient(transport.NewIO(clientIn, clientOut, io.NopCloser(strings.NewReader("")))))
	a.Settings, a.input = s, clientOut
	return a
}

// Connect makes an agent of a client that has not been started.
func Connect(t testing.TB, site *Site, c *client.Client) *Agent {
	t.Helper()
	return ConnectAs(t, site, c, "2025-11-25")
}

// ConnectAs is Connect for a chosen revision of the protocol.
func ConnectAs(t testing.TB, site *Site, c *client.Client, revision string) *Agent {
	t.Helper()
	if err := c.Start(context.Background()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	request := protocol.InitializeRequest{}
	request.Params.ProtocolVersion, request.Params.ClientInfo = revision, protocol.Implementation{
		Name:    "test",
		Version: "1",
	}
	if _, err := c.Initialize(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	return &Agent{Site: site, Client: c, t: t}
}

// Args turns names and values, given in turn, into a tool's arguments.
func Args(pairs ...any) map[string]any {
	args := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		args[pairs[i].(string)] = pairs[i+1]
	}
	return args
}

// Step is one step of a batch.
func Step(tool string, pairs ...any) map[string]any {
	return Args("tool", tool, "args", Args(pairs...))
}

// Call runs a tool. Whatever its outcome, the reply must be well-formed.
func (a *Agent) Call(tool string, pairs ...any) Reply {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	request := protocol.CallToolRequest{}
	request.Params.Name, request.Params.Arguments = tool, Args(pairs...)
	result, err := a.Client.CallTool(ctx, request)
	if err != nil {
		a.t.Fatalf("%s: %v", tool, err)
	}
	a.t.Logf("%s %.300v", tool, request.Params.Arguments)
	return a.replyOf(tool, result)
}

func (a *Agent) replyOf(tool string, result *protocol.CallToolResult) Reply {
	a.t.Helper()
	reply := Reply{Failed: result.IsError, t: a.t}
	for _, content := range result.Content {
		switch content := content.(type) {
		case protocol.TextContent:
			reply.Text += content.Text
		case protocol.ImageContent:
			data, _ := base64.StdEncoding.DecodeString(content.Data)
			reply.Images = append(reply.Images, data)
		}
	}
	a.t.Logf("%.3000s", reply.Text)
	if err := WellFormed(reply.Text); err != nil {
		a.t.Fatalf("the reply of %s is not well-formed: %v", tool, err)
	}
	return reply
}

// Do runs a tool that must succeed.
func (a *Agent) Do(tool string, pairs ...any) Reply {
	a.t.Helper()
	reply := a.Call(tool, pairs...)
	if reply.Failed {
		a.t.Fatalf("%s failed: %s", tool, reply.Text)
	}
	return reply
}

// Refused runs a tool that must fail with a code.
func (a *Agent) Refused(code, tool string, pairs ...any) Reply {
	a.t.Helper()
	reply := a.Call(tool, pairs...)
	if reply.Code() != code {
		a.t.Fatalf("%s answered %.300s, want the error %s", tool, reply.Text, code)
	}
	return reply
}

// More runs a tool through more, and it must succeed.
func (a *Agent) More(tool string, pairs ...any) Reply {
	a.t.Helper()
	return a.Do("more", "tool", tool, "args", Args(pairs...))
}

// MoreRefused runs a tool through more, and it must fail with a code.
func (a *Agent) MoreRefused(code, tool string, pairs ...any) Reply {
	a.t.Helper()
	return a.Refused(code, "more", "tool", tool, "args", Args(pairs...))
}

// Visit navigates to a path of the site.
func (a *Agent) Visit(path string) Reply {
	a.t.Helper()
	return a.Do("navigate", "url", a.URL+path)
}

// Open navigates to a new page with this HTML. See Site.Page.
func (a *Agent) Open(html string) Reply {
	a.t.Helper()
	return a.Do("navigate", "url", a.Page(html))
}

// Click clicks an element.
func (a *Agent) Click(eid string) Reply {
	a.t.Helper()
	return a.Do("click", "eid", eid)
}

// Type types into a field.
func (a *Agent) Type(eid, text string, pairs ...any) Reply {
	a.t.Helper()
	return a.Do("type", append(pairs, "eid", eid, "text", text)...)
}

// Eval runs a script in the page.
func (a *Agent) Eval(script string) Reply {
	a.t.Helper()
	return a.Do("evaluate", "script", script)
}
