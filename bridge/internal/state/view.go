package state

import (
	"slices"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Regions lists the names of regions.
var Regions = []string{"header", "nav", "main", "aside", "footer", "search", "form", "dialog", "alert"}

type layer uint8

const (
	onPage layer = iota
	inModal
	inFront
)

// Entry is a line in its place on the whole page.
type Entry struct {
	*Line
	// Region may differ from the line's own, inside a frame or a layer.
	Region string
	InView bool
	// Unread says why a frame's content does not follow.
	Unread string

	layer layer
	// ordinal is the offset at which find lists the entry within its region.
	ordinal int
	// folded is printed in place of the entry, if it stands for a run of lines or a whole region.
	folded *reply.Node
	// alsoFor counts the later lines that it stands for, which a cut leaves out with it.
	alsoFor int
	// place is what a diff says it is under, and isNew is set if the diff adds it.
	place string
	isNew bool
}

// View is a page with its frames joined, in reading order.
type View struct {
	Page    wire.Page
	Entries []Entry
	// Focused is the id of the element that has the focus, in whichever frame.
	Focused string

	blocked bool
	targets map[string]string
}

// NewView joins a main document and its frames.
func NewView(main *Document) *View {
	v := &View{Page: main.Page, Entries: make([]Entry, 0, len(main.Lines)), blocked: len(main.Page.Modal) > 0}
	v.add(main, nil)
	counts := make([]int, len(Regions)+1)
	region, slot := "", 0
	for i := range v.Entries {
		e := &v.Entries[i]
		if e.Region != region {
			region, slot = e.Region, slices.Index(Regions, e.Region)+1
		}
		e.ordinal = counts[slot]
		counts[slot]++
	}
	return v
}

func (v *View) add(d *Document, owner *Entry) {
	modal, front := keySet(d.Page.Modal), keySet(d.Page.Front)
	if d.Page.Focused != "" {
		v.Focused = d.Page.Focused
	}
	for _, line := range d.Lines {
		e := Entry{Line: line, Region: line.Region, InView: d.inView[line.Key]}
		if front[line.Key] || (owner != nil && modal[line.Key]) {
			e.layer, e.Region = inFront, "dialog"
		} else if modal[line.Key] {
			e.layer, e.Region = inModal, "dialog"
		}
		if owner != nil {
			e.InView = e.InView && owner.InView
			if owner.Region != "main" {
				e.Region = owner.Region
			}
			if owner.layer != onPage || v.blocked {
				e.layer = owner.layer
			}
		}
		if line.Frame == "" {
			v.Entries = append(v.Entries, e)
		} else {
			v.addFrame(d, e)
		}
	}
}

func (v *View) addFrame(d *Document, e Entry) {
	child := d.Children[e.Frame]
	if e.Unread = d.Unread[e.Frame]; child != nil {
		e.Unread = child.Page.Unread
	}
	v.Entries = append(v.Entries, e)
	if child != nil {
		v.add(child, &e)
	}
}

// Behind reports whether a modal keeps the entry from being used.
func (v *View) Behind(e Entry) bool { return v.blocked && e.layer == onPage && e.Live == "" }

// listed returns what a baseline shows: popovers first, and under a modal nothing of the page but its messages.
func (v *View) listed() []Entry {
	if !v.blocked && !slices.ContainsFunc(v.Entries, func(e Entry) bool { return e.layer == inFront }) {
		return v.Entries
	}
	entries := slices.DeleteFunc(slices.Clone(v.Entries), v.Behind)
	slices.SortStableFunc(entries, func(a, b Entry) int { return int(b.layer) - int(a.layer) })
	return entries
}

// isAmbiguous reports whether links with this label go to different places.
func (v *View) isAmbiguous(label string) bool {
	const several = "\x00"
	if v.targets == nil {
		v.targets = map[string]string{}
		note := func(item wire.Item) bool {
			if known, seen := v.targets[item.Text]; item.Href != "" && seen && known != item.Href {
				v.targets[item.Text] = several
			} else if item.Href != "" {
				v.targets[item.Text] = item.Href
			}
			return false
		}
		for _, e := range v.Entries {
			has(e.Item, note)
		}
	}
	return v.targets[label] == several
}
