package state

import (
	"regexp"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// A run of controls with no name is folded from this length on.
	leastBlankRun = 12
	// Colours are worth listing in a palette, and no longer in a heat map.
	leastColouredRun = 41
)

var colourName = regexp.MustCompile(`^\w+ #[0-9a-f]{6}$`)

// run is some controls in a row that are alike, and have no name but their colour.
type run struct {
	first, last wire.Item
	count       int
	coloured    bool
}

func isBlank(item wire.Item) bool {
	isControl := item.Tag == "btn" || item.Tag == "chk" || item.Tag == "rad" || item.Kind == "option"
	return isControl && len(item.Attrs) == 0 && (item.Text == "" || colourName.MatchString(item.Text))
}

// controlsAlone gives the item of a line, or its parts without what only separates them.
func controlsAlone(line wire.Item) []wire.Item {
	if line.Tag != "text" && line.Kind != "row" {
		return []wire.Item{line}
	}
	separates := func(part wire.Item) bool { return part.Tag == "" && strings.Trim(part.Text, " |·") == "" }
	return slices.DeleteFunc(slices.Clone(line.Parts), separates)
}

// take adds a line to the run if it holds only such controls.
func (r *run) take(line wire.Item) bool {
	longer := *r
	for _, item := range controlsAlone(line) {
		if !longer.add(item) {
			return false
		}
	}
	took := longer.count > r.count
	*r = longer
	return took
}

func (r *run) add(item wire.Item) bool {
	if !isBlank(item) || (r.count > 0 && item.Tag != r.first.Tag) {
		return false
	}
	if r.count == 0 {
		r.first = item
	}
	r.last, r.coloured = item, r.coloured || item.Text != ""
	r.count++
	return true
}

func (r *run) isLong() bool {
	return r.count >= leastColouredRun || (r.count >= leastBlankRun && !r.coloured)
}

// foldRuns puts one entry, which names the call that lists them, in place of each long run.
func foldRuns(entries []Entry) []Entry {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return has(e.Item, isBlank) }) {
		return entries
	}
	return foldEach(entries, func(start int) (*reply.Node, int) {
		first, end := entries[start], start
		var r run
		for end < len(entries) && entries[end].Region == first.Region && r.take(entries[end].Item) {
			end++
		}
		if !r.isLong() {
			return nil, max(1, end-start)
		}
		const advice = "%d alike controls with no name, %s to %s. Use find with region=%s offset=%d to list them"
		return reply.Comment(advice, r.count, r.first.ID, r.last.ID, first.Region, first.ordinal), end - start
	})
}

// foldEach asks for the run that begins at each place: its length, and the node to print for it, or nil to keep it.
func foldEach(entries []Entry, runAt func(start int) (folded *reply.Node, length int)) []Entry {
	kept := make([]Entry, 0, len(entries))
	for start := 0; start < len(entries); {
		folded, length := runAt(start)
		if first := entries[start]; folded != nil {
			first.folded, first.alsoFor = folded, length-1
			kept = append(kept, first)
		} else {
			kept = append(kept, entries[start:start+length]...)
		}
		start += length
	}
	return kept
}
