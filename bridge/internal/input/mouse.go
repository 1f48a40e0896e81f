package input

import (
	"context"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/fault"
)

// pointer is where raw mouse input left the pointer, and the button that it holds.
type pointer struct {
	at   *driver.Point
	held string
}

// Mouse moves the pointer, or presses or releases a button, with no check of what is there.
// action is move, down or up.
func (in Input) Mouse(ctx context.Context, action string, spot Spot, button string) error {
	mouse := tab.Kept[pointer](in.tab)
	moves := spot != Spot{}
	switch {
	case action == "up" && mouse.held == "":
		return fault.Invalid("No button is down. Use action=down first.")
	case action == "down" && mouse.held != "":
		return fault.Invalid("The %s button is down already. Use action=up first.", mouse.held)
	case moves || action == "move" || mouse.at == nil:
		at, err := in.locate(ctx, spot)
		if err != nil {
			return err
		}
		mouse.at = &at
	default:
		if err := in.action.Begin(ctx); err != nil {
			return err
		}
	}
	at := *mouse.at
	if action == "down" {
		if err := in.confirmPoint(ctx, at); err != nil {
			return err
		}
	}
	in.action.ExpectEffects()
	in.action.AwaitsPaint = true
	if err := in.tab.Page().MoveMouse(ctx, at, mouse.held); err != nil || action == "move" {
		return err
	}
	if action == "up" {
		button, mouse.held = mouse.held, ""
	} else {
		mouse.held = button
	}
	return in.tab.Page().SetButton(ctx, at, button, action == "down")
}
