// Package state holds the server's copy of a page's lines, and writes baselines and diffs within a budget.
package state

import (
	"reflect"
	"slices"
	"strings"

	"agentweb/internal/wire"
)

// Line is a line of one document. It never changes; a changed line is a new Line.
type Line struct {
	wire.Line
	Document *Document
}

// Document is a copy of one frame's lines, kept current by patches.
type Document struct {
	ID      string
	Version string
	Page    wire.Page
	Lines   []*Line
	// Children holds the documents of child frames by frame id, and Unread why any is missing.
	Children map[string]*Document
	Unread   map[string]string

	byKey  map[int]*Line
	inView map[int]bool
	// ticks holds, by key, the places of the numbers that move by themselves.
	ticks map[int][]int
}

// Apply brings the copy up to date. The lines stand for those of the patch, with all that it withheld.
func (d *Document) Apply(patch wire.Patch, lines []*Line) {
	earlier := d.byKey
	if patch.Full || d.byKey == nil {
		d.Lines, d.byKey = nil, make(map[int]*Line, len(lines))
	}
	d.ID, d.Version, d.Page = patch.Document, patch.Version, patch.Page
	d.inView = keySet(patch.InView)
	if d.ticks == nil {
		d.ticks = map[int][]int{}
	}
	sent := make(map[int]bool, len(lines))
	for _, line := range lines {
		delete(d.ticks, line.Key)
		if same := earlier[line.Key]; same != nil && reflect.DeepEqual(same.Line, line.Line) {
			line = same
		}
		d.byKey[line.Key], sent[line.Key] = line, true
	}
	for _, tick := range patch.Ticks {
		d.ticks[tick.Key] = tick.Numbers
	}
	if len(lines)+len(patch.Keys)+patch.Removed > 0 {
		d.reorder(patch, sent)
	}
}

func (d *Document) reorder(patch wire.Patch, sent map[int]bool) {
	start := min(patch.Start, len(d.Lines))
	end := min(start+patch.Removed, len(d.Lines))
	lines := make([]*Line, 0, len(d.Lines)-(end-start)+len(patch.Keys))
	keep := func(kept []*Line) {
		for _, line := range kept {
			if sent[line.Key] {
				line = d.byKey[line.Key]
			}
			lines = append(lines, line)
		}
	}
	keep(d.Lines[:start])
	for _, key := range patch.Keys {
		if line := d.byKey[key]; line != nil {
			lines = append(lines, line)
		}
	}
	keep(d.Lines[end:])
	if end > start {
		staying := keySet(patch.Keys)
		for _, line := range d.Lines[start:end] {
			if !staying[line.Key] && !sent[line.Key] {
				delete(d.byKey, line.Key)
				delete(d.ticks, line.Key)
			}
		}
	}
	d.Lines = lines
}

// Line returns the line with a key, or nil.
func (d *Document) Line(key int) *Line { return d.byKey[key] }

func keySet(keys []int) map[int]bool {
	set := make(map[int]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// Text is an item's text, with the labels of the controls in it.
func Text(item wire.Item) string {
	if len(item.Parts) == 0 {
		return item.Text
	}
	var out strings.Builder
	for _, part := range item.Parts {
		out.WriteString(part.Text)
	}
	return out.String()
}

// WithIDs lists an item and its parts, as far as they have ids.
func WithIDs(item wire.Item) []wire.Item {
	return slices.DeleteFunc(append([]wire.Item{item}, item.Parts...), func(part wire.Item) bool { return part.ID == "" })
}

// Attribute returns the value of one of an item's attributes.
func Attribute(item wire.Item, name string) string {
	for i := 0; i+1 < len(item.Attrs); i += 2 {
		if item.Attrs[i] == name {
			return item.Attrs[i+1]
		}
	}
	return ""
}

// isField reports whether an item holds a value.
func isField(item wire.Item) bool {
	return item.Tag == "inp" || item.Tag == "sel" || item.Tag == "chk" || item.Tag == "rad" || item.Kind == "slider"
}

func has(item wire.Item, test func(wire.Item) bool) bool {
	return test(item) || slices.ContainsFunc(item.Parts, test)
}

// IsTerminal reports whether an item is a terminal, whose value is its screen.
func IsTerminal(item wire.Item) bool {
	return item.Tag == "inp" && Attribute(item, "type") == "terminal"
}
