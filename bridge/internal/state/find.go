package state

import (
	"regexp"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// Text found in a long paragraph comes with this much on either side.
	excerptMargin = 200
	maxContext    = 160
)

var kindTags = map[string]string{
	"button": "btn", "link": "link", "textbox": "inp", "checkbox": "chk", "radio": "rad",
	"combobox": "sel", "heading": "h", "image": "img", "canvas": "canvas", "alert": "alert",
}

// Query says what to find. With no kind and no pattern it lists whole lines.
type Query struct {
	Kind    string
	Pattern *regexp.Regexp
	Region  string
	// Readable includes text that is no control.
	Readable bool
}

// Match is one item that was found.
type Match struct {
	Entry Entry
	Item  wire.Item
	// whole is set when the item is the entry's line and not a part of it.
	whole bool
	index int
}

// Find returns all matches in reading order.
func (v *View) Find(q Query) (matches []Match) {
	for i, e := range v.Entries {
		if q.Region != "" && e.Region != q.Region && (q.Region != "alert" || e.Live == "") && !q.widensTo(e) {
			continue
		}
		parts := len(matches)
		if q.Kind != "" || q.Pattern != nil || !q.Readable {
			for _, part := range e.Item.Parts {
				if part.ID != "" && q.accepts(part, 0) {
					matches = append(matches, Match{e, part, false, i})
				}
			}
		}
		if (len(matches) == parts || q.Kind != "") && q.accepts(e.Item, e.Level) {
			matches = append(matches, Match{e, e.Item, true, i})
		}
	}
	return matches
}

// widensTo lets a search of main include its forms. A plain listing stays exact, since cuts count offsets by it.
func (q Query) widensTo(e Entry) bool {
	return q.Region == "main" && e.Region == "form" && (q.Kind != "" || q.Pattern != nil)
}

func (q Query) accepts(item wire.Item, level int) bool {
	isText := item.Tag == "text" || item.Kind == "row" || item.Kind == "header"
	switch {
	case q.Kind == "row" && item.Kind != "row" && item.Kind != "header":
		return false
	case q.Kind == "heading" && level > 0, q.Kind == "combobox" && Attribute(item, "type") == "combobox":
	case q.Kind != "" && q.Kind != "row" && item.Tag != kindTags[q.Kind]:
		return false
	case q.Kind == "" && isText && !q.Readable:
		return false
	}
	if q.Pattern == nil || q.Pattern.MatchString(Text(item)) {
		return true
	}
	// An arrow or a cross has its words in its id.
	if item.Text != "" && item.Tag != "text" && !wordPattern.MatchString(item.Text) &&
		q.Pattern.MatchString(firstWordOfID(item)) {
		return true
	}
	return slices.ContainsFunc([]string{"text", "val", "title"}, func(name string) bool {
		value := Attribute(item, name)
		return value != "" && q.Pattern.MatchString(value)
	})
}

func firstWordOfID(item wire.Item) string {
	_, words, _ := strings.Cut(item.ID, "-")
	first, _, _ := strings.Cut(words, "-")
	return first
}

// NeedsID reports whether the match is text, which gets its id on request.
func (m Match) NeedsID() bool { return m.Item.ID == "" }

// Print returns a match with its region and what surrounds it.
func (v *View) Print(m Match, q Query) *reply.Node {
	node := Printer{WholeHrefs: !m.whole || m.Item.Tag == "link", Focused: v.Focused}.Item(m.Item)
	text := Text(m.Item)
	if m.Item.Tag == "text" && q.Pattern != nil && len(text) > 3*excerptMargin && q.Pattern.MatchString(text) {
		node = reply.Leaf("text", reply.Around(text, q.Pattern, excerptMargin)).Attr("id", m.Item.ID)
	}
	node.Attr("region", m.Entry.Region).Attr("unread", m.Entry.Unread).Flag("covered", v.Behind(m.Entry))
	if m.whole || q.Kind != "" || q.Pattern != nil {
		node.From(m.Entry.Line)
	}
	if q.Kind != "" || q.Pattern != nil {
		node.TextAttr(v.surroundings(m))
	}
	return node
}

func (v *View) surroundings(m Match) (attribute string, _ reply.Text) {
	line := Text(m.Entry.Item)
	switch {
	case m.whole:
		return v.whatIsAbove(m)
	case line == m.Item.Text:
		return "", reply.Text{}
	case m.Entry.Item.Kind == "row":
		return "row", reply.Cut(line, maxContext*2)
	}
	return "near", reply.Around(line, regexp.MustCompile(regexp.QuoteMeta(m.Item.Text)), maxContext/2)
}

func (v *View) whatIsAbove(m Match) (attribute string, _ reply.Text) {
	const lookBack = 400
	for i := m.index - 1; i >= max(0, m.index-lookBack) && m.Item.Tag != "h"; i-- {
		switch e := v.Entries[i]; {
		case e.Item.Kind == "header" && m.Item.Kind == "row":
			return "columns", reply.Cut(Text(e.Item), maxContext)
		case e.Item.Tag == "h" && (e.Region == m.Entry.Region || (isContent(e) && isContent(m.Entry))):
			return "under", reply.Cut(Text(e.Item), maxContext/2)
		}
	}
	return "", reply.Text{}
}
