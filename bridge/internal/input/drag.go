package input

import (
	"context"

	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/wire"
)

// Drag presses at one spot and releases at another.
func (in Input) Drag(ctx context.Context, from, to Spot, modifiers []string) error {
	held, err := parseModifiers(modifiers)
	if err != nil {
		return err
	}
	// Both ends are checked before anything is pressed.
	if _, err := in.dropPoint(ctx, from, to); err != nil {
		return err
	}
	if err := in.refuseIfDisabled(ctx, from.EID); err != nil {
		return err
	}
	start, err := in.locate(ctx, from)
	if err == nil {
		// A drag that ends where it began is a click.
		err = in.confirmPoint(ctx, start)
	}
	if err != nil {
		return err
	}
	in.action.ExpectEffects()
	in.action.AwaitsPaint = true
	return in.tab.Page().Drag(ctx, start, func() (driver.Point, error) { return in.dropPoint(ctx, from, to) }, held)
}

func (in Input) refuseIfDisabled(ctx context.Context, eid string) error {
	if eid == "" {
		return nil
	}
	e, err := in.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	return extractor.CheckUsable(ctx, e.Document, e.Target())
}

// dropPoint is like locate, but a point from the dragged element's corner may lie outside it.
func (in Input) dropPoint(ctx context.Context, from, to Spot) (driver.Point, error) {
	if to.EID == "" || to.EID != from.EID || to.X == nil || to.Y == nil {
		return in.locate(ctx, to)
	}
	e, err := in.action.Element(ctx, to.EID)
	if err != nil {
		return driver.Point{}, err
	}
	details, err := e.Details(ctx)
	if err != nil {
		return driver.Point{}, err
	}
	point, err := e.Document.PagePoint(ctx, wire.Point{X: details.Box.X + *to.X, Y: details.Box.Y + *to.Y})
	return driver.Point(point), err
}
