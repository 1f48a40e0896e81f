package content

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/progress"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// After the first match, others are looked for this long, since the first may not be the one that is meant.
	searchOnFor = 2 * time.Second
	rowExcerpt  = 60
)

// deepSearch looks through windowed lists for the match after those that an offset skips.
type deepSearch struct {
	wanted      *regexp.Regexp
	skip, limit int
	deadline    time.Time
	// matches and rows count all that was met. others are the matches after the one that is shown.
	matches, rows int
	others        []*reply.Node
	unfinished    *reply.Node
}

// FindDeep is Find after scrolling a windowed list or grid to its first matching row, or to the one at the offset.
func (c Reader) FindDeep(ctx context.Context, request Find) (*reply.Node, error) {
	wanted, err := request.compile()
	if err != nil {
		return nil, err
	}
	if wanted == nil {
		return nil, fault.Invalid("deep needs a label or a regex. For all rows, use get_table with all.")
	}
	if err := c.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	windows := c.tab.Windows(ctx, tab.Element{})
	lists := slices.DeleteFunc(slices.Clone(windows), func(window wire.Item) bool { return !tab.IsList(window) })
	search := deepSearch{
		wanted:   wanted,
		skip:     request.Offset,
		limit:    request.Limit,
		deadline: time.Now().Add(usualTimeout),
	}
	if err := c.searchLists(ctx, &search, lists); err != nil {
		return nil, err
	}
	if len(lists) > 0 {
		request.Offset = 0
	}
	result, hasAllText, err := c.findDrawn(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(search.others) > 0 {
		result.Add(reply.Comment("These match too, and are not drawn. Repeat with one's offset to reach it"))
	}
	result.Add(reply.Fitting(search.others)...).Add(search.unfinished)
	if len(lists) < len(windows) && !hasAllText {
		result.Add(
			reply.Comment("Only the drawn lines of partial editors and terminals are searched. Use read_page on them"),
		)
	}
	return result, nil
}

// searchLists takes the largest list if none is marked, since one that loads as it scrolls cannot be.
func (c Reader) searchLists(ctx context.Context, search *deepSearch, lists []wire.Item) error {
	if len(lists) == 0 {
		lists = []wire.Item{{}}
	}
	for _, list := range lists {
		table, err := c.findTable(ctx, list.ID)
		if fault.Is(err, fault.NotFound) && list.ID == "" {
			return nil
		}
		if err != nil {
			return err
		}
		if err := c.searchList(ctx, search, table); err != nil || search.unfinished != nil {
			return err
		}
	}
	return nil
}

func (c Reader) searchList(ctx context.Context, search *deepSearch, table drawnTable) error {
	var failure error
	before := search.rows
	end, err := c.sweep(ctx, table.document, wire.SweepRequest{Endless: true}, func(step wire.Swept) bool {
		if column, found := search.take(step.Rows); found {
			failure = extractor.HoldSweep(ctx, table.document, column)
			search.deadline = time.Now().Add(searchOnFor)
		}
		progress.Report(ctx, search.rows, step.Total, "rows")
		return failure == nil && len(search.others) < search.limit && time.Now().Before(search.deadline)
	})
	switch next := max(search.skip, search.matches); {
	case end == "" && search.matches > search.skip:
		search.unfinished = reply.Comment(
			"The first %d rows were searched. Repeat with offset=%d for later matches",
			search.rows,
			next,
		)
	case end != reachedEnd:
		search.unfinished = reply.Comment(
			"Only %d rows of a partial list could be searched. Filter it on the page",
			search.rows,
		)
	case table.Paged || table.Total > search.rows-before:
		search.unfinished = reply.Comment("Only this page of a partial table was searched. get_table with next reads all")
	}
	if err != nil {
		return err
	}
	return failure
}

// take looks through some rows. If the match to show is among them, it returns its column.
func (s *deepSearch) take(rows [][]wire.Cell) (shownColumn int, found bool) {
	for _, row := range rows {
		s.rows++
		text, column := s.match(row)
		if text == "" {
			continue
		}
		switch {
		case s.matches == s.skip:
			shownColumn, found = column, true
		case s.matches > s.skip && (!found || column != shownColumn):
			other := reply.Leaf("text", reply.Around(text, s.wanted, rowExcerpt)).Int("offset", s.matches)
			s.others = append(s.others, other)
		}
		s.matches++
	}
	return shownColumn, found
}

// match returns the text of a row that matches, and the column in which it does.
func (s *deepSearch) match(row []wire.Cell) (text string, column int) {
	slices.SortFunc(row, func(a, b wire.Cell) int { return a.At - b.At })
	texts := make([]string, len(row))
	for i, cell := range row {
		texts[i] = cell.Text
	}
	text = strings.Join(texts, " | ")
	if at := slices.IndexFunc(texts, s.wanted.MatchString); at >= 0 {
		return text, row[at].At
	}
	if len(row) > 0 && s.wanted.MatchString(text) {
		return text, row[0].At
	}
	return "", 0
}
