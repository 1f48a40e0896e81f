package input

import (
	"cmp"
	"context"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

// maxAims is how often a click is aimed at an element that keeps moving out from under it.
const maxAims = 3

// Spot is an element, a point in the viewport, or a point from an element's top left corner.
type Spot struct {
	EID  string
	X, Y *float64
}

// Click says how to click.
type Click struct {
	Button    string
	Count     int
	Modifiers []string
}

func parseModifiers(names []string) (driver.Modifiers, error) {
	modifiers, err := driver.ParseModifiers(names)
	if err != nil {
		return 0, fault.InvalidBecause(err)
	}
	return modifiers, nil
}

// Click clicks an element after checking that nothing else would get the click, or clicks a point.
func (in Input) Click(ctx context.Context, spot Spot, click Click) error {
	modifiers, err := parseModifiers(click.Modifiers)
	if err != nil {
		return err
	}
	press := driver.Click{Button: cmp.Or(click.Button, "left"), Count: max(1, click.Count), Modifiers: modifiers}
	if spot.EID == "" {
		return in.clickPoint(ctx, spot, press)
	}
	offset, err := spot.offset()
	if err != nil {
		return err
	}
	e, err := in.action.Element(ctx, spot.EID)
	if err != nil {
		return err
	}
	return in.clickElement(ctx, e, offset, press)
}

func (in Input) clickPoint(ctx context.Context, spot Spot, press driver.Click) error {
	at, err := in.locate(ctx, spot)
	if err != nil {
		return err
	}
	if err := in.confirmPoint(ctx, at); err != nil {
		return err
	}
	in.action.ExpectEffects()
	return in.sendClick(ctx, at, press)
}

func (in Input) sendClick(ctx context.Context, at driver.Point, press driver.Click) error {
	// The browser makes a click of a tap only after the finger has been lifted.
	in.action.AwaitsPaint = in.action.AwaitsPaint || (in.tab.Page().HasTouch() && press.CanBeTap())
	return in.tab.Page().Click(ctx, at, press)
}

func (in Input) clickElement(ctx context.Context, e tab.Element, offset *wire.Point, press driver.Click) error {
	if err := in.confirmPress(ctx, e, offset); err != nil {
		return err
	}
	for aims := 1; ; aims++ {
		at, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "press", Offset: offset})
		if err != nil {
			return err
		}
		missed, err := in.action.Guarded(ctx, func() error { return in.sendClick(ctx, at, press) })
		if !missed || !fault.Is(err, fault.Covered) || aims == maxAims {
			return err
		}
	}
}

// ClickElement is a plain click on an element that has been found already.
func (in Input) ClickElement(ctx context.Context, e tab.Element) error {
	return in.clickElement(ctx, e, nil, driver.Click{Button: "left", Count: 1})
}

func (s Spot) offset() (*wire.Point, error) {
	if (s.X == nil) != (s.Y == nil) {
		return nil, fault.Invalid("Give both x and y, or neither.")
	}
	if s.X == nil {
		return nil, nil
	}
	return &wire.Point{X: *s.X, Y: *s.Y}, nil
}

// locate begins the action and returns a spot's point in the viewport.
func (in Input) locate(ctx context.Context, spot Spot) (driver.Point, error) {
	offset, err := spot.offset()
	if err != nil {
		return driver.Point{}, err
	}
	if spot.EID != "" {
		e, err := in.action.Element(ctx, spot.EID)
		if err != nil {
			return driver.Point{}, err
		}
		return in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point", Offset: offset})
	}
	if offset == nil {
		return driver.Point{}, fault.Invalid("Give an eid, or x and y.")
	}
	if err := in.action.Begin(ctx); err != nil {
		return driver.Point{}, err
	}
	view := in.tab.Main().Page
	if offset.X < 0 || offset.Y < 0 || offset.X >= float64(view.Width) || offset.Y >= float64(view.Height) {
		return driver.Point{}, fault.Invalid(
			"%v,%v is outside the %dx%d viewport. Scroll first, or give an eid.",
			offset.X,
			offset.Y,
			view.Width,
			view.Height,
		)
	}
	return driver.Point(*offset), nil
}

// Hover moves the pointer onto an element.
func (in Input) Hover(ctx context.Context, eid string) error {
	e, err := in.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	return in.hoverElement(ctx, e)
}

func (in Input) hoverElement(ctx context.Context, e tab.Element) error {
	at, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"})
	if err != nil {
		return err
	}
	in.action.ExpectEffects()
	in.action.AwaitsPaint = true
	return in.tab.Page().MoveMouse(ctx, at, "")
}
