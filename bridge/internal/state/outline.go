package state

import (
	"regexp"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// A shorter run saves too little. In the content, only a toolbar is as long as leastToolbar.
	leastOutlined, leastToolbar = 3, 6
	// maxOutlined keeps an outline small enough for a budget to take a part of a long menu.
	maxOutlined = 24
	// wordsInID is how many words of its label an id has at most.
	wordsInID     = 3
	maxJoinedText = 40
)

var wordPattern = regexp.MustCompile(`[\p{L}\p{M}]+|\p{N}+`)

// outline stands for lines that are printed in a shorter form.
type outline struct{ lines []*Line }

// isToldByID reports whether a control has no state, and a label that its id repeats.
func isToldByID(item wire.Item) bool {
	isClosedMenu := slices.Equal(item.Attrs, []string{"expanded", "false"})
	if (item.Tag != "link" && item.Tag != "btn") || (len(item.Attrs) > 0 && !isClosedMenu) {
		return false
	}
	words, inID := wordPattern.FindAllString(item.Text, -1), wordPattern.FindAllString(item.ID, -1)
	// An id leaves out a count or a price.
	isLost := func(one string) bool { return one[0] <= '9' && !slices.Contains(inID, one) }
	return len(words) <= wordsInID && !slices.ContainsFunc(words, isLost)
}

func isFoldable(e Entry) bool {
	return e.layer == onPage && e.Live == "" && e.folded == nil && e.Region != "dialog"
}

// plainControls gives the ids of a line that an outline can stand for, and otherwise nil.
func (v *View) plainControls(e Entry, focused string) (ids []string) {
	if !isFoldable(e) {
		return nil
	}
	controls := controlsAlone(e.Item)
	if e.Item.Kind == "row" && len(e.Item.Attrs) > 0 {
		return nil
	}
	// Rows of several buttons are records.
	if isContent(e) && len(controls) > 1 && e.Item.Kind == "row" {
		return nil
	}
	for _, item := range controls {
		if !isToldByID(item) || item.ID == focused || (isContent(e) && item.Tag != "btn") {
			return nil
		}
		// Only their addresses tell links of one label apart.
		if item.Href != "" && v.isAmbiguous(item.Text) {
			return nil
		}
		ids = append(ids, item.ID)
	}
	return ids
}

// outlined puts their ids in place of the runs of plain controls around the content, and of the toolbars in it.
func (v *View) outlined(entries []Entry, focused string) []Entry {
	return foldEach(entries, func(start int) (*reply.Node, int) {
		first := entries[start]
		if isTabWithLink(entries[start:], focused) {
			tab := outline{[]*Line{first.Line, entries[start+1].Line}}
			return Printer{Focused: focused}.entry(first).From(tab), len(tab.lines)
		}
		var ids []string
		var run outline
		for _, e := range entries[start:] {
			more := v.plainControls(e, focused)
			isElsewhere := e.Region != first.Region || (e.place != "" && len(ids) > 0)
			if more == nil || isElsewhere || len(ids) >= maxOutlined {
				break
			}
			ids, run.lines = append(ids, more...), append(run.lines, e.Line)
		}
		if len(ids) < leastOutlined || (isContent(first) && len(ids) < leastToolbar && !isInToolbar(entries, start)) {
			return nil, 1
		}
		controls := reply.Element("controls").Attr("ids", strings.Join(ids, " ")).From(run)
		return controls.TextAttr("under", reply.Cut(first.place, maxPlace)), len(run.lines)
	})
}

// isTabWithLink reports whether the entries begin with a tab, and the link in it that leads to its panel.
func isTabWithLink(entries []Entry, focused string) bool {
	if len(entries) < 2 || entries[0].Item.Kind != "tab" || entries[0].folded != nil || entries[1].folded != nil {
		return false
	}
	link := entries[1].Item
	isPlain := link.Tag == "link" && len(link.Attrs) == 0 && link.ID != focused && strings.HasPrefix(link.Href, "#")
	return isPlain && link.Text == entries[0].Item.Text
}

// isInToolbar reports whether an entry is one of many buttons in a row, whatever their states and labels.
func isInToolbar(entries []Entry, at int) bool {
	count := 1
	for _, step := range []int{-1, 1} {
		for i := at + step; i >= 0 && i < len(entries) && entries[i].Item.Tag == "btn" && count < leastToolbar; i += step {
			count++
		}
	}
	return count >= leastToolbar
}

// withShortTextsJoined puts each run of short texts, such as names and their values, in one element.
func withShortTextsJoined(entries []Entry) []Entry {
	return foldEach(entries, func(start int) (*reply.Node, int) {
		var texts []string
		var run outline
		for _, e := range entries[start:] {
			isShort := e.Item.Tag == "text" && len(e.Item.Parts)+len(e.Item.Attrs) == 0 && len(e.Item.Text) <= maxJoinedText
			if !isShort || !isFoldable(e) || e.Region != entries[start].Region || len(texts) == maxOutlined {
				break
			}
			texts, run.lines = append(texts, e.Item.Text), append(run.lines, e.Line)
		}
		if len(texts) < leastOutlined {
			return nil, 1
		}
		return reply.Leaf("text", strings.Join(texts, "\n")).From(run), len(texts)
	})
}

// PrintedLines gives the lines that a node of a state shows, or stands for.
func PrintedLines(node *reply.Node) []*Line {
	switch source := node.Source().(type) {
	case *Line:
		return []*Line{source}
	case outline:
		return source.lines
	case fold:
		return source.seen
	}
	return nil
}
