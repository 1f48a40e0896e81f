package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/internal/reply"
)

type highlightArgs struct {
	onPage
	EID     string `json:"eid" required:"true"`
	Caption string `json:"caption"`
	Seconds int    `json:"seconds" default:"30" range:"0 3600"`
}

type pickArgs struct {
	onPage
	Message   string `json:"message" default:"Click the element you mean."`
	TimeoutMs int    `json:"timeout_ms" default:"50000" range:"1 1800000"`
}

type handOverArgs struct {
	acting
	Message   string `json:"message" required:"true"`
	TimeoutMs int    `json:"timeout_ms" default:"50000" range:"1 1800000"`
}

func init() {
	declare(about{name: "live_view", help: "A URL where the person watches the browser and can take over.", extra: true},
		func(ctx context.Context, c *call, _ struct{}) (*reply.Node, error) {
			return c.session.Trees().Live.Result(ctx)
		})
	declareReader(about{name: "highlight", help: "Outline an element for the person.", extra: true},
		func(ctx context.Context, page bridge.Trees, a highlightArgs) (*reply.Node, error) {
			return page.Person.Highlight(ctx, a.EID, a.Caption, seconds(a.Seconds))
		})
	declareReader(about{name: "pick_element", help: "Let the person click the element they mean.", extra: true},
		func(ctx context.Context, page bridge.Trees, a pickArgs) (*reply.Node, error) {
			return page.Person.PickElement(ctx, a.Message, milliseconds(a.TimeoutMs))
		})
	declareAction(
		about{
			name:   "hand_over",
			help:   "Wait while the person signs in, enters a code or answers a CAPTCHA.",
			effect: moves,
			extra:  true,
		},
		func(ctx context.Context, do bridge.Action, a handOverArgs) error {
			return do.Person.HandOver(ctx, a.Message, milliseconds(a.TimeoutMs))
		},
	)
}
