package tab

import (
	"agentweb/bridge/internal/state"
	"agentweb/driver"
)

// told is what the agent has been told of a tab.
type told struct {
	state.Shown
	step    int
	scrollY int
	// document is the main document that the agent has seen, or has chosen not to look at, and mark is when.
	document string
	mark     driver.Mark
	// messages holds the ids of the messages that the notes report.
	messages map[string]bool
	// restyled is set when a note reports that a control looks different.
	restyled bool
}

// isOfAnotherDocument reports whether the ids that the agent has were given by a document that is gone.
func (t *told) isOfAnotherDocument(main *Document) bool {
	// A blank page had nothing that an id could have meant.
	wasBlank := t.URL == "about:blank" && t.Document == t.document
	return t.document != "" && t.document != main.ID && !wasBlank
}

// Acknowledge notes that ids now mean what they mean on the page as it was last read.
func (t *Tab) Acknowledge() {
	t.told.document, t.told.mark = t.main.ID, t.Page().Mark()
	t.ids.orphans = nil
}

// AcknowledgeLoss notes that the agent has been told that the document it knew is gone.
func (t *Tab) AcknowledgeLoss() { t.told.document = "" }

// show notes that the agent is being given the view, as a baseline or as a diff.
func (t *Tab) show(baseline bool) {
	t.told.Show(t.view, t.main.ID, baseline)
	t.told.scrollY = t.view.Page.ScrollY
	clear(t.told.messages)
	t.told.restyled = false
}
