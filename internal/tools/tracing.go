package tools

import (
	"context"
	"log/slog"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/tools/internal/params"
	"agentweb/internal/tools/internal/trace"
)

func (c *call) traceCall(ctx context.Context, o outcome, trail *bridge.Trail) {
	entry := trace.Entry{Tool: o.step.name, Failed: o.err != nil, InBatch: c.deferred, Took: o.took}
	// A gateway's steps have entries of their own, where it is known which of them hold secrets.
	if !o.step.gateway {
		entry.Args = c.shownArgs(o.step, trail.MayBeSecret)
	}
	for _, image := range o.shown().Images() {
		entry.Pictures = append(entry.Pictures, image.Data)
	}
	if o.step.acts {
		entry.Pictures = append(entry.Pictures, c.session.Glimpse(ctx))
	}
	c.addToTrace(entry, o.shown())
}

// traceRefusal leaves out arguments that could not be read, since any of them may be a secret.
func (c *Client) traceRefusal(name string, cause error) {
	if c.trace != nil {
		c.addToTrace(trace.Entry{Tool: c.Exit().Text(reply.Cut(name, 80)), Failed: true}, fault.From(cause).Reply())
	}
}

func (c *Client) addToTrace(entry trace.Entry, answer *reply.Node) {
	entry.Reply = c.Exit().XML(answer)
	if err := c.trace.Add(entry); err != nil {
		slog.Warn("the trace was not written", "cause", err)
	}
}

// shownArgs writes a step's arguments as JSON, without its secrets.
func (c *Client) shownArgs(step prepared, mayBeSecret func(eid string) bool) string {
	return reply.CompactJSON(c.plainArgs(step, mayBeSecret))
}

func (c *Client) plainArgs(step prepared, mayBeSecret func(eid string) bool) map[string]any {
	return params.Plain(step.bound, func(p params.Param, eid, text string) string {
		if p.Holds == "secret" || (p.Holds == "typed" && mayBeSecret(eid)) {
			return secrets.Mask
		}
		return c.sessions.first.MaskText(text)
	})
}
