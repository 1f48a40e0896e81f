package state

import (
	"slices"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxRemovedListed = 8
	maxRemovedLabel  = 60
	maxTicksListed   = 5
	maxClosedListed  = 4
	// With this share of the main content gone, the agent is on another page.
	routeShare, overhaulShare = 0.5, 0.75
	minOverhaul               = 12
)

// Shown is what the agent has been told, against which the next diff is taken.
type Shown struct {
	URL      string
	Document string
	focused  string
	// page is not updated while a modal hides it. It is nil if it was never shown.
	page []Entry
	// top holds layers and messages.
	top []Entry
}

func (v *View) split() (page, top []Entry) {
	onTop := func(e Entry) bool { return e.layer != onPage || e.Live != "" }
	if !slices.ContainsFunc(v.Entries, onTop) {
		return v.Entries, nil
	}
	page = make([]Entry, 0, len(v.Entries))
	for _, e := range v.Entries {
		if onTop(e) {
			top = append(top, e)
		} else {
			page = append(page, e)
		}
	}
	return page, top
}

// Show records that the agent now knows the view.
func (s *Shown) Show(v *View, document string, baseline bool) {
	page, top := v.split()
	if !v.blocked {
		s.page = page
	} else if baseline {
		s.page = nil
	}
	s.URL, s.Document, s.focused, s.top = v.Page.URL, document, v.Focused, top
}

// DiffOptions says what a diff holds besides the changes.
type DiffOptions struct {
	Limit int
	// Revealed lists lines that a scroll brought into view.
	Revealed map[*Line]bool
	Scrolled bool
	// Focus lists the focused element if the focus moved to it; otherwise only a field other than Target is listed.
	Focus  bool
	Target string
	// Ticks lists a few of the values that change by themselves.
	Ticks bool
	// Restyled is set if the control that was acted on looks different.
	Restyled bool
	// Announced holds the ids of messages that observations report.
	Announced map[string]bool
	// Brief marks what that style leaves out. Entered holds the values that the agent gave, by id.
	Brief   bool
	Entered map[string]string
	// Emptied lists the fields among those that are empty again. Left out, they would seem to hold their values.
	Emptied bool
	// MayBeOutcome has a large diff give way to a brief baseline, if the address has changed or it cannot be whole.
	MayBeOutcome bool
}

// Diff is what changed, as the parts of a state.
type Diff struct {
	Head    *reply.Node
	Regions []*reply.Node
	// Empty is set when nothing changed at all.
	Empty bool
	// Whole is set when no change was left out.
	Whole bool
}

// Diff returns what changed since s. It returns false when a baseline would serve better.
func (v *View) Diff(s *Shown, options DiffOptions) (Diff, bool) {
	page, top := v.split()
	above := compare(s.top, top)
	var below changes
	if !v.blocked {
		below = compare(s.page, page)
		if s.page == nil || isOverhaul(s, v, below) {
			return Diff{}, false
		}
	}
	fresh := slices.Concat(above.fresh, below.fresh)
	ticks := slices.Concat(above.ticks, below.ticks)
	if options.Ticks {
		listed := min(len(ticks), maxTicksListed)
		fresh, ticks = append(fresh, ticks[:listed]...), ticks[listed:]
	}
	removed := slices.Concat(above.removed, below.removed)
	lost := slices.Concat(above.lostParts, below.lostParts)
	kind := "none"
	if len(fresh)+len(removed)+len(lost) > 0 || options.Restyled {
		kind = "mutation"
	}
	children, fresh, removed := messages(fresh, removed, options.Announced)
	if closed := closedLayer(above, top); options.Limit > 0 && closed > maxClosedListed {
		removed = slices.DeleteFunc(removed, inLayer)
		children = append(children, reply.Comment("The dialog region has closed, with all its %d items", closed))
	}
	children = append(children, removals(removed, lost, s.page, options)...)
	printer := Printer{view: v, brief: options.Brief}
	fresh, focusShown := v.widen(fresh, s, options)
	if focusShown {
		printer.Focused = v.Focused
		if kind == "none" && options.Focus {
			kind = "mutation"
		}
	}
	if options.Scrolled {
		kind = "scroll"
	}
	head := reply.Element("diff").
		Attr("type", kind).
		NonZero("added", above.added+below.added).
		NonZero("removed", len(above.removed)+len(below.removed)).
		Flag("reordered", above.reordered || below.reordered).
		NonZero("ticking", len(ticks)).
		Add(children...)
	fresh = withoutRepeatedPlaces(fresh)
	if options.Brief && options.Limit > 0 && printer.costsMore(fresh, largeDiff) {
		fresh = printer.withPlainRows(v.outlined(fresh, printer.Focused))
	}
	l := listing{printer: printer, entries: fresh, printed: map[int]*reply.Node{}}
	diff := Diff{Head: head, Regions: l.within(Remaining(options.Limit, head)), Empty: kind == "none" && len(ticks) == 0}
	if options.Brief {
		diff.markImplied(s, options.Entered)
		v.markRepeatedAddresses(diff.Regions)
	}
	diff.Whole = !l.trimmed && len(ticks) == 0 && !v.blocked
	if len(removed) == 0 || v.blocked {
		return diff, true
	}
	cost := reply.Tokens(head) + reply.Tokens(diff.Regions...)
	isOutcome := s.URL != v.Page.URL || (l.trimmed && !options.Scrolled)
	if options.MayBeOutcome && isOutcome && cost > mostOutcome {
		return diff, false
	}
	const baselineWrappers = 30
	return diff, options.Scrolled || Printer{}.costsMore(v.Entries, cost-baselineWrappers)
}

