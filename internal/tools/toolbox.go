// Package tools is the one table of tools, and what runs them: checking arguments, guards, batches and recordings.
// A tool is declared once, by name, argument struct and handler. Its schema, its coercion, its use in batch and its
// reference page all derive from that. The package knows no protocol, so MCP is only one of its callers.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"agentweb/bridge"
	"agentweb/internal/calls"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/params"
	"agentweb/internal/tools/internal/trace"
)

// Toolbox offers the tools of one engine, as far as its settings permit them.
type Toolbox struct {
	engine   *bridge.Engine
	settings bridge.Settings
	version  string
}

// New checks the settings that name tools.
func New(engine *bridge.Engine, version string) (*Toolbox, error) {
	s := engine.Settings()
	err := errors.Join(checkToolNames("tools", s.Tools, "all"), checkToolNames("deny-tools", s.DenyTools))
	if err != nil {
		return nil, err
	}
	return &Toolbox{engine: engine, settings: s, version: version}, nil
}

// Declaration is what a caller is told of a tool.
type Declaration struct {
	Name, Help string
	// Schema is the JSON Schema of its arguments.
	Schema                json.RawMessage
	ReadOnly, Destructive bool
}

// Listed returns the tools that are offered directly. The rest are reached through more.
func (s *Toolbox) Listed() (listed []Declaration) {
	for _, t := range sortedTools() {
		if s.lists(t) {
			schema, _ := json.Marshal(params.SchemaOf(t.args)) // a Schema always encodes
			listed = append(listed, Declaration{t.name, t.help, schema, t.effect == reads, t.effect == changes})
		}
	}
	return listed
}

// Knows reports whether a name is that of a tool, listed or not, or plainly stands for one.
func (s *Toolbox) Knows(name string) bool { return meantTool(name) != "" }

// Client is one agent's use of the tools.
type Client struct {
	// Roots returns the folders that the agent's own program has opened. It may be nil.
	Roots func(context.Context) []string

	toolbox  *Toolbox
	sessions *sessions
	// tiedTo is set for a client from TiedTo, and tied holds those clients by session.
	tiedTo    *bridge.Session
	tied      sync.Map
	queue     calls.Queue
	recording atomic.Pointer[recording]
	// trace is nil unless the settings ask for one.
	trace *trace.Writer
}

// NewClient returns a client with a session of its own. An isolated one shares nothing with any other.
func (s *Toolbox) NewClient(isolated bool) *Client {
	c := &Client{toolbox: s, sessions: newSessions(s.engine.NewSession(isolated))}
	if s.settings.SaveTrace {
		c.trace = trace.NewWriter(func() (string, error) {
			return c.sessions.first.NewFile(time.Now().Format("trace-20060102-150405.html"))
		})
	}
	return c
}

// newCall starts in the session that the client is tied to, or else in the one last used.
func (c *Client) newCall() *call {
	return &call{Client: c, session: cmp.Or(c.tiedTo, c.sessions.lastUsed())}
}

// Exit writes the client's replies. Its sessions share their secrets and files.
func (c *Client) Exit() reply.Exit { return c.sessions.first.Exit() }

// HasPage reports whether the client would lose a page by leaving.
func (c *Client) HasPage() bool {
	return slices.ContainsFunc(c.sessions.list(), (*bridge.Session).HasPage)
}

// OnFired sets the function that hears at once when a monitor or a timer fires. It is called before any tool.
func (c *Client) OnFired(notify func(xml string)) {
	c.sessions.notify = notify
	c.sessions.first.OnFired(notify)
}

// AskInLiveView puts a question to a person who is watching, and fails if nobody is.
func (c *Client) AskInLiveView(ctx context.Context, question string) (bool, error) {
	return c.newCall().session.AskInLiveView(ctx, question)
}

// Close ends the client's sessions.
func (c *Client) Close() {
	for _, session := range slices.Backward(c.sessions.list()) {
		session.Close()
	}
}

func (c *Client) roots(ctx context.Context) []string {
	if folder, given := folderOf(ctx); given {
		return append([]string{folder.Path}, folder.Roots...)
	}
	if c.Roots == nil {
		return nil
	}
	return c.Roots(ctx)
}
