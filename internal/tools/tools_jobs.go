package tools

import (
	"context"
	"time"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

type monitorArgs struct {
	awaiting
	onPage
	Action     string   `json:"action" required:"true" enum:"start status await stop"`
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Percent    *float64 `json:"percent" range:"0 100" help:"of eid, or of the first progress found"`
	Label      string   `json:"label"`
	MaxSeconds int      `json:"max_seconds" default:"3600" range:"1 86400"`
	TimeoutMs  int      `json:"timeout_ms" default:"50000" range:"1 600000" help:"of await"`
}

type timerArgs struct {
	Action  string `json:"action" required:"true" enum:"start status stop"`
	ID      string `json:"id"`
	Seconds int    `json:"seconds" range:"1 86400"`
	Repeat  bool   `json:"repeat"`
	Label   string `json:"label"`
}

func seconds(count int) time.Duration { return time.Duration(count) * time.Second }

func init() {
	declareReader(
		about{name: "find_progress", help: "Progress bars, percentages, spinners and busy regions.", extra: true},
		func(ctx context.Context, page bridge.Trees, _ onPage) (*reply.Node, error) {
			return page.Jobs.FindProgress(ctx)
		},
	)
	declare(
		about{
			name:  "monitor",
			help:  "Watch in the background, through reloads, until all given conditions hold. The next reply tells.",
			extra: true,
		},
		monitor,
	)
	declare(about{name: "timer", help: "A reminder that shows in the next reply.", extra: true},
		func(ctx context.Context, c *call, a timerArgs) (*reply.Node, error) {
			if a.Action != "start" {
				return c.session.Trees().Jobs.Report(ctx, "timer", a.ID, a.Action == "stop", 0)
			} else if a.Seconds == 0 {
				return nil, fault.Invalid("Give seconds.")
			}
			return c.session.Trees().Jobs.StartTimer(a.Label, seconds(a.Seconds), a.Repeat)
		})
}

func monitor(ctx context.Context, c *call, a monitorArgs) (*reply.Node, error) {
	switch a.Action {
	case "start":
		watch := request.Watch{Condition: a.condition(), Percent: a.Percent, Label: a.Label, Longest: seconds(a.MaxSeconds)}
		watch.Title = a.Title
		return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) { return page.Jobs.StartMonitor(ctx, watch) })
	case "await":
		return c.session.Trees().Jobs.Report(ctx, "monitor", a.ID, false, milliseconds(a.TimeoutMs))
	}
	return c.session.Trees().Jobs.Report(ctx, "monitor", a.ID, a.Action == "stop", 0)
}
