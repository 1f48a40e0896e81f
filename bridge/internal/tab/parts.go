package tab

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const maxWindowsNamed = 5

// Windows lists the grids, lists, editors and terminals that draw only a part of what they hold, as the page was
// last read: those in an element, or with no id those of the whole page.
func (t *Tab) Windows(ctx context.Context, within Element) (windows []wire.Item) {
	for _, e := range t.view.Entries {
		for _, item := range state.WithIDs(e.Item) {
			if state.Attribute(item, "partial") != "" {
				windows = append(windows, item)
			}
		}
	}
	if len(windows) == 0 || within.Local == "" {
		return windows
	}
	inside, err := extractor.Windows(ctx, within.Document, within.Target())
	if err != nil {
		// Naming too many does less harm than naming none.
		return windows
	}
	for i := range inside {
		within.Document.Rename(&inside[i])
	}
	return inside
}

// IsList tells a window on rows from one on text.
func IsList(window wire.Item) bool { return window.Tag == "elt" }

// WindowNote warns that only the drawn parts of some elements were searched, printed or the like.
// It is nil if there are none. Editors and terminals count if withText is set.
func (t *Tab) WindowNote(ctx context.Context, within Element, done string, withText bool) *reply.Node {
	windows := t.Windows(ctx, within)
	var notes []reply.Text
	if lists := idsOf(windows, true); lists != "" {
		const advice = "get_table with all, or find with deep, goes through the rest."
		notes = append(notes, reply.Format("Only the drawn rows of the partial %s are %s. %s", lists, done, advice))
	}
	if texts := idsOf(windows, false); texts != "" && withText {
		const advice = "read_page with that eid gives all."
		notes = append(notes, reply.Format("Only the drawn lines of the partial %s are %s. %s", texts, done, advice))
	}
	if len(notes) == 0 {
		return nil
	}
	return reply.Comment("%s", reply.Join(notes, " "))
}

func idsOf(windows []wire.Item, lists bool) string {
	var ids []string
	for _, window := range windows {
		if IsList(window) == lists {
			ids = append(ids, window.ID)
		}
	}
	if len(ids) > maxWindowsNamed {
		ids = slices.Concat(ids[:maxWindowsNamed], []string{"and more"})
	}
	return strings.Join(ids, ", ")
}
