package tools

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"agentweb/bridge"
	"agentweb/internal/calls"
	"agentweb/internal/fault"
	"agentweb/internal/nearest"
	"agentweb/internal/panics"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/params"
)

// maxReply is in estimated tokens, which run high. It is the net under each tool's own paging.
const maxReply = 7800

// prepared is a call whose tool is permitted and whose arguments are valid.
type prepared struct {
	*tool
	sent map[string]any
	// bound is the tool's argument struct.
	bound any
	work  runner
}

// prepare checks a call without running it. Every call comes through here: direct, in a batch, through more or from a file.
func (s *Toolbox) prepare(name string, sent map[string]any) (prepared, error) {
	t := table[strings.ToLower(strings.TrimSpace(name))]
	if t == nil {
		return prepared{}, noSuchTool(name)
	}
	if err := s.permits(t); err != nil {
		return prepared{}, err
	}
	var inner moreArgs
	if t.name == "more" && params.Bind(sent, &inner) == nil && inner.Tool != "" {
		return s.prepare(inner.Tool, inner.Args)
	}
	bound, work, err := t.bind(sent)
	if err != nil && t.extra {
		err = fault.Invalid("%s %s takes: %s", fault.From(err).Message, t.name, t.signature())
	}
	return prepared{t, sent, bound, work}, err
}

func (s *Toolbox) permits(t *tool) error {
	if t.offUnless != nil {
		if flag, set := t.offUnless(s.settings); !set {
			return fault.New(fault.Blocked, "%s is off. The server can be started with %s.", t.name, flag)
		}
	}
	switch {
	case slices.Contains(s.settings.DenyTools, t.name):
		return fault.New(fault.Blocked, "This server was started with %s denied.", t.name)
	case s.settings.ReadOnly && t.effect == changes && !t.gateway:
		return fault.New(
			fault.Blocked,
			"This server is read-only, and %s can change things. Navigating and reading work.",
			t.name,
		)
	}
	return nil
}

func (s *Toolbox) lists(t *tool) bool {
	return s.permits(t) == nil &&
		(!t.extra || slices.Contains(s.settings.Tools, t.name) || slices.Contains(s.settings.Tools, "all"))
}

// checkToolNames refuses a misspelt name, which in deny-tools would silently deny nothing.
func checkToolNames(setting string, names []string, also ...string) error {
	for _, name := range names {
		if table[name] == nil && !slices.Contains(also, name) {
			return fmt.Errorf(
				"%s names %q, which is no tool. The nearest is %q",
				setting,
				name,
				nearest.To(name, toolNames()),
			)
		}
	}
	return nil
}

// Enqueue gives a call its place in the order before it runs, for a caller that runs calls side by side.
// The place goes into the context for Call, which leaves it.
func (c *Client) Enqueue() *calls.Place { return c.queue.Enter() }

// Call runs one tool. The reply, which is the error if it failed, is to be written through Exit.
func (c *Client) Call(ctx context.Context, name string, sent map[string]any) (answer *reply.Node, failed bool) {
	started := time.Now()
	place := calls.PlaceOf(ctx)
	if place == nil {
		place = c.Enqueue()
		ctx = place.In(ctx)
	}
	defer place.Leave()
	if folder, given := folderOf(ctx); given {
		defer c.sessions.first.AllowWriting(folder.Path)()
	}
	step, err := c.prepare(ctx, name, sent)
	if err == nil {
		if _, onPage := step.bound.(pageArgs); !onPage && step.effect == reads {
			// It may wait long, and decides nothing about the calls behind it.
			place.Leave()
		}
		// An earlier call may be about to change the session last used.
		if err = place.AwaitChoices(ctx); err == nil {
			answer, err = c.newCall().runDirectly(ctx, step)
		} else {
			err = fault.Canceled()
		}
	} else {
		c.traceRefusal(name, err)
	}
	code, budget := "ok", c.toolbox.settings.MaxTokens
	if err != nil {
		problem := fault.From(err)
		answer, code = problem.Reply(), problem.Code
	} else if step.sent["max_tokens"] == nil && budget > 0 && !step.gateway {
		answer.Within(max(maxReply, budget*2))
	}
	if news := c.newCall().session.Trees().Jobs.TakeNews(); len(news) > 0 {
		// The news must not go to a file with a reply that is too long.
		answer = c.Exit().Finish(answer).Add(reply.Element("observations").Add(news...))
	}
	// Arguments are never logged, since any of them may be a secret.
	slog.Debug("call", "tool", name, "outcome", code, "took", time.Since(started))
	return answer, err != nil
}

func (c *call) isBrief(ctx context.Context) bool { return calls.IsBrief(ctx, c.toolbox.settings.Brief) }

// runDirectly runs a call whose answer goes to the agent.
func (c *call) runDirectly(ctx context.Context, step prepared) (*reply.Node, error) {
	answer, err := c.run(ctx, step)
	how, acts := step.bound.(actionArgs)
	if err == nil && acts && step.effect == changes && !step.gateway && how.response() != bridge.None && c.isBrief(ctx) {
		c.followNewTab(ctx, answer)
	}
	return answer, err
}

// run runs one call or step, and passes it on to the live view, the recording and the trace.
func (c *call) run(ctx context.Context, step prepared) (*reply.Node, error) {
	recording, view := c.recording.Load(), c.session.Trees().Live
	number := view.Begin(step.name, c.details(step, anyMayBeSecret))
	if recording == nil && c.trace == nil && !view.IsWatched() {
		answer, err := c.runGuarded(ctx, step)
		c.showOutcome(number, outcome{step: step, answer: answer, err: err}, "")
		return answer, err
	}
	ctx, trail := bridge.WithTrail(ctx)
	started := time.Now()
	answer, err := c.runGuarded(ctx, step)
	c.showOutcome(number, outcome{step: step, answer: answer, err: err}, c.details(step, trail.MayBeSecret))
	if recording != nil && err == nil {
		recording.addCall(step, trail)
	}
	if c.trace != nil {
		// It is written twice, and what it saves must be saved once.
		answer = c.Exit().Finish(answer)
		c.traceCall(ctx, outcome{step: step, answer: answer, err: err, took: time.Since(started)}, trail)
	}
	return answer, err
}

func (c *call) runGuarded(ctx context.Context, step prepared) (answer *reply.Node, err error) {
	c.yields = step.yieldsToPerson()
	defer func() { c.yields = false }()
	if err := c.checkControl(); err != nil {
		return nil, err
	}
	if panicked := panics.Catch(step.name, func() { answer, err = step.work(ctx, c) }); panicked != nil {
		return nil, panicked
	}
	return answer, err
}
