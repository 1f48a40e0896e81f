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

// Window is one tab as a person sees it.
type Window struct{ tab *tab.Tab }

// NewWindow returns the window of a tab.
func NewWindow(t *tab.Tab) Window { return Window{t} }

func (w Window) mustShow() error {
	if browser := w.tab.Browser(); browser.Headless || !browser.HasWindow() {
		return fault.New(
			fault.Blocked,
			"The browser has no window, so no person can see it. Ask them in the conversation, "+
				"or have the server started with --headless=false where there is a display.",
		)
	}
	return nil
}

// Highlight outlines an element for the person, with a caption.
func (w Window) Highlight(ctx context.Context, eid, caption string, span time.Duration) (*reply.Node, error) {
	if err := w.mustShow(); err != nil {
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
type Helper struct{ action *tab.Action }

// NewHelper returns the helper of an action.
func NewHelper(a *tab.Action) Helper { return Helper{a} }

// HandOver leaves the page to the person, through any navigation, until they say that they are done.
func (h Helper) HandOver(ctx context.Context, message string, patience time.Duration) error {
	t := h.action.Tab
	if !tab.Kept[watchState](t).watched {
		t.Page().ShareWithPerson(true)
		defer t.Page().ShareWithPerson(false)
	}
	if _, err := NewWindow(t).prompt(ctx, wire.Prompt{Message: message}, patience); err != nil {
		return err
	}
	t.Remark("The person says that they are done.")
	h.action.Mark = t.Page().Mark()
	return nil
}

func (w Window) prompt(
	ctx context.Context,
	prompt wire.Prompt,
	patience time.Duration,
) (answer wire.PersonAnswer, err error) {
	if err := w.mustShow(); err != nil {
		return answer, err
	}
	prompt.Message = w.forPerson(prompt.Message)
	if prompt.Message == "" {
		return answer, fault.Invalid("Give a message that tells the person what to do.")
	}
	w.tab.Page().BringToFront()
	defer w.dismissOverlays(context.WithoutCancel(ctx))
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		answer, err = w.collectAnswer(ctx, prompt)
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
	const advice = "The person did not answer within %v. Tell them to look at the browser, and call again."
	return answer, errors.Join(fault.New(fault.Timeout, advice, patience), err)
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
