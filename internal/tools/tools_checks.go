package tools

import (
	"context"
	"time"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

// awaiting is embedded in the arguments of tools that wait for something on the page.
type awaiting struct {
	Text     string `json:"text"`
	TextGone string `json:"text_gone"`
	URL      string `json:"url" help:"Substring"`
	EID      string `json:"eid"`
	State    string `json:"state" enum:"visible hidden attached detached enabled"`
}

func (a awaiting) condition() request.Condition {
	return request.Condition{Text: a.Text, TextGone: a.TextGone, URL: a.URL, EID: a.EID, State: a.State}
}

type waitArgs struct {
	awaiting
	acting
	Load      string `json:"load" enum:"load idle"`
	Ms        int    `json:"ms" range:"0 120000"`
	TimeoutMs int    `json:"timeout_ms" default:"15000" range:"0 120000"`
}

type evaluateArgs struct {
	onPage
	Script string `json:"script" required:"true" help:"An expression, or a function that gets eid's element"`
	EID    string `json:"eid"`
}

type consoleArgs struct {
	onPage
	Level   string `json:"level" enum:"debug info warning error" help:"This and above"`
	Pattern string `json:"pattern" help:"Regex"`
	Limit   int    `json:"limit" default:"30" range:"1 1000"`
}

func milliseconds(ms int) time.Duration { return time.Duration(ms) * time.Millisecond }

func init() {
	declareAction(
		about{
			name: "wait",
			help: "Wait for slow work until all given conditions hold.",
		},
		func(ctx context.Context, do bridge.Action, a waitArgs) error {
			until := a.condition()
			until.Load = a.Load
			return do.Jobs.Wait(ctx, until, milliseconds(a.Ms), milliseconds(a.TimeoutMs))
		},
	)
	declareReader(about{name: "evaluate", help: "Run JavaScript in the page and return its value.", effect: changes},
		func(ctx context.Context, page bridge.Trees, a evaluateArgs) (*reply.Node, error) {
			return page.Scripts.Evaluate(ctx, a.Script, a.EID)
		})
	declareReader(about{name: "console", help: "The page's console messages and errors."},
		func(ctx context.Context, page bridge.Trees, a consoleArgs) (*reply.Node, error) {
			return page.Diagnostics.Console(ctx, a.Level, a.Pattern, a.Limit)
		})
	declareReader(
		about{
			name:  "diagnose",
			help:  "Size, frames, blockers, failures, timings and Web Vitals, with advice.",
			extra: true,
		},
		func(ctx context.Context, page bridge.Trees, _ onPage) (*reply.Node, error) {
			return page.Diagnostics.Diagnose(ctx)
		},
	)
}
