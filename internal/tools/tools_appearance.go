package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

type themeArgs struct {
	onPage
	Action string            `json:"action" enum:"read apply revert"`
	Mode   string            `json:"mode" enum:"dark light"`
	Colors map[string]string `json:"colors" help:"for background, text, link or a --variable"`
}

type contrastArgs struct {
	onPage
	Level string `json:"level" enum:"AA AAA" default:"AA"`
	Limit int    `json:"limit" default:"10" range:"1 100"`
}

func init() {
	declareReader(
		about{name: "theme", help: "Read the page's colours, or change them until reverted.", effect: moves, extra: true},
		func(ctx context.Context, page bridge.Trees, a themeArgs) (*reply.Node, error) {
			switch given := a.Mode != "" || len(a.Colors) > 0; {
			case a.Action != "" && given != (a.Action == "apply"):
				return nil, fault.Invalid("action=apply takes mode, colors or both, and the other actions neither.")
			case given || a.Action == "revert":
				return page.Appearance.Recolor(ctx, a.Mode, a.Colors)
			}
			return page.Appearance.Theme(ctx)
		},
	)
	declareReader(
		about{name: "audit_contrast", help: "The worst WCAG contrast failures, by pair of colours.", extra: true},
		func(ctx context.Context, page bridge.Trees, a contrastArgs) (*reply.Node, error) {
			return page.Appearance.AuditContrast(ctx, a.Level, a.Limit)
		},
	)
}
