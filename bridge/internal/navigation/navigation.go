// Package navigation moves a tab to another address or through its history, and answers the dialogs that hold it.
package navigation

import (
	"context"
	"errors"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Navigator works within one action.
type Navigator struct {
	action *tab.Action
	tab    *tab.Tab
}

// New returns the navigator of an action.
func New(a *tab.Action) Navigator { return Navigator{a, a.Tab} }

// Navigate opens a URL that has been checked against the settings.
func (n Navigator) Navigate(ctx context.Context, url string) error {
	if address.Scheme(url) == "javascript" {
		if err := n.tab.Confirm(ctx, "script", "run this script: "+url); err != nil {
			return err
		}
	}
	n.action.AskFor(url)
	return n.leave(ctx, url, func(ctx context.Context) error { return n.tab.Page().Navigate(ctx, url) })
}

// Traverse moves through the page's history: -1 is back and 1 is forward.
func (n Navigator) Traverse(ctx context.Context, delta int) error {
	err := n.leave(ctx, "", func(ctx context.Context) error { return n.tab.Page().Traverse(ctx, delta) })
	if errors.Is(err, driver.ErrEndOfHistory) {
		direction := "later"
		if delta < 0 {
			direction = "earlier"
		}
		return fault.New(fault.NavigationFailed, "There is no %s page in this tab's history. Use navigate.", direction)
	}
	return err
}

// Reload loads the page again.
func (n Navigator) Reload(ctx context.Context) error {
	page := n.tab.Page()
	url := page.Info().URL
	n.action.AskFor("")
	return n.leave(ctx, url, func(ctx context.Context) error {
		if replacement := n.tab.Page(); replacement != page {
			return replacement.Navigate(ctx, url)
		}
		return page.Reload(ctx)
	})
}

// ReloadAndCompare answers with what differs from the page as the agent last saw it.
func (n Navigator) ReloadAndCompare(ctx context.Context) error {
	n.action.CompareWithBefore()
	return n.Reload(ctx)
}

// leave is given the address that it goes to, unless only the history knows that.
func (n Navigator) leave(ctx context.Context, url string, move func(context.Context) error) error {
	if err := n.prepareToLeave(ctx, url != ""); err != nil {
		return err
	}
	n.action.ExpectEffects()
	bounded, cancel := n.tab.WithTimeout(ctx, n.tab.NavigationTimeout())
	defer cancel()
	err := move(bounded)
	info := n.tab.Page().Info()
	if url == "" {
		url = info.URL
	}
	if err == nil && info.Unreachable != "" && info.Status < 400 {
		err = &driver.NavigationError{Reason: info.Unreachable}
	}
	if failed, ok := errors.AsType[*driver.NavigationError](err); ok {
		n.tab.AcknowledgeLoss()
		return failure(url, failed.Reason)
	}
	if errors.Is(err, driver.ErrNoAnswer) || errors.Is(err, context.Canceled) {
		// Left under way, it would hold up every later call on the page.
		n.stopLoading(context.WithoutCancel(ctx))
	}
	if errors.Is(err, driver.ErrNoAnswer) {
		return fault.New(fault.Timeout, "%s did not answer within %v, so the navigation was stopped. Try again later.",
			reply.Cut(url, 200), n.tab.NavigationTimeout())
	}
	return err
}

func (n Navigator) stopLoading(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, tab.AnswerTimeout)
	defer cancel()
	n.tab.Page().StopLoading(ctx)
}

// prepareToLeave frees a page whose script would hold up the navigation for ever.
func (n Navigator) prepareToLeave(ctx context.Context, replaceable bool) error {
	// Going elsewhere says no to the browser's own question, as it does for a person.
	if dialog := n.tab.Page().Info().Dialog; dialog != nil && dialog.IsBrowsers() {
		if err := n.answerBrowser(ctx, false); err != nil {
			return err
		}
	}
	if halted := n.tab.Page().Halted(); halted != nil {
		return unlessCrashed(halted)
	}
	if n.tab.Page().Progress(n.action.Mark).Leaving != "" {
		n.stopLoading(ctx)
	}
	// A page that is only busy must not lose its tab, so it gets as long as for any call, unless it has had that.
	patience := tab.AnswerTimeout
	if n.tab.Stuck() {
		patience = tab.ProbeTimeout
	}
	err := n.tab.Probe(ctx, patience)
	switch {
	case n.tab.Stuck() && replaceable:
		return n.action.ReplacePage(ctx)
	case n.tab.Stuck():
		n.tab.Interrupt(ctx)
		return n.tab.Probe(ctx, tab.ProbeTimeout)
	case err == nil && n.tab.Main().WasRead():
		// A move within the document starts work in it. If the document is gone, there is none to wait for.
		n.tab.Main().Try(ctx, extractor.Begin)
	}
	return unlessCrashed(err)
}

// unlessCrashed lets a crashed page go on, since a navigation gives it a new renderer.
func unlessCrashed(err error) error {
	if errors.Is(err, driver.ErrCrashed) {
		return nil
	}
	return err
}

// Answer accepts or dismisses the open dialog.
func (n Navigator) Answer(ctx context.Context, accept bool, text *string) error {
	page := n.tab.Page()
	dialog := page.Info().Dialog
	if dialog == nil {
		return fault.New(fault.NotFound, "No dialog of the browser's is open on page %s. "+
			"For a dialog drawn by the page, click its buttons.", n.tab.ID())
	}
	if dialog.IsBrowsers() {
		return n.answerBrowser(ctx, accept)
	}
	if text == nil {
		text = &dialog.Default
	}
	answer, err := n.tab.Workspace.Reveal(*text, page.DialogOrigin())
	if err != nil {
		return err
	}
	n.action.ExpectEffects()
	if err := page.Answer(ctx, accept, answer); err != nil || !accept || dialog.Type != "beforeunload" {
		return err
	}
	return n.tab.Until(ctx, time.Now().Add(tab.ProbeTimeout), func() bool {
		progress := page.Progress(n.action.Mark)
		return progress.Arrived || progress.Leaving != ""
	})
}

// answerBrowser answers one of the browser's own questions, which may load the page again.
func (n Navigator) answerBrowser(ctx context.Context, accept bool) error {
	ctx, cancel := n.tab.WithTimeout(ctx, n.tab.NavigationTimeout())
	defer cancel()
	n.action.ExpectEffects()
	return n.tab.Page().Answer(ctx, accept, "")
}
