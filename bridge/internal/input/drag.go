package input

import (
	"context"
	"math"
	"slices"
	"time"

	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

const (
	dragSteps       = 8
	maxHold         = 10 * time.Second
	routingPatience = 3 * time.Second
	// Libraries take a press for a drag once it has gone some pixels.
	liftDistance = 14
)

// Dragging says how to drag.
type Dragging struct {
	// Position is before, after or on. It needs an element for the target.
	Position string
	// Hold is how long to keep still after the press.
	Hold      time.Duration
	Modifiers []string
}

// grasp is how a drag begins.
type grasp struct {
	at        driver.Point
	hold      time.Duration
	modifiers driver.Modifiers
	byTouch   bool
}

// Drag presses at one spot and releases at another.
func (in Input) Drag(ctx context.Context, from, to Spot, how Dragging) error {
	modifiers, err := parseModifiers(how.Modifiers)
	if err != nil {
		return err
	}
	toElement := to.EID != "" && to.X == nil && to.Y == nil
	switch {
	case !slices.Contains([]string{"", "before", "after", "on"}, how.Position):
		return fault.Invalid("position is before, after or on.")
	case how.Position != "" && !toElement:
		return fault.Invalid("position needs to_eid, with no target_x and target_y.")
	case how.Hold < 0 || how.Hold > maxHold:
		return fault.Invalid("hold_ms is from 0 to %d.", maxHold.Milliseconds())
	}
	g := grasp{hold: how.Hold, modifiers: modifiers}
	if toElement {
		return in.dragToElement(ctx, from, to.EID, how.Position, g)
	}
	return in.dragToPoint(ctx, from, to, g)
}

func (in Input) dragToPoint(ctx context.Context, from, to Spot, g grasp) (err error) {
	// Both ends are checked before anything is pressed.
	if _, err := in.dropPoint(ctx, from, to); err != nil {
		return err
	}
	if err := in.refuseIfDisabled(ctx, from.EID); err != nil {
		return err
	}
	if g.at, err = in.locate(ctx, from); err != nil {
		return err
	}
	if err := in.reachIntoFrame(ctx, from.EID, g.at); err != nil {
		return err
	}
	return in.carry(ctx, g, func(drag *driver.Drag) error {
		end, err := in.dropPoint(ctx, from, to)
		if err != nil {
			return err
		}
		return drag.MoveTo(ctx, end, dragSteps)
	})
}

// reachIntoFrame moves the pointer to a point in a frame until it arrives there. Chrome routes input by what it last
// drew, which lags on a busy machine. A page may also keep the moves to itself, so the wait ends in no error.
func (in Input) reachIntoFrame(ctx context.Context, eid string, at driver.Point) error {
	if eid == "" || in.tab.Page().HasTouch() {
		return nil
	}
	e, err := in.action.Element(ctx, eid)
	if err != nil || e.Document == in.tab.Main() {
		return err
	}
	for deadline := time.Now().Add(routingPatience); time.Now().Before(deadline); {
		if err := in.tab.Page().MoveMouse(ctx, at, ""); err != nil {
			return err
		}
		if arrived, err := extractor.HasPointer(ctx, e.Document); arrived || err != nil {
			return err
		}
		if err := extractor.AwaitPaint(ctx, in.tab.Main()); err != nil {
			return err
		}
	}
	return nil
}

// carry presses, holds, lets move take the pointer to its end, and releases.
func (in Input) carry(ctx context.Context, g grasp, move func(*driver.Drag) error) error {
	// A drag that ends where it began is a click.
	if err := in.confirmPoint(ctx, g.at); err != nil {
		return err
	}
	in.action.ExpectEffects()
	drag, err := in.tab.Page().Grab(ctx, g.at, g.modifiers, g.byTouch)
	if err == nil {
		err = in.holdStill(ctx, g.hold)
	}
	if err == nil {
		err = move(drag)
	}
	in.action.ExpectEffects()
	in.action.AwaitsPaint = true
	if err != nil {
		drag.Cancel(ctx)
		return err
	}
	return drag.Drop(ctx)
}

// holdStill waits as long as it was told to. Untold, it waits out the timer by which a page demands a long press.
func (in Input) holdStill(ctx context.Context, hold time.Duration) error {
	if hold == 0 {
		return in.action.Settle(ctx)
	}
	return in.tab.Until(ctx, time.Now().Add(hold), func() bool { return false })
}

// lift moves a little way towards a point, which begins the drag.
func lift(ctx context.Context, drag *driver.Drag, toward driver.Point) error {
	at := drag.At()
	share := min(1, liftDistance/max(1, math.Hypot(toward.X-at.X, toward.Y-at.Y)))
	return drag.MoveTo(ctx, driver.Point{X: at.X + (toward.X-at.X)*share, Y: at.Y + (toward.Y-at.Y)*share}, 2)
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
