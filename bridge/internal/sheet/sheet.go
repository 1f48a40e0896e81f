// Package sheet lines the cells of a table up in columns, and writes them as JSON or CSV.
package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentweb/internal/wire"
)

// Sheet is a table in which every row has the same columns. Header is empty if the page gives none.
type Sheet struct {
	Header []string
	Rows   [][]string
	// Sort names the columns by which the page has sorted it.
	Sort string
	// firstLink is the first column of addresses.
	firstLink int
}

// New lines cells up. The addresses of a column's links go in a further column, after all those of the page.
func New(header []wire.Cell, rows [][]wire.Cell) Sheet {
	rows = lineUpCards(rows)
	hasLinks := map[int]bool{}
	for _, cell := range header {
		// A spacer that only the header has is no column.
		if cell.Text != "" || len(rows) == 0 {
			hasLinks[cell.At] = false
		}
	}
	for _, row := range rows {
		for _, cell := range row {
			hasLinks[cell.At] = hasLinks[cell.At] || len(cell.Links) > 0
		}
	}
	order := slices.Sorted(maps.Keys(hasLinks))
	textAt, linkAt := map[int]int{}, map[int]int{}
	for i, at := range order {
		textAt[at] = i
		if hasLinks[at] {
			linkAt[at] = len(order) + len(linkAt)
		}
	}
	spread := func(cells []wire.Cell) []string {
		row := make([]string, len(textAt)+len(linkAt))
		for _, cell := range cells {
			if column, isKept := textAt[cell.At]; isKept {
				row[column] = cell.Text
			}
			if hasLinks[cell.At] {
				row[linkAt[cell.At]] = strings.Join(cell.Links, " ")
			}
		}
		return row
	}
	s := Sheet{Sort: sortOf(header), firstLink: len(order)}
	for _, row := range rows {
		s.Rows = append(s.Rows, spread(row))
	}
	if len(header) > 0 {
		s.Header = spread(header)
		for at, column := range linkAt {
			s.Header[column] = linkHeading(s.Header[textAt[at]], textAt[at])
		}
	}
	return s
}

func linkHeading(heading string, column int) string {
	if heading == "" {
		heading = fmt.Sprint(column + 1)
	}
	return heading + " link"
}

func sortOf(header []wire.Cell) string {
	var sorted []string
	for _, cell := range header {
		if cell.Sort != "" {
			sorted = append(sorted, cell.Text+" "+cell.Sort)
		}
	}
	return strings.Join(sorted, ", ")
}
