package input

import (
	"context"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/wire"
)

// confirmGesture asks the person before input that would submit a form. With no document, it looks in all frames.
func (in Input) confirmGesture(ctx context.Context, d *tab.Document, gesture wire.Gesture) error {
	if !in.tab.Confirms("submit") {
		return nil
	}
	documents := []*tab.Document{d}
	if d == nil {
		if err := in.tab.Refresh(ctx); err != nil {
			return err
		}
		documents = in.tab.Documents()
	}
	for _, d := range documents {
		own := gesture
		if at := gesture.Point; at != nil {
			unit, err := d.PageBox(ctx, wire.Box{Width: 1, Height: 1})
			if err != nil {
				return err
			}
			own.Point = &wire.Point{X: (at.X - unit.X) / unit.Width, Y: (at.Y - unit.Y) / unit.Height}
		}
		form, err := extractor.SubmittedBy(ctx, d, own)
		if err != nil {
			return err
		}
		if form != "" {
			return d.ApproveSubmission(ctx, form)
		}
	}
	return nil
}

// confirmPress is confirmGesture for a press on an element, where an offset may reach a button inside it.
func (in Input) confirmPress(ctx context.Context, e tab.Element, offset *wire.Point) error {
	if offset == nil || !in.tab.Confirms("submit") {
		return in.confirmGesture(ctx, e.Document, wire.Gesture{ID: e.Local})
	}
	at, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point", Offset: offset})
	if err != nil {
		return err
	}
	return in.confirmPoint(ctx, at)
}

func (in Input) confirmPoint(ctx context.Context, at driver.Point) error {
	return in.confirmGesture(ctx, nil, wire.Gesture{Point: new(wire.Point(at))})
}
