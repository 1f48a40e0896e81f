package driver

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/input"

	"agentweb/internal/address"
)

const (
	// promptDelay is how long a call waits for Chrome to show a prompt, and promptMemory how long one is looked for.
	promptDelay  = 1500 * time.Millisecond
	promptMemory = 30 * time.Second
	probePause   = 100 * time.Millisecond
	probeWait    = 200 * time.Millisecond
	// probeTwist marks the pen that only the hook is to notice.
	probeTwist = 357
)

// FindPrompt looks whether a prompt of the browser's has taken the page's input. If so, it is the open dialog
// from then on, and the error is ErrDialog. It costs nothing unless something has happened that can open one.
func (p *Page) FindPrompt(ctx context.Context) error {
	// Where there is a window, a person may have closed it since.
	if open := p.Info().Dialog; open != nil && open.takesInput() && p.browser.HasWindow() {
		p.browser.update(func() {
			p.dialog = nil
			p.resume()
		})
	}
	for {
		suspect, age := p.prompts.suspect()
		if suspect == nil || p.Halted() != nil {
			return nil
		}
		dropped, err := p.prompts.dropsInput(ctx)
		switch {
		case err != nil:
			// The call itself will find a page that is busy or leaving.
			return ctx.Err()
		case dropped:
			p.browser.update(func() { p.prompts.ask(suspect) })
			return ErrDialog
		case suspect.Type == "app" && age > promptMemory:
			p.browser.update(func() { p.prompts.appURL = "" })
			return nil
		case suspect.Type != "app" || age > promptDelay:
			return nil
		}
		time.Sleep(probePause)
	}
}

func (d Dialog) takesInput() bool { return d.Type == "app" || d.Type == "auth" }

// suspect returns the prompt that may be open. Of a request for a password, Chrome says only that it has no answer.
func (q *prompts) suspect() (_ *Dialog, age time.Duration) {
	p := q.page
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	if p.main.navigation != nil {
		return nil, 0
	}
	if q.appURL != "" {
		return &Dialog{Type: "app", Message: q.appURL}, time.Since(q.appAt)
	}
	if p.session.intercepting.logins {
		return nil, 0
	}
	var newest *Request
	for _, r := range p.network.open {
		if r.Status == 0 && r.Source != "worker" && !r.startsWorker && (newest == nil || r.Number > newest.Number) {
			newest = r
		}
	}
	if newest == nil {
		return nil, 0
	}
	return &Dialog{Type: "auth", Message: address.Origin(newest.URL)}, 0
}

// dropsInput sends input that only the hook sees. The frame with the focus may have no hook, so a key is not enough.
func (q *prompts) dropsInput(ctx context.Context) (bool, error) {
	p := q.page
	ctx, cancel := context.WithTimeout(ctx, promptDelay)
	defer cancel()
	heard, err := q.hears(ctx, func() error {
		key := input.DispatchKeyEventParams{Type: "keyUp", Key: "F24"}
		_, err := callRenderer(ctx, p.session, input.DispatchKeyEvent, key)
		return err
	})
	if heard || err != nil {
		return false, err
	}
	hooked, err := q.hears(ctx, func() error {
		_, err := p.main.order(ctx, "probe")
		return err
	})
	if !hooked || err != nil {
		return false, err
	}
	heard, err = q.hears(ctx, func() error {
		pen := input.DispatchMouseEventParams{Type: "mouseMoved", X: 1, Y: 1, PointerType: "pen", Twist: probeTwist}
		_, err := callRenderer(ctx, p.session, input.DispatchMouseEvent, pen)
		return err
	})
	return !heard, err
}

func (q *prompts) hears(ctx context.Context, probe func() error) (bool, error) {
	before := locked(q.page.browser, func() int { return q.probesHeard })
	if err := probe(); err != nil {
		return false, err
	}
	bounded, cancel := context.WithTimeout(ctx, probeWait)
	defer cancel()
	unheard := q.page.browser.until(bounded, func() bool { return q.probesHeard > before })
	return unheard == nil, ctx.Err()
}
