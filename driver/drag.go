package driver

import (
	"context"

	"github.com/chromedp/cdproto/input"
)

// Drag is a button or a finger that is down. It serves pointer and HTML5 drags alike.
// It must be ended by Drop or Cancel.
type Drag struct {
	page      *Page
	batch     inputBatch
	modifiers Modifiers
	byTouch   bool
	from, at  Point
	// entered is set once the page has been told of an HTML5 drag.
	entered bool
}

func (s *cdpSession) onDragIntercepted(e *input.EventDragIntercepted) { s.page.dragged = e.Data }

// Grab presses at a point. The drag is to be ended even if there is an error.
func (p *Page) Grab(ctx context.Context, at Point, modifiers Modifiers, byTouch bool) (*Drag, error) {
	p.browser.update(func() { p.dragged = nil })
	post(p.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	d := &Drag{page: p, batch: inputBatch{session: p.session}, modifiers: modifiers, byTouch: byTouch, from: at, at: at}
	d.batch.hold(modifiers)
	if byTouch {
		d.batch.touch("touchStart", at)
	} else {
		d.batch.mouse("mouseMoved", at, "none", 0, 0, modifiers)
		d.batch.mouse("mousePressed", at, "left", 1, 1, modifiers)
	}
	return d, d.batch.wait(ctx)
}

// At is where the pointer is.
func (d *Drag) At() Point { return d.at }

// IsNative reports whether the browser has made an HTML5 drag of it.
func (d *Drag) IsNative() bool { return d.data() != nil }

func (d *Drag) data() *input.DragData {
	return locked(d.page.browser, func() *input.DragData { return d.page.dragged })
}

// MoveTo goes to a point in a straight line of some steps.
func (d *Drag) MoveTo(ctx context.Context, to Point, steps int) error {
	from := d.at
	// The last step is repeated, because many libraries act on the move after the one that arrives.
	for step := 1; step <= steps+1 && !d.IsNative(); step++ {
		share := min(1, float64(step)/float64(steps))
		d.at = Point{from.X + (to.X-from.X)*share, from.Y + (to.Y-from.Y)*share}
		if d.byTouch {
			d.batch.touch("touchMove", d.at)
		} else {
			d.batch.mouse("mouseMoved", d.at, "left", 1, 0, d.modifiers)
		}
		if err := d.batch.wait(ctx); err != nil {
			return err
		}
	}
	if !d.IsNative() {
		return nil
	}
	d.at = to
	kinds := []input.DispatchDragEventType{"dragEnter", "dragOver", "dragOver"}
	if d.entered {
		kinds = kinds[1:]
	}
	d.entered = true
	return d.page.session.dragEvents(ctx, to, d.data(), d.modifiers, kinds...)
}

// Drop lets go where the pointer is.
func (d *Drag) Drop(ctx context.Context) (err error) {
	if d.IsNative() {
		err = d.page.session.dragEvents(ctx, d.at, d.data(), d.modifiers, "dragOver", "drop")
	}
	if released := d.release(ctx); err == nil {
		err = released
	}
	return err
}

// Cancel lets go where the drag began, so that nothing is dropped on the way.
func (d *Drag) Cancel(ctx context.Context) {
	if data := d.data(); data != nil {
		post(d.page.session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: "dragCancel", Data: data})
	} else if !d.byTouch {
		d.batch.mouse("mouseMoved", d.from, "left", 1, 0, d.modifiers)
	} else {
		d.batch.touch("touchMove", d.from)
	}
	d.at = d.from
	_ = d.release(ctx) // the release has been sent, whether or not the page answers
}

func (d *Drag) release(ctx context.Context) error {
	if d.byTouch {
		d.batch.touch("touchEnd")
	} else {
		d.batch.mouse("mouseReleased", d.at, "left", 0, 1, d.modifiers)
	}
	d.batch.release(d.modifiers)
	post(d.page.session, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	return d.batch.wait(ctx)
}

func (s *cdpSession) dragEvents(
	ctx context.Context,
	at Point,
	data *input.DragData,
	modifiers Modifiers,
	kinds ...input.DispatchDragEventType,
) error {
	for _, kind := range kinds {
		params := input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data, Modifiers: int64(modifiers)}
		if _, err := callRenderer(ctx, s, input.DispatchDragEvent, params); err != nil {
			return err
		}
	}
	return nil
}
