package tab

import (
	"context"
	"errors"
	"strings"

	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Explained joins Explain's words to a failure, unless it is no matter of this tab's.
func (t *Tab) Explained(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, driver.ErrBrowserGone) {
		return err
	}
	return errors.Join(t.Explain(err), err)
}

// Explain turns a failure on this tab into one with a code and a next step.
func (t *Tab) Explain(err error) *fault.Error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	switch info := t.Page().Info(); {
	case errors.Is(err, driver.ErrPageClosed) || info.Closed:
		return fault.New(fault.NotFound, "Page %s has closed. Use list_pages to see the others.", t.id)
	case errors.Is(err, driver.ErrCrashed) || info.Crashed:
		return fault.New(fault.Crashed, "Page %s (%s) crashed, and anything unsaved in it is lost. Use reload or navigate.",
			t.id, reply.Cut(info.URL, 200))
	case info.Dialog != nil:
		return fault.New(fault.DialogOpen, "%s dialog is waiting on page %s. Answer it with dialog first.",
			withArticle(info.Dialog.Type), t.id).With(dialogNote(*info.Dialog))
	case t.Page().Paused() != nil:
		const advice = "Page %s is paused in the debugger. Use debugger with action=resume, step or inspect."
		return fault.New(fault.Paused, advice, t.id).With(t.PausedAt(context.Background()))
	case errors.Is(err, driver.ErrNoAnswer):
		t.stuck = true
		return fault.New(fault.Unresponsive, "Page %s does not respond; a script may be stuck. "+
			"Try again, or use navigate, reload or close_page to leave it.", t.id)
	case errors.Is(err, driver.ErrDocumentGone):
		return fault.New(fault.Stale, "The page navigated while the call was running. Take a snapshot.")
	}
	return fault.From(err)
}

// AsInvalid words Chrome's refusal of a value that the agent gave. The format takes Chrome's reason.
func AsInvalid(err error, format string) error {
	if rejected, ok := errors.AsType[*driver.RejectedError](err); ok {
		return fault.Invalid(format, rejected.Reason)
	}
	return err
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "An " + noun
	}
	return "A " + noun
}
