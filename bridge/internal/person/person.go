// Package person works beside somebody who sees the browser: it points, asks, hands over, and records what they do.
package person

import (
	"context"
	"errors"
	"time"

	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	lookEvery  = 100 * time.Millisecond
	maxMessage = 500
)

// LiveView is the way to a person who is not at the browser's own window.
type LiveView interface {
	Address(context.Context) (string, error)
	HasAddress() bool
	IsWatched() bool
	Ask(t *tab.Tab, message string, picks bool) (answer func() (done, declined bool), end func(), err error)
}

// Window is one tab as a person sees it, on the screen or in the live view.
type Window struct {
	tab  *tab.Tab
	live LiveView
}

// NewWindow returns the window of a tab.
func NewWindow(t *tab.Tab, live LiveView) Window { return Window{t, live} }

func (w Window) isOnScreen() bool {
	browser := w.tab.Browser()
	return !browser.Headless && browser.HasWindow()
}

// mustShow fails unless a person can see the tab now.
func (w Window) mustShow(ctx context.Context) error {
	if w.isOnScreen() || w.live.IsWatched() {
		return nil
	}
	url, err := w.live.Address(ctx)
	if err != nil {
		return err
	}
	return fault.New(fault.Blocked, "The browser has no window, and nobody has its live view open. "+
		"Give the person this address, and call again: %s", url)
}

// Highlight outlines an element for the person, with a caption.
func (w Window) Highlight(ctx context.Context, eid, caption string, span time.Duration) (*reply.Node, error) {
	if err := w.mustShow(ctx); err != nil {
		return nil, err
	}
	e, err := w.tab.Element(ctx, eid)
	if err != nil {
		return nil, err
	}
	if _, err := e.Reveal(ctx); err != nil {
		return nil, err
	}
	w.dismissOverlays(ctx)
	w.tab.Page().BringToFront()
	highlight := wire.Highlight{ID: e.Local, Caption: w.forPerson(caption), Ms: int(span.Milliseconds())}
	return reply.Result("highlight").Attr("eid", e.ID()), extractor.Highlight(ctx, e.Document, highlight)
}

// forPerson prepares an agent's words for the window.
func (w Window) forPerson(text string) string {
	return w.tab.Workspace.Exit().Text(reply.Cut(text, maxMessage))
}

// PickElement waits for the person to click an element, and returns it. The page gets none of the click.
func (w Window) PickElement(ctx context.Context, message string, patience time.Duration) (*reply.Node, error) {
	answer, err := w.prompt(ctx, wire.Prompt{Message: message, Pick: true}, patience)
	if err != nil {
		return nil, err
	}
	picked := state.Printer{WholeHrefs: true}.Item(*answer.Picked)
	return reply.Result("picked").Attr("eid", answer.Picked.ID).Add(picked), nil
}

// Helper is the person, within one action.
type Helper struct {
	action *tab.Action
	window Window
}

// NewHelper returns the helper of an action.
func NewHelper(a *tab.Action, live LiveView) Helper { return Helper{a, NewWindow(a.Tab, live)} }

// HandOver leaves the page to the person, through any navigation, until they say that they are done.
func (h Helper) HandOver(ctx context.Context, message string, patience time.Duration) error {
	t := h.action.Tab
	// The live view lends the page itself, once the person has touched it.
	if h.window.isOnScreen() {
		t.Page().Remote().Lend(true)
		defer t.Page().Remote().Lend(false)
	}
	if h.window.isOnScreen() && !tab.Kept[watchState](t).watched {
		t.Page().ShareWithPerson(true)
		defer t.Page().ShareWithPerson(false)
	}
	if _, err := h.window.prompt(ctx, wire.Prompt{Message: message}, patience); err != nil {
		return err
	}
	t.Remark("The person says that they are done.")
	h.action.Mark = t.Page().Mark()
	return nil
}

func (w Window) prompt(ctx context.Context, prompt wire.Prompt, patience time.Duration) (wire.PersonAnswer, error) {
	prompt.Message = w.forPerson(prompt.Message)
	if prompt.Message == "" {
		return wire.PersonAnswer{}, fault.Invalid("Give a message that tells the person what to do.")
	}
	defer w.dismissOverlays(context.WithoutCancel(ctx))
	if !w.live.HasAddress() {
		if err := w.mustShow(ctx); err != nil {
			return wire.PersonAnswer{}, err
		}
		return w.await(ctx, patience, func() (wire.PersonAnswer, error) { return w.collectAnswer(ctx, prompt) })
	}
	// The agent has had the address to pass on, so the person may be on their way.
	return w.promptInView(ctx, prompt, patience)
}

func (w Window) promptInView(
	ctx context.Context,
	prompt wire.Prompt,
	patience time.Duration,
) (wire.PersonAnswer, error) {
	message := prompt.Message
	if !w.isOnScreen() {
		prompt.Message = ""
	}
	// The page must be deaf to clicks before the person is asked for one.
	if prompt.Pick {
		if _, err := w.collectAnswer(ctx, prompt); err != nil {
			return wire.PersonAnswer{}, err
		}
	}
	inView, end, err := w.live.Ask(w.tab, message, prompt.Pick)
	if err != nil {
		return wire.PersonAnswer{}, err
	}
	defer end()
	return w.await(ctx, patience, func() (wire.PersonAnswer, error) {
		done, declined := inView()
		if done || declined || prompt == (wire.Prompt{}) {
			return wire.PersonAnswer{Done: done, Declined: declined}, nil
		}
		return w.collectAnswer(ctx, prompt)
	})
}

func (w Window) await(
	ctx context.Context,
	patience time.Duration,
	look func() (wire.PersonAnswer, error),
) (answer wire.PersonAnswer, err error) {
	w.tab.Page().BringToFront()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		answer, err = look()
		switch halted := w.tab.Page().Halted(); {
		case answer.Declined:
			return answer, fault.New(fault.Blocked, "The person chose Cancel. Ask them what they want.")
		case answer != wire.PersonAnswer{}:
			return answer, nil
		// The person may be answering a dialog, or waiting for a page.
		case halted != nil && !errors.Is(halted, driver.ErrDialog):
			return answer, halted
		case !tab.Sleep(ctx, lookEvery):
			return answer, ctx.Err()
		}
	}
	const advice = "The person did not answer within %v. Tell them to look at %s, and call again."
	return answer, errors.Join(fault.New(fault.Timeout, advice, patience, w.whereToLook(ctx)), err)
}

func (w Window) whereToLook(ctx context.Context) string {
	if !w.isOnScreen() {
		if url, err := w.live.Address(ctx); err == nil {
			return url
		}
	}
	return "the browser"
}

func (w Window) collectAnswer(ctx context.Context, prompt wire.Prompt) (wire.PersonAnswer, error) {
	if err := w.tab.Refresh(ctx); err != nil {
		return wire.PersonAnswer{}, err
	}
	for _, d := range w.tab.Documents() {
		answer, err := extractor.AskPerson(ctx, d, prompt)
		if answer.Picked != nil {
			d.Rename(answer.Picked)
		}
		if answer != (wire.PersonAnswer{}) || !prompt.Pick {
			return answer, err
		}
		prompt.Message = ""
	}
	return wire.PersonAnswer{}, nil
}

func (w Window) dismissOverlays(ctx context.Context) {
	for _, d := range w.tab.Documents() {
		d.Try(ctx, extractor.Dismiss)
	}
}
