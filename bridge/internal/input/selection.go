package input

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Clipboard is a session's own, so that a person's is left alone.
type Clipboard struct{ text atomic.Pointer[string] }

// selection is where text was last selected in a tab.
type selection struct{ document *tab.Document }

// Focus gives an element the focus without a click. caret is start, end or empty.
func (in Input) Focus(ctx context.Context, eid, caret string) error {
	e, err := in.action.Element(ctx, eid)
	if err == nil {
		err = extractor.Focus(ctx, e.Document, wire.FocusRequest{ID: e.Local, Caret: caret})
	}
	if err == nil {
		in.action.ExpectEffects()
		in.action.MovesFocus = true
		in.action.ClearTarget()
	}
	return err
}

// SelectText selects an element's text, or a phrase in it or on the page.
func (in Input) SelectText(ctx context.Context, eid, phrase string) error {
	if eid+strings.TrimSpace(phrase) == "" {
		return fault.Invalid("Give an eid, a text, or both.")
	}
	e, err := in.tab.ElementOrPage(ctx, eid)
	if err != nil {
		return err
	}
	in.action.SetTarget(e)
	selected, err := extractor.SelectText(ctx, e.Document, wire.TextRequest{ID: e.Local, Text: strings.TrimSpace(phrase)})
	if err == nil {
		in.action.ExpectEffects()
		tab.Kept[selection](in.tab).document = e.Document
		in.tab.Note(reply.Leaf("selected", reply.Cut(selected, tab.MaxNoteText)))
	}
	return err
}

// Copy puts an element's text, or the selection, on the session's own clipboard.
func (in Input) Copy(ctx context.Context, eid string) error {
	var err error
	if eid != "" {
		err = in.SelectText(ctx, eid, "")
	}
	if err == nil {
		err = in.action.Begin(ctx)
	}
	if err != nil {
		return err
	}
	d := tab.Kept[selection](in.tab).document
	if !slices.Contains(in.tab.Documents(), d) {
		d = in.focusedDocument(ctx)
	}
	copied, err := extractor.Copy(ctx, d)
	if err != nil {
		return err
	} else if copied == "" {
		return fault.New(fault.NotFound, "Nothing is selected. Give an eid, or use select_text first.")
	}
	in.clipboard.text.Store(&copied)
	in.action.ExpectEffects()
	in.tab.Remark("Copied %d characters.", utf8.RuneCountInString(copied))
	return nil
}

// Paste pastes text, or what was last copied, into an element or at the focus.
func (in Input) Paste(ctx context.Context, eid string, text *string) error {
	text = cmp.Or(text, in.clipboard.text.Load())
	if text == nil || len(*text) > maxText {
		return fault.Invalid("Give a text of up to 1 MB, or copy something first.")
	}
	var err error
	if eid != "" {
		err = in.Focus(ctx, eid, "")
	}
	if err == nil {
		err = in.action.Begin(ctx)
	}
	if err != nil {
		return err
	}
	d := in.focusedDocument(ctx)
	pasted, err := d.FillSecrets(ctx, *text)
	if err != nil {
		return err
	}
	taken, err := extractor.Paste(ctx, d, pasted)
	if err != nil {
		return err
	}
	in.action.ExpectEffects()
	if taken {
		return nil
	}
	return in.tab.Page().InsertText(ctx, pasted)
}

// ReadClipboard notes what the page itself has copied, as a "Copy link" button does.
func (in Input) ReadClipboard(ctx context.Context) error {
	if !in.tab.Browser().Headless || in.tab.Workspace.Isolated {
		return fault.New(
			fault.Blocked,
			"This browser's clipboard is shared with a person or other clients, so it is not read.",
		)
	}
	err := in.action.Begin(ctx)
	if err == nil {
		err = in.tab.Page().Context().Grant(ctx, "clipboard-read", address.Origin(in.tab.Page().Info().URL))
	}
	if err != nil {
		return tab.AsInvalid(err, "The clipboard cannot be read on this page: %s.")
	}
	text, err := extractor.ReadClipboard(ctx, in.tab.Main())
	if _, refused := errors.AsType[*driver.ScriptError](err); refused {
		return fault.Invalid("The clipboard can be read only on an https or localhost page.")
	} else if err == nil {
		in.clipboard.text.Store(&text)
		in.tab.Note(reply.Leaf("clipboard", reply.Data(text, 2000)))
	}
	return err
}

func (in Input) focusedDocument(ctx context.Context) *tab.Document {
	for _, d := range in.tab.Documents() {
		if focused, _ := extractor.HasFocus(ctx, d); focused {
			return d
		}
	}
	return in.tab.Main()
}
