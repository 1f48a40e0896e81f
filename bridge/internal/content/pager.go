package content

import (
	"context"
	"slices"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

const (
	// A table that is the same this long after its button was clicked and its requests were answered is at its end.
	turnPatience = 3 * time.Second
	turnPoll     = 200
)

// pager is where a table is, and what is known of its pages.
type pager struct {
	frame  *driver.Frame
	path   string
	button wire.PagerButton
	turned int
	// first and previous are pages that were read. The rows of a new page are held back while it only repeats one.
	first, previous [][]wire.Cell
	// released is how many rows of the present page have been dealt with, and repeats is set if none was new.
	released int
	repeats  bool
}

// fresh is given the present page each time that it has grown, and returns the rows that are now known to be new.
func (p *pager) fresh(page [][]wire.Cell) [][]wire.Cell {
	last := len(page) - 1
	if p.released == 0 && (startsWith(p.previous, page) || startsWith(p.first, page)) {
		return nil
	}
	// A button that loads more leaves the earlier rows where they are.
	if p.released == 0 && last == len(p.previous) && startsWith(page, p.previous) {
		p.released = last
	}
	rows := page[p.released:]
	p.released = len(page)
	return rows
}

// endPage returns the rows that were held back, unless the whole page is one that was read before.
func (p *pager) endPage(page [][]wire.Cell) (rows [][]wire.Cell) {
	p.repeats = p.released == 0 && (len(page) == len(p.previous) || len(page) == len(p.first))
	if !p.repeats {
		rows = page[p.released:]
	}
	if p.first == nil {
		p.first = page
	}
	p.previous, p.released = page, 0
	return rows
}

func startsWith(rows, start [][]wire.Cell) bool {
	last := len(start) - 1
	// The last row is compared first, since those before it were when they came.
	return last < len(rows) && (last < 0 || sameTexts(rows[last], start[last])) &&
		(len(start) > 500 || slices.EqualFunc(rows[:len(start)], start, sameTexts))
}

func (g *gatherer) findPager(ctx context.Context, eid string) error {
	button, err := g.tab.Element(ctx, eid)
	if err != nil {
		return err
	}
	if button.Document != g.table.document {
		return fault.Invalid("next is in another frame than the table. Give the eid of one of its rows too.")
	}
	g.pager.button, err = extractor.DescribePager(ctx, button.Document, button.Target())
	return err
}

// reopen reads the table that is now where the gathered one was.
func (g *gatherer) reopen(ctx context.Context) (drawnTable, error) {
	if err := g.tab.Refresh(ctx); err != nil {
		return drawnTable{}, err
	}
	d := g.tab.DocumentIn(g.pager.frame)
	if d == nil {
		return drawnTable{}, fault.New(fault.NotFound, "The table's frame is gone. Take a snapshot.")
	}
	return readTable(ctx, d, wire.TableRequest{Path: g.pager.path})
}

func (g *gatherer) turnPage(ctx context.Context) error {
	before, err := g.reopen(ctx)
	if err != nil {
		return err
	}
	button, err := extractor.FindPager(ctx, before.document, g.pager.button)
	if err != nil {
		return err
	}
	if button.Off || g.pager.repeats {
		g.ended = reachedEnd
		return nil
	}
	traffic := g.watchTraffic()
	err = g.click(ctx, tab.Element{Document: before.document, Local: button.ID})
	if fault.Is(err, fault.Stale) {
		// The button was checked as the call began. What it stands beside has changed by this call's own doing.
		err = g.click(ctx, tab.Element{Document: before.document, Local: button.ID})
	}
	if err != nil && g.pager.turned == 0 {
		return err
	}
	if err != nil {
		g.ended = "changed"
		return ctx.Err()
	}
	return g.awaitPage(ctx, before, traffic)
}

func (g *gatherer) awaitPage(ctx context.Context, before drawnTable, traffic *traffic) error {
	if _, err := traffic.await(ctx); err != nil {
		return err
	}
	for deadline := time.Now().Add(turnPatience); ; {
		now, err := g.reopen(ctx)
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
		isSameTable := err == nil && sharesHeading(now.Header, before.Header)
		if isSameTable && now.Print != before.Print && !isStandIn(now, before) {
			g.table, g.page, g.pageRead = now, nil, false
			g.pager.turned++
			return nil
		}
		if time.Now().After(deadline) {
			g.ended = unloaded
			if isSameTable && now.Print == before.Print && len(traffic.endless) == 0 && !traffic.endedInFailure() {
				g.ended = reachedEnd
			}
			return nil
		}
		if err := extractor.AwaitChange(ctx, g.tab.Main(), turnPoll); err != nil {
			return err
		}
	}
}

// sharesHeading allows for a grid that now draws other columns.
func sharesHeading(a, b []wire.Cell) bool {
	inBoth := func(cell wire.Cell) bool {
		return slices.ContainsFunc(b, func(other wire.Cell) bool { return other.Text == cell.Text })
	}
	return len(a)+len(b) == 0 || slices.ContainsFunc(a, inBoth)
}

// isStandIn reports whether a table has no rows, or one that only says that it is loading or empty.
func isStandIn(now, before drawnTable) bool {
	if len(now.Rows) != 1 || len(before.Rows) == 0 {
		return len(now.Rows) == 0
	}
	row := now.Rows[0]
	varies := slices.ContainsFunc(row, func(cell wire.Cell) bool { return cell.Text != row[0].Text })
	return !varies && len(before.Rows[0]) > 1
}
