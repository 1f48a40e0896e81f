package state

import (
	"fmt"
	"slices"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// A shorter run costs less than the line that would stand for it.
	leastSameRun = 3
	// maxFamiliar is how many lines of each region are remembered.
	maxFamiliar  = 1000
	maxRunsLabel = 30
)

// Familiar holds each region of a site as the agent last had it, so that the next page need not repeat it.
type Familiar struct {
	regions map[string][]*Line
	// seen holds the lines that were printed, or that a fold stood for.
	seen map[*Line]bool
}

// fold stands for the lines of a run, or of a region, that the agent has seen.
type fold struct{ seen []*Line }

func signature(item wire.Item) string { return fmt.Sprintf("%q", item) }

// Learn takes note of a state that the agent is given. A region that the page lacks stays as it was.
func (f *Familiar) Learn(v *View, state *reply.Node) {
	now, seen := map[string][]*Line{}, map[*Line]bool{}
	for _, e := range v.Entries {
		if e.layer == onPage && len(now[e.Region]) < maxFamiliar {
			now[e.Region] = append(now[e.Region], e.Line)
		}
	}
	for region, lines := range f.regions {
		if now[region] == nil {
			now[region] = lines
		}
		for i, line := range lines {
			if !f.seen[line] {
				continue
			}
			seen[line] = true
			// A line that was read again is a new one, though it may say the same.
			if again := now[region]; i < len(again) && again[i] != line && signature(again[i].Item) == signature(line.Item) {
				seen[again[i]] = true
			}
		}
	}
	state.Walk(func(node *reply.Node) {
		for _, line := range PrintedLines(node) {
			seen[line] = true
		}
	})
	f.regions, f.seen = now, seen
}

// foldIn puts one entry in place of each region, and each run of lines, that is as the agent last saw it.
// Content is folded only if asked for, and never as a whole.
func (f *Familiar) foldIn(entries []Entry, content bool) []Entry {
	byRegion := map[string][]int{}
	for i, e := range entries {
		if e.layer == onPage && len(byRegion[e.Region]) <= maxFamiliar {
			byRegion[e.Region] = append(byRegion[e.Region], i)
		}
	}
	entries = slices.Clone(entries)
	gone := make([]bool, len(entries))
	for region, places := range byRegion {
		earlier := f.earlierPlaces(region, entries, places)
		switch first := entries[places[0]]; {
		case !isContent(first) && f.isWhole(region, earlier):
			f.foldRegion(entries, places, gone)
		case !isContent(first) || content:
			f.foldRunsOf(entries, places, earlier, gone)
		}
	}
	kept := entries[:0]
	for i, e := range entries {
		if !gone[i] {
			kept = append(kept, e)
		}
	}
	return kept
}

// earlierPlaces gives, for some entries, where an equal line stood in the region before, or -1.
func (f *Familiar) earlierPlaces(region string, entries []Entry, places []int) []int {
	before, first := make([]string, len(f.regions[region])), map[string]int{}
	for at, line := range slices.Backward(f.regions[region]) {
		before[at] = signature(line.Item)
		first[before[at]] = at
	}
	earlier, next := make([]int, len(places)), 0
	for i, place := range places {
		e := entries[place]
		at, isKnown := first[signature(e.Item)]
		if next < len(before) && before[next] == signature(e.Item) {
			at = next
		}
		// A message is news each time, and a frame that was not read says so.
		if !isKnown || e.Live != "" || e.Unread != "" || e.folded != nil {
			at = -1
		}
		earlier[i], next = at, at+1
	}
	return earlier
}

func (f *Familiar) isWhole(region string, earlier []int) bool {
	for i, at := range earlier {
		if at != i {
			return false
		}
	}
	// A region that lay behind a dialog was never shown.
	wasShown := slices.ContainsFunc(f.regions[region], func(line *Line) bool { return f.seen[line] })
	return wasShown && len(earlier) == len(f.regions[region]) && len(earlier) < maxFamiliar
}

func (f *Familiar) foldRegion(entries []Entry, places []int, gone []bool) {
	first := &entries[places[0]]
	var whole fold
	for i, place := range places {
		if gone[place] = i > 0; f.seen[f.regions[first.Region][i]] {
			whole.seen = append(whole.seen, entries[place].Line)
		}
	}
	first.folded = reply.Element("region").Attr("name", first.Region).Bool("same", true).From(whole)
	first.folded.NonZero("trimmed", len(places)-len(whole.seen))
}

func (f *Familiar) foldRunsOf(entries []Entry, places, earlier []int, gone []bool) {
	before := f.regions[entries[places[0]].Region]
	isSeen := func(i int) bool {
		return earlier[i] >= 0 && f.seen[before[earlier[i]]] && entries[places[i]].Level != 1
	}
	for start := 0; start < len(places); {
		var run fold
		end := start
		for end < len(places) && isSeen(end) && earlier[end] == earlier[start]+end-start {
			run.seen = append(run.seen, entries[places[end]].Line)
			end++
		}
		if len(run.seen) >= leastSameRun {
			for _, place := range places[start+1 : end] {
				gone[place] = true
			}
			entries[places[start]].folded = reply.Element("same").Int("items", len(run.seen)).From(run).
				TextAttr("from", labelOf(run.seen[0].Item)).TextAttr("to", labelOf(run.seen[len(run.seen)-1].Item))
		}
		start = max(end, start+1)
	}
}

func labelOf(item wire.Item) reply.Text {
	if named := WithIDs(item); len(named) > 0 {
		return reply.Plain(named[0].ID)
	}
	return reply.Cut(Text(item), maxRunsLabel)
}

func isFold(e Entry) bool {
	if e.folded == nil {
		return false
	}
	_, is := e.folded.Source().(fold)
	return is
}
