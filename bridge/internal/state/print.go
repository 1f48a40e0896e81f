package state

import (
	"cmp"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	shortHref = 32
	// Past this length an address is mostly tracking, and the id tells the links apart.
	longHref  = 100
	wholeHref = 4096
)

// Printer turns items into the nodes of a reply.
type Printer struct {
	// WholeHrefs prints every link's address, however long.
	WholeHrefs bool
	// Focused is the id of the item to mark as having the focus.
	Focused string
	view    *View
	// brief prints the control of a row that is nothing else in its place.
	brief bool
}

// Item returns the node of one item.
func (p Printer) Item(item wire.Item) *reply.Node {
	if item.Tag == "" {
		return reply.Words(item.Text)
	}
	return reply.Leaf(item.Tag, item.Text).
		Attr("id", item.ID).
		Attr("kind", kindOf(item)).
		Attrs(item.Attrs).
		Flag("focused", item.ID != "" && item.ID == p.Focused).
		TextAttr("href", p.href(item)).
		Inline(p.Items(item.Parts)...)
}

// Items returns a node for each item.
func (p Printer) Items(items []wire.Item) []*reply.Node {
	nodes := make([]*reply.Node, len(items))
	for i, item := range items {
		nodes[i] = p.Item(item)
	}
	return nodes
}

func kindOf(item wire.Item) string {
	if item.Tag == "elt" {
		return item.Kind
	}
	return ""
}

func (p Printer) entry(e Entry) *reply.Node {
	item := e.Item
	if p.brief && item.Kind == "row" && len(item.Attrs) == 0 && len(item.Parts) == 1 && item.Parts[0].Tag == "btn" {
		item = item.Parts[0]
	}
	return p.Item(item).Attr("unread", e.Unread).TextAttr("under", reply.Cut(e.place, maxPlace)).From(e.Line)
}

// costsMore reports whether some entries would take more tokens than a limit.
func (p Printer) costsMore(entries []Entry, limit int) bool {
	return slices.ContainsFunc(entries, func(e Entry) bool {
		limit -= reply.Tokens(cmp.Or(e.folded, p.entry(e)))
		return limit < 0
	})
}

func (p Printer) href(item wire.Item) reply.Text {
	href := item.Href
	switch {
	case href == "#" || strings.HasPrefix(href, "javascript:"):
		return reply.Text{}
	case strings.HasPrefix(href, "data:"):
		return reply.Cut(href, shortHref)
	case p.WholeHrefs || len(href) <= shortHref:
		return reply.Cut(href, wholeHref)
	case item.Text == "" || (p.view != nil && p.view.isAmbiguous(item.Text)):
		return reply.Cut(href, longHref)
	}
	return reply.Text{}
}
