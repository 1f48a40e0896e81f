package state

import "agentweb/internal/reply"

const (
	// In tokens: the least and the most that the outcome of an action gets, and its room beyond what it must hold.
	leastOutcome, mostOutcome, outcomeMargin = 500, 1100, 250
	// outcomeRows is enough to show what a table holds. Rows that the agent has seen count towards it.
	outcomeRows = 500
	// A page, and a diff, that would cost more than this has its menus and toolbars outlined.
	largePage, largeDiff = mostOutcome, 500
	// A page with more forms than this, such as one for each button, has them in its main region.
	maxFormRegions = 2
	// A table that fills the view must leave room for the forms and the outline.
	outcomeViewShare = 0.65
)

// Style says how the brief style may shorten a baseline.
type Style struct {
	// Brief is set if the agent has not asked for a baseline that stands alone. Familiar is nil on a first page.
	Brief    bool
	Familiar *Familiar
	// Outcome is set if the agent came to see what its action did, and not to read the page.
	Outcome bool
}

// planOutcome returns a budget that pays for the messages and the content in view, and leaves a little for an outline.
// It pays for the other fields only if it can for all, since a part of a form saves no call.
func (l *listing) planOutcome(limit int) int {
	needed, fields, forRows, seenRows := outcomeMargin, 0, outcomeRows, 0
	for i, e := range l.entries {
		switch tier := tierOf(e); {
		case needed >= mostOutcome:
		case tier == tierViewport && e.Item.Kind == "row":
			cost := max(0, min(forRows-seenRows, reply.Tokens(l.print(i))))
			needed, forRows = needed+cost, forRows-cost
		case tier <= tierViewport:
			needed += reply.Tokens(l.print(i))
			seenRows += l.foldedRowsCost(e)
		case tier == tierForms && l.formRank(i) == 0 && fields < mostOutcome:
			fields += reply.Tokens(l.print(i))
		}
	}
	l.viewShare, l.outlineFirst = outcomeViewShare, needed+fields > mostOutcome+outcomeMargin
	if !l.outlineFirst {
		needed += fields
	}
	return min(limit, mostOutcome, max(needed, leastOutcome-seenRows))
}

func (l *listing) foldedRowsCost(e Entry) (cost int) {
	if !isFold(e) || !isContent(e) {
		return 0
	}
	for _, line := range e.folded.Source().(fold).seen {
		if line.Item.Kind == "row" && cost < outcomeRows {
			cost += reply.Tokens(l.printer.Item(line.Item))
		}
	}
	return cost
}

func countForms(entries []Entry) (count int) {
	for i, e := range entries {
		if e.Region == "form" && (i == 0 || entries[i-1].Region != "form") {
			count++
		}
	}
	return count
}