func (d Diff) markImplied(before *Shown, entered map[string]string) {
	if d.Head.Value("type") != "none" {
		d.Head.ImpliedAttrs("type", "added", "removed").Wrapper()
	}
	markEchoes(d.Regions, before, entered)
	for _, region := range d.Regions {
		if name := region.Value("name"); name == "main" || name == "form" {
			region.ImpliedAttrs("name").Wrapper()
		} else if !slices.ContainsFunc(region.Children(), func(line *reply.Node) bool { return reply.Tokens(line) > 0 }) {
			region.Implied()
		}
	}
}

func inLayer(e Entry) bool { return e.layer != onPage && e.Live == "" }

// closedLayer counts the items of a menu or dialog that went, if none is left.
func closedLayer(above changes, top []Entry) int {
	if slices.ContainsFunc(top, inLayer) {
		return 0
	}
	return len(slices.DeleteFunc(slices.Clone(above.removed), func(e Entry) bool { return !inLayer(e) }))
}

func isOverhaul(s *Shown, v *View, c changes) bool {
	if len(c.removed) == 0 {
		return false
	}
	share := func(entries []Entry) (n float64) {
		for _, e := range entries {
			if isContent(e) {
				n++
			}
		}
		return n
	}
	gone, all := share(c.removed), max(1, share(s.page))
	titleGone := slices.ContainsFunc(c.removed, func(e Entry) bool { return e.Level == 1 })
	if s.URL != v.Page.URL {
		return gone/all >= routeShare || (titleGone && c.added > 1)
	}
	return c.added > 0 && gone/all >= overhaulShare && (titleGone || gone >= minOverhaul)
}

// messages takes the live-region text out of a diff's entries, and writes what observations have not said.
func messages(
	fresh, removed []Entry,
	announced map[string]bool,
) (statuses []*reply.Node, otherFresh, otherRemoved []Entry) {
	replaced := map[int]bool{}
	for _, e := range fresh {
		switch {
		case IsTerminal(e.Item) && announced[e.Item.ID]:
			// Its new output is among the observations.
		case e.Live == "":
			otherFresh = append(otherFresh, e)
		case !announced[e.Item.ID]:
			status := wire.Item{Tag: "status", ID: e.Item.ID, Text: e.Item.Text, Parts: e.Item.Parts}
			statuses = append(statuses, Printer{}.Item(status).Attr("role", e.Live).From(e.Line))
			replaced[e.Key] = true
		}
	}
	return statuses, otherFresh, slices.DeleteFunc(
		removed,
		func(e Entry) bool { return e.Live != "" && (replaced[e.Key] || announced[e.Item.ID]) },
	)
}

func removals(removed []Entry, lost []wire.Item, before []Entry, options DiffOptions) []*reply.Node {
	bounded, listed := options.Limit > 0, maxRemovedListed
	if options.Brief && len(removed)+len(lost) > maxRemovedListed {
		listed = maxClosedListed
	}
	var items []wire.Item
	for _, e := range removed {
		items = append(items, e.Item)
	}
	items = append(items, lost...)
	var lines []*reply.Node
	for i, item := range items {
		if bounded && i == listed {
			return append(lines, reply.Comment("and %d more. Use snapshot to see what is left", len(items)-i))
		}
		id, label := "", reply.Plain(Text(item))
		if named := WithIDs(item); len(named) > 0 {
			id = named[0].ID
		}
		if bounded {
			label = reply.Cut(Text(item), maxRemovedLabel)
		}
		line := reply.Leaf("removed", label).Attr("id", id)
		if i < min(len(removed), maxRemovedListed) {
			line.TextAttr("under", placeOfRemoved(removed[i], before))
		}
		lines = append(lines, line)
	}
	return lines
}

// widen adds what was scrolled into view, where the focus went and what was emptied.
// It reports whether to mark the focus.
func (v *View) widen(fresh []Entry, s *Shown, options DiffOptions) ([]Entry, bool) {
	focusMoved := v.Focused != s.focused && v.Focused != "" && v.Focused != options.Target
	if !focusMoved && len(options.Revealed) == 0 && (!options.Emptied || len(options.Entered) == 0) {
		return fresh, false
	}
	listed := map[*Line]Entry{}
	for _, e := range fresh {
		listed[e.Line] = e
	}
	isFocused := func(item wire.Item) bool { return item.ID == v.Focused && (options.Focus || item.Tag == "inp") }
	isEmptied := func(item wire.Item) bool {
		return options.Emptied && item.Tag == "inp" && options.Entered[item.ID] != "" && Attribute(item, "val") == ""
	}
	var wider []Entry
	focusShown := false
	for _, e := range v.listed() {
		focused := focusMoved && has(e.Item, isFocused)
		focusShown = focusShown || focused
		if changed, ok := listed[e.Line]; ok {
			wider = append(wider, changed)
		} else if options.Revealed[e.Line] || focused || has(e.Item, isEmptied) {
			wider = append(wider, e)
		}
	}
	return wider, focusShown
}

// Vanished lists the messages that were shown and whose place is now empty.
func (s *Shown) Vanished(v *View) (gone []Entry) {
	for _, e := range s.top {
		present := func(other Entry) bool {
			return other.Live != "" && (other.Item.ID == e.Item.ID || (other.Key == e.Key && other.Document == e.Document))
		}
		if e.Live != "" && !slices.ContainsFunc(v.Entries, present) {
			gone = append(gone, e)
		}
	}
	return gone
}
