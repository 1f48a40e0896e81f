package tools

import (
	"context"
	"time"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
)

// holding is embedded in the arguments of tools that can hold modifier keys.
type holding struct {
	Modifiers []string `json:"modifiers" enum:"Control Shift Alt Meta"`
}

type targetArgs struct {
	acting
	EID string `json:"eid" required:"true"`
}

type clickArgs struct {
	holding
	acting
	EID    string   `json:"eid"`
	X      *float64 `json:"x"`
	Y      *float64 `json:"y"`
	Button string   `json:"button" enum:"left right middle" default:"left"`
	Count  int      `json:"count" default:"1" range:"1 3"`
}

type scrollArgs struct {
	acting
	Direction string  `json:"direction" required:"true" enum:"up down left right"`
	Amount    float64 `json:"amount" default:"500" range:"1 10000000" help:"Pixels"`
	EID       string  `json:"eid" help:"A container"`
}

type dragArgs struct {
	holding
	acting
	EID      string   `json:"eid"`
	ToEID    string   `json:"to_eid"`
	SourceX  *float64 `json:"source_x"`
	SourceY  *float64 `json:"source_y"`
	TargetX  *float64 `json:"target_x"`
	TargetY  *float64 `json:"target_y"`
	Position string   `json:"position" enum:"before after on"`
	HoldMs   int      `json:"hold_ms" range:"0 10000"`
}

type wheelArgs struct {
	holding
	acting
	X      *float64 `json:"x"`
	Y      *float64 `json:"y"`
	DeltaY float64  `json:"deltaY" required:"true"`
	DeltaX float64  `json:"deltaX"`
	EID    string   `json:"eid"`
}

func init() {
	declareAction(
		about{
			name:   "click",
			help:   "Click an element, or the point x,y (from the element's corner if eid is given).",
			effect: changes,
		},
		func(ctx context.Context, do bridge.Action, a clickArgs) error {
			return do.Input.Click(
				ctx,
				request.Spot{EID: a.EID, X: a.X, Y: a.Y},
				request.Click{Button: a.Button, Count: a.Count, Modifiers: a.Modifiers},
			)
		},
	)
	declareAction(about{name: "hover", help: "Move the pointer onto an element.", effect: moves},
		func(ctx context.Context, do bridge.Action, a targetArgs) error { return do.Input.Hover(ctx, a.EID) })
	declareAction(about{name: "scroll", help: "Scroll, and show what came into view.", effect: moves},
		func(ctx context.Context, do bridge.Action, a scrollArgs) error {
			return do.Input.Scroll(ctx, a.EID, a.Direction, a.Amount)
		})
	declareAction(about{name: "scroll_to", help: "Scroll an element into view.", effect: moves},
		func(ctx context.Context, do bridge.Action, a targetArgs) error { return do.Input.ScrollTo(ctx, a.EID) })
	declareAction(
		about{
			name:   "drag",
			help:   "Drag eid onto to_eid, or from source to target (from eid's corner if given).",
			effect: changes,
		},
		drag,
	)
	declareAction(
		about{
			name:   "wheel",
			help:   "Turn the mouse wheel over eid, or at x,y (from its corner if given).",
			effect: moves,
		},
		func(ctx context.Context, do bridge.Action, a wheelArgs) error {
			return do.Input.Wheel(ctx, request.Spot{EID: a.EID, X: a.X, Y: a.Y}, a.DeltaX, a.DeltaY, a.Modifiers)
		},
	)
}

func drag(ctx context.Context, do bridge.Action, a dragArgs) error {
	if (a.EID == "" && (a.SourceX == nil || a.SourceY == nil)) ||
		(a.ToEID == "" && (a.TargetX == nil || a.TargetY == nil)) {
		return fault.Invalid(
			"Give eid or source_x and source_y for the start, and to_eid or target_x and target_y for the end.",
		)
	}
	to := request.Spot{EID: a.ToEID, X: a.TargetX, Y: a.TargetY}
	if a.ToEID == "" {
		to.EID = a.EID
	}
	how := request.Dragging{
		Position:  a.Position,
		Hold:      time.Duration(a.HoldMs) * time.Millisecond,
		Modifiers: a.Modifiers,
	}
	return do.Input.Drag(ctx, request.Spot{EID: a.EID, X: a.SourceX, Y: a.SourceY}, to, how)
}
