package driver

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// Binding is the global function by which the extractor sends a Signal. Pages cannot see it.
const Binding = "agentwebSignal"

const maxSignals = 1000

// Signal is one of three things that a person did.
type Signal struct {
	// Payload is what the extractor in Frame sent.
	Payload string
	Frame   *Frame
	// URL is where the address bar or the history buttons led.
	URL string
	// Answer closed a dialog.
	Answer *Answer
}

// Answer is how a dialog was closed.
type Answer struct {
	Accepted bool
	Text     string
}

// HasWindow reports whether a person could see the browser.
func (b *Browser) HasWindow() bool { return !strings.Contains(b.version.UserAgent, "Headless") }

// Listen lets the world's extractor send signals.
func (w *World) Listen(ctx context.Context) error {
	_, err := inWorld(
		ctx,
		w,
		send(
			w.session,
			runtime.AddBinding,
			runtime.AddBindingParams{Name: Binding, ExecutionContextName: w.session.browser.worldName},
		),
	)
	return err
}

// ShareWithPerson starts or ends a time in which a person uses the page: their file choosers open, and signals are kept.
func (p *Page) ShareWithPerson(shared bool) {
	p.browser.update(func() {
		defer p.calls.changingHands()()
		p.shared, p.signals = shared, nil
		for _, f := range p.frames {
			if f.session != nil && !p.browser.shared {
				post(f.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: !shared})
			}
		}
	})
}

// TakeSignals returns the signals since it was last called.
func (p *Page) TakeSignals() []Signal {
	return locked(p.browser, func() []Signal {
		taken := p.signals
		p.signals = nil
		return taken
	})
}

func (p *Page) signal(signal Signal) {
	if p.shared {
		appendBounded(&p.signals, signal, maxSignals)
	}
}

func (s *cdpSession) onBindingCalled(e *runtime.EventBindingCalled) {
	if e.Name == s.page.context.options.HookChannel {
		s.onHookReport(e)
	}
	if e.Name != Binding {
		return
	}
	signal := Signal{Payload: e.Payload}
	for _, f := range s.page.frames {
		if f.world != nil && f.world.session == s && f.world.context == e.ExecutionContextID {
			signal.Frame = f
		}
	}
	s.page.signal(signal)
}
