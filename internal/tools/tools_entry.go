package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

type typeArgs struct {
	acting
	EID    string `json:"eid" help:"Default: the focus"`
	Text   string `json:"text" required:"true" holds:"typed"`
	Clear  bool   `json:"clear" help:"Replace the value; the default appends"`
	At     string `json:"at" enum:"end start caret"`
	Submit bool   `json:"submit" help:"Then press Enter"`
	Slowly bool   `json:"slowly"`
}

type pressArgs struct {
	holding
	acting
	Key string `json:"key" required:"true" help:"Such as Enter, a or Shift+Tab"`
}

type selectArgs struct {
	acting
	EID    string   `json:"eid" required:"true"`
	Value  *string  `json:"value" help:"Value, text, or a path: A > B"`
	Values []string `json:"values"`
	Index  *int     `json:"index" range:"0 1000000" help:"From 0"`
}

type uploadArgs struct {
	acting
	EID   string   `json:"eid" required:"true"`
	Paths []string `json:"paths" required:"true"`
}

func init() {
	declareAction(
		about{name: "type", help: "Type text into a field. Dates are YYYY-MM-DD, ranges START/END.", effect: changes},
		func(ctx context.Context, do bridge.Action, a typeArgs) error {
			how := request.Typing{Clear: a.Clear, Submit: a.Submit, Slowly: a.Slowly, At: a.At}
			return do.Input.Type(ctx, a.EID, a.Text, how)
		},
	)
	declareAction(about{name: "press", help: "Press a key or chord.", effect: changes},
		func(ctx context.Context, do bridge.Action, a pressArgs) error {
			return do.Input.Press(ctx, a.Key, a.Modifiers)
		})
	declareAction(
		about{name: "select", help: "Choose options in a select, combobox, tree or menu.", effect: changes},
		choose,
	)
	declare(
		about{
			name:   "upload",
			help:   "Give files to a file input, the button that opens a chooser, or a drop zone.",
			effect: changes,
			acts:   true,
		},
		func(ctx context.Context, c *call, a uploadArgs) (*reply.Node, error) {
			return c.act(ctx, a, func(do bridge.Action) error { return do.Input.Upload(ctx, a.EID, a.Paths, c.roots(ctx)) })
		},
	)
}

func choose(ctx context.Context, do bridge.Action, a selectArgs) error {
	values := a.Values
	if a.Value != nil && (*a.Value != "" || (len(values) == 0 && a.Index == nil)) {
		values = append(values, *a.Value)
	}
	if (values == nil) == (a.Index == nil) && (len(values) > 0 || a.Index == nil) {
		return fault.Invalid("Give one of value, values and index.")
	}
	return do.Forms.Select(ctx, a.EID, values, a.Index)
}
