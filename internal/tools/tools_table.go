package tools

import (
	"context"
	"time"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

type tableArgs struct {
	onPage
	EID       string `json:"eid" help:"Any row. Default: the largest table"`
	Format    string `json:"format" enum:"json csv" default:"json"`
	Limit     int    `json:"limit" default:"200" range:"1 100000"`
	Offset    int    `json:"offset" range:"0 10000000"`
	Path      string `json:"path" help:"Saves all rows"`
	All       bool   `json:"all" help:"Scroll through a partial one"`
	Next      string `json:"next" help:"eid of its pager's next button"`
	MaxRows   int    `json:"max_rows" default:"50000" range:"1 200000"`
	TimeoutMs int    `json:"timeout_ms" default:"50000" range:"100 1800000"`
}

func init() {
	declare(about{name: "get_table", help: "A table, grid, list or chart as data.", effect: moves}, getTable)
}

func getTable(ctx context.Context, c *call, a tableArgs) (*reply.Node, error) {
	if a.Next != "" && c.toolbox.permits(table["click"]) != nil {
		return nil, fault.New(fault.Blocked, "next clicks a button, and this server allows no click. Leave it out.")
	}
	what := request.Table{EID: a.EID, Format: a.Format, Path: a.Path, Offset: a.Offset, Limit: a.Limit}
	how := request.Gathering{Next: a.Next, MaxRows: a.MaxRows, Timeout: time.Duration(a.TimeoutMs) * time.Millisecond}
	return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) {
		if a.All || a.Next != "" {
			return page.Content.WholeTable(ctx, what, how)
		}
		return page.Content.Table(ctx, what)
	})
}
