// Package scripts runs code that is not ours in a page: an agent's script, its toolkits, and the page's own tools.
package scripts

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	scriptTimeout   = 15 * time.Second
	maxScript       = 1 << 20
	maxScriptTokens = 4000
)

// Runner is for what answers with a value, and with no state.
type Runner struct {
	tab      *tab.Tab
	toolkits *Toolkits
}

// NewRunner returns the runner of a tab.
func NewRunner(t *tab.Tab, toolkits *Toolkits) Runner { return Runner{t, toolkits} }

// Caller is for what runs within an action.
type Caller struct {
	runner Runner
	action *tab.Action
	tab    *tab.Tab
}

// NewCaller returns the caller of an action.
func NewCaller(a *tab.Action, toolkits *Toolkits) Caller {
	return Caller{NewRunner(a.Tab, toolkits), a, a.Tab}
}

// Evaluate runs a script in the page's own world. A function is called with the element, in that element's frame.
func (r Runner) Evaluate(ctx context.Context, script, eid string) (*reply.Node, error) {
	if strings.TrimSpace(script) == "" || len(script) > maxScript {
		return nil, fault.Invalid("Give a script of up to 1 MB, such as document.title or el => el.value.")
	}
	if err := r.tab.Confirm(ctx, "script", "run this script: "+script); err != nil {
		return nil, err
	}
	e, err := r.tab.ElementOrPage(ctx, eid)
	if err != nil {
		return nil, err
	}
	result, err := r.run(ctx, "evaluate", script, e)
	return r.withEffects(ctx, result, err)
}

// withEffects adds to a script's outcome what it sent, and fails if the person stopped any of that.
func (r Runner) withEffects(ctx context.Context, result *reply.Node, err error) (*reply.Node, error) {
	sent := r.tab.AwaitSent(ctx)
	if refusal := r.tab.TakeRefusal(); refusal != nil {
		return nil, refusal.With(sent...)
	}
	switch {
	case len(sent) == 0:
		return result, err
	case err != nil:
		return nil, r.tab.Explain(err).With(sent...)
	}
	return result.Add(reply.Element("observations").Add(sent...)), nil
}

// run bounds the time and the output of a script.
func (r Runner) run(ctx context.Context, kind, script string, e tab.Element) (*reply.Node, error) {
	node, err := e.Node(ctx, extractor.NodeByID)
	if err != nil {
		return nil, err
	}
	bounded, cancel := r.tab.WithTimeout(ctx, scriptTimeout)
	defer cancel()
	value, err := e.Document.World.Evaluate(bounded, script, node)
	if thrown, ok := errors.AsType[*driver.ScriptError](err); ok {
		cause, _, _ := strings.Cut(thrown.Message, "\n    at ")
		return nil, fault.Invalid("The script failed: %s", reply.Data(cause, 1000))
	}
	switch {
	case errors.Is(err, driver.ErrNoAnswer):
		return nil, r.stopScript(ctx)
	case errors.Is(err, driver.ErrDocumentGone):
		const navigated = "The script ran, and the page navigated before it gave a value. Take a snapshot."
		return reply.Result(kind).Say(reply.Plain(navigated)), nil
	case err != nil:
		return nil, err
	case len(value) == 0:
		return nil, fault.Invalid("The script ran, and its value is over the limit of %d million characters. "+
			"Return a part of it, or a count.", driver.MaxValue/1_000_000)
	}
	text := string(value)
	// A string is given as it is, which saves the escapes.
	_ = json.Unmarshal(value, &text)
	return reply.Result(kind).Excerpt(reply.Data(text, 0), maxScriptTokens, "value.txt").
		Carrying(reply.JSONValue(string(value))), nil
}

func (r Runner) stopScript(ctx context.Context) error {
	_ = r.tab.Probe(ctx, tab.ProbeTimeout) // Stuck gives its outcome
	if !r.tab.Stuck() {
		return fault.New(
			fault.Timeout,
			"The script's promise did not settle within %v. It may still be running.",
			scriptTimeout,
		)
	}
	r.tab.Interrupt(ctx)
	return fault.New(fault.Timeout, "The script ran for %v and was stopped.", scriptTimeout)
}
