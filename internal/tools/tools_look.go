package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

type snapshotArgs struct {
	onPage
	Within    string `json:"within" help:"A region or an eid; a heading gives its section"`
	Diff      bool   `json:"diff" help:"Only what changed"`
	MaxTokens *int   `json:"max_tokens" range:"0 1000000" help:"0 lifts the budget"`
}

type findArgs struct {
	onPage
	Kind     string `json:"kind" enum:"button link textbox checkbox radio combobox heading image canvas alert row"`
	Label    string `json:"label" help:"Substring, any case"`
	Regex    string `json:"regex"`
	Region   string `json:"region" enum:"header nav main aside footer search form dialog alert"`
	Limit    int    `json:"limit" default:"10" range:"1 1000"`
	Offset   int    `json:"offset" range:"0 10000000"`
	Readable bool   `json:"include_readable" default:"true" help:"Match plain text too"`
	Deep     bool   `json:"deep" help:"Scroll through partial lists"`
}

type elementArgs struct {
	onPage
	EID string `json:"eid" required:"true"`
}

func init() {
	declareReader(about{name: "snapshot", help: "Show the page's state again."},
		func(ctx context.Context, page bridge.Trees, a snapshotArgs) (*reply.Node, error) {
			return page.State.Snapshot(ctx, request.Snapshot{Within: a.Within, Diff: a.Diff, MaxTokens: a.MaxTokens})
		})
	declareReader(about{name: "find", help: "Search the whole page, trimmed parts too, for controls, rows or text."},
		func(ctx context.Context, page bridge.Trees, a findArgs) (*reply.Node, error) {
			search := page.Content.Find
			if a.Deep {
				search = page.Content.FindDeep
			}
			return search(
				ctx,
				request.Find{
					Kind:     a.Kind,
					Label:    a.Label,
					Regex:    a.Regex,
					Region:   a.Region,
					Limit:    a.Limit,
					Offset:   a.Offset,
					Readable: a.Readable,
				},
			)
		})
	declareReader(about{name: "get_element", help: "An element's box, states, attributes and CSS selector."},
		func(ctx context.Context, page bridge.Trees, a elementArgs) (*reply.Node, error) {
			return page.Content.Describe(ctx, a.EID)
		})
}
