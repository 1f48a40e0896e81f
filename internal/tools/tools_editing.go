package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
)

type editArgs struct {
	acting
	EID string `json:"eid" required:"true"`
	Old string `json:"old" required:"true" holds:"typed"`
	New string `json:"new" required:"true" holds:"typed"`
}

type focusArgs struct {
	acting
	EID   string `json:"eid" required:"true"`
	Caret string `json:"caret" enum:"start end"`
}

type selectTextArgs struct {
	acting
	EID  string `json:"eid"`
	Text string `json:"text" help:"a phrase"`
}

type clipboardArgs struct {
	acting
	Action string  `json:"action" required:"true" enum:"copy paste read"`
	EID    string  `json:"eid"`
	Text   *string `json:"text" holds:"typed" help:"to paste"`
}

type mouseArgs struct {
	acting
	Action string   `json:"action" required:"true" enum:"move down up"`
	X      *float64 `json:"x"`
	Y      *float64 `json:"y"`
	EID    string   `json:"eid"`
	Button string   `json:"button" enum:"left right middle" default:"left"`
}

func init() {
	declareAction(
		about{name: "edit", help: "Replace the one place in a field or editor that reads old.", effect: changes},
		func(ctx context.Context, do bridge.Action, a editArgs) error {
			return do.Input.Edit(ctx, a.EID, a.Old, a.New)
		},
	)
	declareAction(about{name: "focus", help: "Focus an element without clicking.", effect: moves, extra: true},
		func(ctx context.Context, do bridge.Action, a focusArgs) error {
			return do.Input.Focus(ctx, a.EID, a.Caret)
		})
	declareAction(about{name: "select_text", help: "Select an element's text, or a phrase.", effect: moves, extra: true},
		func(ctx context.Context, do bridge.Action, a selectTextArgs) error {
			return do.Input.SelectText(ctx, a.EID, a.Text)
		})
	declareAction(
		about{
			name:   "clipboard",
			help:   "Copy eid or the selection, paste, or read what the page copied.",
			effect: changes,
			extra:  true,
		},
		func(ctx context.Context, do bridge.Action, a clipboardArgs) error {
			switch a.Action {
			case "copy":
				return do.Input.Copy(ctx, a.EID)
			case "paste":
				return do.Input.Paste(ctx, a.EID, a.Text)
			}
			return do.Input.ReadClipboard(ctx)
		},
	)
	declareAction(about{name: "mouse", help: "Raw mouse input, with no checks.", effect: changes, extra: true},
		func(ctx context.Context, do bridge.Action, a mouseArgs) error {
			return do.Input.Mouse(ctx, a.Action, request.Spot{EID: a.EID, X: a.X, Y: a.Y}, a.Button)
		})
}
