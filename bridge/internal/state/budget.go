package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// The order in which a budget is spent.
const (
	tierMessages = iota
	tierViewport
	tierViewportSides
	tierForms
	tierOutline
	tierMain
	tierNavigation
	tierFooter
	tiers
)

const (
	// The outline may not crowd out all the text that it is an outline of.
	outlineShare = 0.3
	// Nor may a viewport full of navigation crowd out the forms and the outline. The rest of it follows those.
	sidesShare    = 0.4
	maxFittings   = 8
	cutNoteTokens = 30
)

func isContent(e Entry) bool { return e.Region == "main" || e.Region == "form" }

// turnsPage reports whether an item is a pager's link, without which a trimmed list would seem to be all there is.
func turnsPage(item wire.Item) bool {
	if item.Tag != "link" || len(item.Text) > 16 {
		return false
	}
	label := strings.ToLower(strings.Trim(item.Text, " <>‹›«»←→"))
	numbered := label != "" && strings.Trim(label, "0123456789") == "" && strings.Contains(item.Href, "?")
	return numbered ||
		slices.Contains([]string{"next", "next page", "previous", "previous page", "older", "newer", "show all"}, label)
}

func tierOf(e Entry) int {
	actsOnPage := func(item wire.Item) bool { return isField(item) || item.Tag == "btn" || turnsPage(item) }
	switch {
	case e.layer != onPage || e.Live != "" || e.Region == "dialog" || isFold(e):
		return tierMessages
	case e.InView && (isContent(e) || e.Level == 1):
		return tierViewport
	case e.InView:
		return tierViewportSides
	case e.Region == "footer":
		return tierFooter
	case e.Item.Kind != "row" && (isContent(e) || e.Region == "search") && has(e.Item, actsOnPage):
		return tierForms
	case e.Region == "nav" && has(e.Item, isField):
		// Such as the size of a pager's pages.
		return tierForms
	case !isContent(e):
		return tierNavigation
	case e.Item.Tag == "h" || e.Item.Kind == "header":
		return tierOutline
	}
	return tierMain
}

// listing puts entries in their regions, leaving out what does not fit.
type listing struct {
	printer Printer
	entries []Entry
	printed map[int]*reply.Node
	// viewShare bounds what the content in view takes before the forms and the outline. 0 is no bound.
	viewShare float64
	// outlineFirst spends on the headings before the forms.
	outlineFirst bool
	// formsInMain gives forms no region of their own.
	formsInMain bool
	// trimmed is set if the last regions made leave anything out.
	trimmed bool
}

// within returns the regions in at most about limit tokens. 0 means no limit.
func (l *listing) within(limit int) []*reply.Node {
	if limit <= 0 {
		return l.regions(func(int) bool { return true })
	}
	order := l.spendingOrder()
	allowance := limit
	for fitting := 0; ; fitting++ {
		chosen := l.choose(order, allowance)
		l.closeSmallGaps(chosen)
		regions := l.regions(func(i int) bool { return chosen[i] })
		// Wrappers and cut notes are known only once the lines are chosen.
		excess := reply.Tokens(regions...) - limit
		if excess <= 0 || allowance <= 0 || fitting == maxFittings {
			return regions
		}
		allowance -= max(excess, 10) << (fitting / 3)
	}
}

func (l *listing) print(i int) *reply.Node {
	if folded := l.entries[i].folded; folded != nil {
		return folded
	}
	if l.printed[i] == nil {
		l.printed[i] = l.printer.entry(l.entries[i])
	}
	return l.printed[i]
}

// spendingOrder groups the entries by tier. The rest of main starts at the viewport and reads on.
func (l *listing) spendingOrder() [tiers][]int {
	var order [tiers][]int
	for i, e := range l.entries {
		tier := tierOf(e)
		order[tier] = append(order[tier], i)
	}
	if seen := order[tierViewport]; len(seen) > 0 {
		rest := order[tierMain]
		split, _ := slices.BinarySearch(rest, seen[len(seen)/2])
		slices.Reverse(rest[:split])
		order[tierMain] = slices.Concat(rest[split:], rest[:split])
	}
	// Fields matter more than the buttons that are strewn over a long page.
	slices.SortStableFunc(order[tierForms], func(a, b int) int { return l.formRank(a) - l.formRank(b) })
	return order
}

func (l *listing) formRank(i int) int {
	if e := l.entries[i]; e.Region != "main" || has(e.Item, isField) {
		return 0
	}
	return 1
}

