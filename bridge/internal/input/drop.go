package input

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxCorrections = 10
	// With fewer items than this, two alike boxes may be a card and its bin.
	leastListed = 3
	maxOrder    = 600
	maxItemName = 250
)

// delivery is a drag onto an element, which the element's document steers and judges.
type delivery struct {
	Input
	grasp
	from Spot
	// source has no document if the drag starts at a point of the viewport.
	source, target tab.Element
	position       string
	// wasNative is set when the browser made an HTML5 drag of the last attempt.
	wasNative     bool
	answersBefore int
}

func (in Input) dragToElement(ctx context.Context, from Spot, to, position string, g grasp) (err error) {
	d := &delivery{Input: in, grasp: g, from: from, position: position}
	d.answersBefore = in.tab.Page().Progress(in.action.Mark).Answers
	plan, err := d.plan(ctx, to)
	if err != nil {
		return err
	}
	if plan.InPlace {
		in.tab.Remark("It is there already, so nothing was dragged.")
		return nil
	}
	result, err := d.tryGrips(ctx, plan)
	if err != nil {
		return err
	}
	wanted := map[string]int{"before": -1, "after": 1}[position]
	if wanted != 0 && result.Offset != nil && *result.Offset == -wanted && result.Reordered && result.OnlyItMoved {
		// Some lists give the item the target's place, whichever edge it is dropped on.
		if result, err = d.swap(ctx, result); err != nil {
			return err
		}
	}
	return d.judge(result, wanted)
}

// plan checks both ends before anything is pressed.
func (d *delivery) plan(ctx context.Context, to string) (plan wire.DragPlan, err error) {
	if d.target, err = d.action.Element(ctx, to); err != nil {
		return plan, err
	}
	if d.from.EID != "" {
		if d.source, err = d.action.Element(ctx, d.from.EID); err != nil {
			return plan, err
		}
	}
	if _, err := d.action.Aim(ctx, d.target, wire.AimRequest{Purpose: "point"}); err != nil {
		return plan, err
	}
	request := wire.DragRequest{To: d.target.Local, Position: d.position}
	if d.source.Document == d.target.Document {
		request.ID = d.source.Local
	}
	plan, err = extractor.PlanDrag(ctx, d.target.Document, request)
	if err != nil || d.source.Document == nil || request.ID != "" {
		return plan, err
	}
	return extractor.PlanDrag(ctx, d.source.Document, wire.DragRequest{ID: d.source.Local})
}

// tryGrips drags by one grip after another, for as long as the page takes no notice at all.
func (d *delivery) tryGrips(ctx context.Context, plan wire.DragPlan) (result wire.Dropped, err error) {
	grips := plan.Grips
	if d.from.X != nil || d.from.Y != nil || len(grips) == 0 {
		grips = []string{""}
	}
	fingers := []bool{false}
	if d.tab.Page().HasTouch() {
		fingers = append(fingers, true)
	}
	var refusal error
	tried := false
	for _, d.byTouch = range fingers {
		for _, grip := range grips {
			if err := d.takeHold(ctx, grip); fault.Is(err, fault.Covered) {
				refusal = err
				continue
			} else if err != nil {
				return result, err
			}
			tried = true
			result, err = d.attempt(ctx)
			if err != nil || result.Reacted || d.wasNative || d.hasRequested() {
				return result, err
			}
		}
	}
	if !tried {
		return result, refusal
	}
	return result, nil
}

// takeHold finds the point to press: that of a grip, or with none the one that the agent gave.
func (d *delivery) takeHold(ctx context.Context, grip string) (err error) {
	if grip == "" {
		d.at, err = d.locate(ctx, d.from)
		return err
	}
	e := d.source.Sibling(grip)
	if d.at, err = d.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"}); err != nil {
		return err
	}
	return extractor.HoldBy(ctx, e.Document, e.Target())
}

func (d *delivery) attempt(ctx context.Context) (result wire.Dropped, _ error) {
	err := d.carry(ctx, d.grasp, func(drag *driver.Drag) error {
		err := d.steer(ctx, drag)
		d.wasNative = drag.IsNative()
		if err != nil && d.source.Document != nil {
			_ = extractor.StopClick(ctx, d.source.Document) // the first error is the one to tell
		}
		return err
	})
	if err == nil {
		err = d.action.Settle(ctx)
	}
	if err != nil {
		return result, err
	}
	return extractor.Dropped(ctx, d.target.Document)
}

func (d *delivery) steer(ctx context.Context, drag *driver.Drag) error {
	toward, _, err := d.nextPoint(ctx, "look")
	if err != nil {
		return err
	}
	if err := lift(ctx, drag, toward); err != nil {
		return err
	}
	stage, steps := "reveal", dragSteps
	for range maxCorrections {
		to, again, err := d.nextPoint(ctx, stage)
		if err != nil {
			return err
		}
		// The target may also have moved from under the pointer, as when a list scrolls by itself.
		if !again && isNear(to, drag.At()) {
			return nil
		}
		if err := drag.MoveTo(ctx, to, steps); err != nil {
			return err
		}
		stage, steps = "correct", 2
	}
	return nil
}

func isNear(a, b driver.Point) bool { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) < 3 }

func (d *delivery) nextPoint(ctx context.Context, stage string) (_ driver.Point, again bool, _ error) {
	document := d.target.Document
	next, err := extractor.SteerDrag(ctx, document, stage)
	if err != nil {
		return driver.Point{}, false, err
	}
	point, err := document.PagePoint(ctx, next.Point)
	return driver.Point(point), next.Again, err
}

func (d *delivery) swap(ctx context.Context, first wire.Dropped) (wire.Dropped, error) {
	plan, err := extractor.PlanSwap(ctx, d.target.Document)
	if err != nil || len(plan.Grips) == 0 {
		return first, err
	}
	d.from = Spot{}
	second, err := d.tryGrips(ctx, plan)
	second.Changed = true
	return second, err
}

func (d *delivery) hasRequested() bool {
	progress := d.tab.Page().Progress(d.action.Mark)
	return progress.Answers > d.answersBefore || len(progress.Requests) > 0
}

// judge fails a drag that did not do what was asked. wanted is the offset from the target, or 0 for any.
func (d *delivery) judge(result wire.Dropped, wanted int) error {
	order := reply.Cut(strings.Join(result.Order, " | "), maxOrder)
	isNamed := slices.ContainsFunc(result.Order, func(name string) bool { return name != "" })
	// The panes of an application are alike too, and a drop from one on another changes their text.
	isPane := func(name string) bool { return len(name) > maxItemName }
	isMisplaced := result.Missing || (result.Offset != nil && *result.Offset != wanted)
	isIgnored := !result.Changed && !d.hasRequested()
	const advice = "It may need hold_ms, a handle as the eid, or another place."
	switch {
	case wanted != 0 && isMisplaced && (result.Reordered || isIgnored):
		return fault.New(fault.NotEditable, "It was dragged, but is not %s %s. The order is: %s. "+advice,
			d.position, d.target.ID(), order)
	case isIgnored && len(result.Order) >= leastListed && result.Reacted:
		return fault.New(fault.NotEditable, "It was dragged, but the order is still: %s. "+advice, order)
	case wanted != 0 && isMisplaced:
		d.tab.Remark("It was dropped, but is not %s %s. The order is: %s", d.position, d.target.ID(), order)
	case result.Reordered && isNamed && (wanted != 0 || !slices.ContainsFunc(result.Order, isPane)):
		d.tab.Remark("The order is now: %s", order)
	case isIgnored:
		d.tab.Remark("It was dragged and dropped, but the page shows no change. " + advice)
	}
	return nil
}
