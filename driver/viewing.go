package driver

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
)

const (
	pictureQuality = 75
	maxPictureSide = 1920
)

// Picture is one frame of a page that is watched.
type Picture struct {
	// Number grows with each frame, from 1.
	Number int
	JPEG   []byte
	// Width and Height are those of what it shows, in the pixels that input takes.
	Width, Height float64
}

// viewing is a page's part in a live view.
type viewing struct {
	watchers int
	latest   Picture
	// notice is the last thing that happened to the page while it was lent, which a picture does not show.
	notice *Notice
	// lent is set while a person has been given the page, and resized if they gave it a size of their own.
	lent, resized bool
}

// Remote is a page as a person watches and works it from afar.
type Remote struct{ page *Page }

// Remote returns the page's side of a live view.
func (p *Page) Remote() Remote { return Remote{p} }

// Watch has Chrome send pictures of an attached page, until stop is called.
func (r Remote) Watch() (stop func()) {
	p := r.page
	p.browser.update(func() {
		defer p.calls.changingHands()()
		p.viewing.watchers++
		post(p.session, page.StopScreencast, cdp.Empty{})
		post(p.session, page.StartScreencast, page.StartScreencastParams{
			Format: "jpeg", Quality: new(int64(pictureQuality)), MaxWidth: maxPictureSide, MaxHeight: maxPictureSide,
		})
	})
	return func() {
		p.browser.update(func() {
			defer p.calls.changingHands()()
			p.viewing.watchers--
			if p.viewing.watchers == 0 {
				p.viewing.latest.JPEG = nil
				post(p.session, page.StopScreencast, cdp.Empty{})
			}
		})
	}
}

// Picture returns the latest frame of a page that is watched. It has no JPEG before the first.
func (r Remote) Picture() Picture {
	return locked(r.page.browser, func() Picture { return r.page.viewing.latest })
}

// LastNotice returns the last notice of a page that is lent, or nil. Each is a pointer of its own.
func (r Remote) LastNotice() *Notice {
	return locked(r.page.browser, func() *Notice { return r.page.viewing.notice })
}

func (s *cdpSession) onScreencastFrame(e *page.EventScreencastFrame) {
	v, about := &s.page.viewing, e.Metadata
	if v.watchers == 0 || about == nil || about.PageScaleFactor <= 0 {
		return
	}
	post(s, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.SessionID})
	v.latest = Picture{
		Number: v.latest.Number + 1, JPEG: e.Data,
		Width: about.DeviceWidth / about.PageScaleFactor, Height: about.DeviceHeight / about.PageScaleFactor,
	}
}

// Lend starts or ends a time in which a person has been given the page. No guard stops what they do.
func (r Remote) Lend(lent bool) {
	p := r.page
	p.browser.update(func() {
		if p.viewing.lent == lent {
			return
		}
		defer p.calls.changingHands()()
		p.viewing.lent, p.viewing.notice = lent, nil
		if !lent && p.viewing.resized {
			r.resize(p.context.options.Emulation.Screen)
			p.viewing.resized = false
		}
	})
}

// Resize gives a page that is lent another viewport, until it is given back.
func (r Remote) Resize(width, height int) {
	p := r.page
	p.browser.update(func() {
		if p.viewing.lent {
			screen := p.context.options.Emulation.Screen
			screen.Width, screen.Height = width, height
			r.resize(screen)
			p.viewing.resized = true
		}
	})
}

func (r Remote) resize(to Screen) {
	was := r.page.context.options.Emulation
	is := was
	was.Screen.Width, is.Screen = -1, to
	r.page.session.emulate(was, is, nil)
}

// Mouse is one event of a person's mouse. Kind is mouseMoved, mousePressed or mouseReleased.
type Mouse struct {
	Kind string
	At   Point
	// Button is left, right, middle or none. Held has the bits of MouseEvent.buttons.
	Button      string
	Held, Count int
	Modifiers   Modifiers
}

// SendMouse does not wait for a move, since Chrome answers those only once a frame.
func (r Remote) SendMouse(ctx context.Context, m Mouse) error {
	event := input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventType(m.Kind), X: m.At.X, Y: m.At.Y, Button: input.MouseButton(m.Button),
		Buttons: int64(m.Held), ClickCount: int64(m.Count), Modifiers: int64(m.Modifiers),
	}
	if m.Held != 0 {
		event.Force = 0.5
	}
	if m.Kind == "mouseMoved" {
		post(r.page.session, input.DispatchMouseEvent, event)
		return nil
	}
	_, err := callRenderer(ctx, r.page.session, input.DispatchMouseEvent, event)
	return err
}

// SendWheel is Wheel for a stream of turns, of which none is waited for.
func (r Remote) SendWheel(at Point, deltaX, deltaY float64) {
	wheel := cdp.Command[wheelParams, cdp.Empty]{Method: input.DispatchMouseEvent.Method}
	post(r.page.session, wheel, wheelParams{"mouseWheel", at.X, at.Y, deltaX, deltaY, 0})
}
