package tab

import (
	"context"
	"slices"
	"strings"
	"time"

	"agentweb/bridge/internal/state"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/tokens"
	"agentweb/internal/wire"
)

const (
	editorSearchTimeout = 15 * time.Second
	maxEditorsSought    = 10
	maxOutputTokens     = 1000
)

// editorSigns is what the lines of a document have shown of code editors and terminals.
type editorSigns struct {
	// ever is set once there was one, and fresh when one has come or changed since the last search.
	ever, fresh bool
}

func (s *editorSigns) look(item wire.Item) {
	isEditor := func(item wire.Item) bool { return state.Attribute(item, "type") == "code" || state.IsTerminal(item) }
	if isEditor(item) || slices.ContainsFunc(item.Parts, isEditor) {
		s.ever, s.fresh = true, true
	}
}

// HasShownEditor reports whether the document has ever had a code editor or a terminal.
func (d *Document) HasShownEditor() bool { return d.editors.ever }

// LinkEditors has the objects behind the document's editors and terminals found, which alone hold all their text.
// Unless that text is needed now, it leaves out the searches that are slow. It reports whether it searched.
// An editor that stays unfound is read as it is drawn, and says so.
func (d *Document) LinkEditors(ctx context.Context, needed bool) (searched bool) {
	if !d.editors.fresh && (!needed || !d.editors.ever) {
		return false
	}
	d.editors.fresh = false
	ctx, cancel := context.WithTimeout(ctx, editorSearchTimeout)
	defer cancel()
	if searched, _ = extractor.HasNewEditor(ctx, d); searched {
		_, _ = d.World.CallInPage(ctx, extractor.AnswerForEditors.Name, nil, nil)
	}
	for range maxEditorsSought {
		editor, none, err := d.World.CallForNode(ctx, extractor.NodeOfHiddenEditor.Name, needed)
		if err != nil || none != nil {
			break
		}
		_, _ = d.World.CallWithListeners(ctx, extractor.AnswerForEditors.Name, &editor)
		searched = true
	}
	return searched
}

// noteOutputs tells what terminals have printed. Of a long output the end matters most.
func (d *Document) noteOutputs(outputs []wire.Output) {
	for _, output := range outputs {
		// A secret may lie across the place of the cut.
		whole := d.tab.Workspace.Exit().Text(reply.Plain(output.Text))
		id, text := d.PublicID(output.ID), tail(whole, maxOutputTokens)
		cut := output.Cut || len(text) < len(whole)
		if cut {
			text = "(read_page with this eid gives what came before.)\n" + text
		}
		d.tab.told.messages[id] = true
		d.tab.NoteFirst(reply.Leaf("output", text).Attr("eid", id).Flag("partial", cut))
	}
}

// tail returns the last lines of a text that cost at most limit tokens, or the end of its last line.
func tail(text string, limit int) string {
	start := len(text)
	for _, line := range slices.Backward(strings.SplitAfter(text, "\n")) {
		if cost := tokens.Estimate(line); cost <= limit {
			start, limit = start-len(line), limit-cost
			continue
		}
		if limit > maxOutputTokens/2 {
			start -= min(limit, len(line))
		}
		break
	}
	return strings.ToValidUTF8(text[start:], "")
}
