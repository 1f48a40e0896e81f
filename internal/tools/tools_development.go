package tools

import (
	"cmp"
	"context"

	"agentweb/bridge"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/params"
)

type stylesArgs struct {
	onPage
	EID        string           `json:"eid" required:"true"`
	Properties params.OneOrMore `json:"properties" help:"Default: all that the page sets"`
}

type auditArgs struct {
	onPage
	Rule  string `json:"rule" help:"Only this one"`
	Limit int    `json:"limit" default:"5" range:"1 500" help:"For each rule"`
}

type profileArgs struct {
	onPage
	Action string `json:"action" required:"true" enum:"start stop"`
}

type debuggerArgs struct {
	acting
	Action string `json:"action" required:"true" enum:"break clear resume step inspect"`
	At     string `json:"at" help:"file:line, or exceptions, uncaught or debugger"`
	Step   string `json:"step" enum:"over into out"`
	Value  string `json:"value" help:"To inspect, such as cart.items.0"`
}

func init() {
	declareReader(about{
		name: "styles", extra: true,
		help: "Why an element looks as it does: its box, the winning and losing rules by file and line, what hides it.",
	}, func(ctx context.Context, page bridge.Trees, a stylesArgs) (*reply.Node, error) {
		return page.Styles.Styles(ctx, a.EID, a.Properties)
	})
	declareReader(about{name: "audit", help: "Accessibility and layout faults, worst first.", extra: true},
		func(ctx context.Context, page bridge.Trees, a auditArgs) (*reply.Node, error) {
			return page.Audit.Audit(ctx, a.Rule, a.Limit)
		})
	declareReader(about{
		name: "profile", extra: true,
		help: "What took the time between start and stop: tasks, functions, layout shifts, the largest paint.",
	}, func(ctx context.Context, page bridge.Trees, a profileArgs) (*reply.Node, error) {
		if a.Action == "start" {
			return page.Profile.Start(ctx)
		}
		return page.Profile.Stop(ctx)
	})
	declare(about{
		name: "debugger", extra: true, effect: moves,
		help: "Stop the page at a line of its original source, or at exceptions, and read its variables.",
	}, debug)
}

func debug(ctx context.Context, c *call, a debuggerArgs) (*reply.Node, error) {
	if a.Action == "resume" || a.Action == "step" {
		step := ""
		if a.Action == "step" {
			step = cmp.Or(a.Step, "over")
		}
		return c.act(ctx, a, func(do bridge.Action) error { return do.Debugger.Resume(ctx, step) })
	}
	return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) {
		switch a.Action {
		case "break":
			return page.Debugger.Break(ctx, a.At)
		case "clear":
			return page.Debugger.Clear(ctx, a.At)
		}
		return page.Debugger.Inspect(ctx, a.At, a.Value)
	})
}
