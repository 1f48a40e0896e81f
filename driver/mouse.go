package driver

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
)

// Point is a position in CSS pixels from the top left corner of the page's viewport.
type Point struct{ X, Y float64 }

// Click says how to click. Button is left, right or middle.
type Click struct {
	Button    string
	Count     int
	Modifiers Modifiers
}

var buttonBits = map[string]int64{"left": 1, "right": 2, "middle": 4}

// inputBatch is input that is sent at once and awaited together. Each batch holds its own
// releases, so a call that is canceled leaves no key or button down.
type inputBatch struct {
	session *cdpSession
	replies []pendingCall[cdp.Empty]
}

func (b *inputBatch) mouse(kind string, at Point, button string, held int64, count int, modifiers Modifiers) {
	params := input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventType(kind), X: at.X, Y: at.Y, Button: input.MouseButton(button),
		Buttons: held, ClickCount: int64(count), Modifiers: int64(modifiers),
	}
	if held != 0 {
		params.Force = 0.5
	}
	b.replies = append(b.replies, send(b.session, input.DispatchMouseEvent, params))
}

func (b *inputBatch) wait(ctx context.Context) (first error) {
	for _, r := range b.replies {
		if first != nil {
			b.session.browser.conn.forget(r.id)
		} else if _, err := r.wait(ctx, nil); err != nil {
			first = err
		}
	}
	b.replies = nil
	return first
}

// touch puts one finger down, moves it or lifts it.
func (b *inputBatch) touch(kind input.DispatchTouchEventType, at ...Point) {
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, point := range at {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: point.X, Y: point.Y})
	}
	b.replies = append(b.replies, send(b.session, input.DispatchTouchEvent, params))
}

// HasTouch reports whether the page is emulating a touch screen.
func (p *Page) HasTouch() bool { return p.context.Emulation().Screen.Mobile }

// CanBeTap reports whether a finger, which has one button and no keys, could make the click.
func (c Click) CanBeTap() bool { return c == Click{Button: "left", Count: 1} }

// Click moves to a point and clicks there, or taps it.
func (p *Page) Click(ctx context.Context, at Point, click Click) error {
	batch := inputBatch{session: p.session}
	if p.HasTouch() && click.CanBeTap() {
		batch.touch("touchStart", at)
		batch.touch("touchEnd")
		return batch.wait(ctx)
	}
	batch.holding(click.Modifiers, func() {
		batch.mouse("mouseMoved", at, "none", 0, 0, click.Modifiers)
		for count := 1; count <= click.Count; count++ {
			batch.mouse("mousePressed", at, click.Button, buttonBits[click.Button], count, click.Modifiers)
			batch.mouse("mouseReleased", at, click.Button, 0, count, click.Modifiers)
		}
	})
	return batch.wait(ctx)
}

// MoveMouse moves to a point, with a button held if one is named.
func (p *Page) MoveMouse(ctx context.Context, to Point, held string) error {
	batch := inputBatch{session: p.session}
	if held == "" {
		held = "none"
	}
	batch.mouse("mouseMoved", to, held, buttonBits[held], 0, 0)
	return batch.wait(ctx)
}

// SetButton presses or releases a button at a point.
func (p *Page) SetButton(ctx context.Context, at Point, button string, down bool) error {
	batch := inputBatch{session: p.session}
	if down {
		batch.mouse("mousePressed", at, button, buttonBits[button], 1, 0)
	} else {
		batch.mouse("mouseReleased", at, button, 0, 1, 0)
	}
	return batch.wait(ctx)
}

// wheelParams exists because cdproto leaves out a zero delta, which Chrome rejects.
type wheelParams struct {
	Type      string  `json:"type"`
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	DeltaX    float64 `json:"deltaX"`
	DeltaY    float64 `json:"deltaY"`
	Modifiers int64   `json:"modifiers"`
}

// Wheel turns the wheel over a point.
func (p *Page) Wheel(ctx context.Context, at Point, deltaX, deltaY float64, modifiers Modifiers) error {
	wheel := cdp.Command[wheelParams, cdp.Empty]{Method: input.DispatchMouseEvent.Method}
	batch := inputBatch{session: p.session}
	batch.holding(modifiers, func() {
		batch.mouse("mouseMoved", at, "none", 0, 0, modifiers)
		batch.replies = append(
			batch.replies,
			send(p.session, wheel, wheelParams{"mouseWheel", at.X, at.Y, deltaX, deltaY, int64(modifiers)}),
		)
	})
	return batch.wait(ctx)
}