func (l *listing) choose(order [tiers][]int, allowance int) map[int]bool {
	chosen := map[int]bool{}
	left := allowance
	spend := func(tier int, fraction float64) {
		share := int(float64(allowance) * fraction)
		for _, i := range order[tier] {
			if chosen[i] {
				continue
			}
			cost := reply.Tokens(l.print(i)) + 1
			if cost > min(left, share) {
				break
			}
			chosen[i], left, share = true, left-cost, share-cost
		}
	}
	for tier := range order {
		switch tier {
		case tierViewport:
			spend(tier, cmp.Or(l.viewShare, 1))
		case tierMain:
			spend(tierViewport, 1)
			spend(tier, 1)
		case tierViewportSides:
			spend(tier, sidesShare)
		case tierForms:
			if l.outlineFirst {
				spend(tierOutline, outlineShare)
			}
			spend(tier, 1)
		case tierOutline:
			spend(tier, outlineShare)
			spend(tierViewportSides, 1)
		default:
			spend(tier, 1)
		}
	}
	return chosen
}

// closeSmallGaps chooses the entries that cost less than the note which would say that they are left out.
func (l *listing) closeSmallGaps(chosen map[int]bool) {
	for _, start := range slices.Collect(maps.Keys(chosen)) {
		end, cost := start+1, 0
		for ; end < len(l.entries) && !chosen[end] && cost <= cutNoteTokens; end++ {
			cost += reply.Tokens(l.print(end))
		}
		for i := start + 1; i < end && cost <= cutNoteTokens; i++ {
			chosen[i] = true
		}
	}
}

// cut is a note on entries that were left out. It covers all later gaps of its region
// until an entry other than a heading or a lone control is shown.
type cut struct {
	first Entry
	count int
	note  *reply.Node
}

func (l *listing) regions(shown func(int) bool) (regions []*reply.Node) {
	current := ""
	add := func(region string, line *reply.Node) {
		if line.Name() == "region" {
			current, regions = "", append(regions, line)
			return
		}
		if region == "form" && l.formsInMain {
			region = "main"
		}
		if region != current {
			current = region
			regions = append(regions, reply.Element("region").Attr("name", region))
		}
		regions[len(regions)-1].Add(line)
	}
	open := map[string]*cut{}
	var cuts []*cut
	for i, e := range l.entries {
		c := open[e.Region]
		switch {
		case shown(i):
			add(e.Region, l.print(i))
			if c != nil && tierOf(e) != tierOutline && tierOf(e) != tierForms {
				delete(open, e.Region)
			}
		case c != nil:
			c.count += 1 + e.alsoFor
		default:
			c = &cut{first: e, count: 1 + e.alsoFor, note: reply.Comment("trimmed")}
			open[e.Region] = c
			cuts = append(cuts, c)
			add(e.Region, c.note)
		}
	}
	l.trimmed = len(cuts) > 0
	for _, c := range cuts {
		const advice = "trimmed %d items. Use find with region=%s offset=%d to see them"
		c.note.Say(reply.Format(advice, c.count, c.first.Region, c.first.ordinal))
	}
	return regions
}

// Baseline returns the regions of the whole view, or of the entries given, within a budget.
// It also reports whether they hold all of the view.
func (v *View) Baseline(only []Entry, limit int, style Style) (regions []*reply.Node, whole bool) {
	entries := only
	var note *reply.Node
	if only == nil {
		entries = v.listed()
		if behind := len(v.Entries) - len(entries); behind > 0 {
			note = reply.Comment("%d items are behind this %s. Use find to read them", behind, v.Page.Layer)
		}
		entries = foldRuns(entries)
	}
	complete := len(entries) == len(v.Entries)
	if style.Familiar != nil {
		entries = style.Familiar.foldIn(entries, style.Outcome)
	}
	printer := Printer{Focused: v.Focused, view: v, brief: style.Brief}
	if style.Outcome || (style.Brief && limit > 0 && printer.costsMore(entries, largePage)) {
		entries = withShortTextsJoined(v.outlined(entries, v.Focused))
	}
	if style.Outcome {
		entries = printer.withPlainRows(entries)
	}
	l := listing{printer: printer, entries: entries, printed: map[int]*reply.Node{}}
	l.formsInMain = style.Brief && countForms(entries) > maxFormRegions
	if style.Outcome {
		// Without its view, a printer gives no long address to tell links apart. Their ids do.
		l.printer.view = nil
		limit = l.planOutcome(limit)
	}
	regions = l.within(Remaining(limit, note))
	if style.Brief {
		v.markRepeatedAddresses(regions)
	}
	return append(regions, note), !l.trimmed && complete
}

// Remaining is what is left of a limit after some nodes, and never the 0 that would lift it.
func Remaining(limit int, spent ...*reply.Node) int {
	if limit <= 0 {
		return 0
	}
	return max(1, limit-reply.Tokens(spent...))
}
