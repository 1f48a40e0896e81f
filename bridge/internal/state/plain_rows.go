package state

import (
	"slices"

	"agentweb/internal/wire"
)

// A row with fewer controls than this spends little on their ids.
const leastPlainControls = 4

// isPlainRow reports whether a row has many controls, and its text tells all about them but their ids and addresses.
func isPlainRow(e Entry, focused string) bool {
	if e.Item.Kind != "row" || e.Live != "" || e.folded != nil || e.place != "" {
		return false
	}
	count := 0
	for _, part := range e.Item.Parts {
		if part.Tag == "" {
			continue
		}
		isClosedMenu := slices.Equal(part.Attrs, []string{"expanded", "false"})
		hasState := (len(part.Attrs) > 0 && !isClosedMenu) || part.ID == focused
		if hasState || (part.Tag != "link" && part.Tag != "btn" && part.Tag != "chk") {
			return false
		}
		count++
	}
	return count >= leastPlainControls
}

// withPlainRows gives only the text of a table's later rows, if the table costs more than an outcome spends on one.
// Its first row stays whole, to show which cells are controls.
func (p Printer) withPlainRows(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	for start := 0; start < len(entries); start++ {
		end := start
		for end < len(entries) && entries[end].Item.Kind == "row" {
			end++
		}
		if table := entries[start:end]; p.costsMore(table, outcomeRows) {
			p.leaveOutControls(table)
		}
		start = end
	}
	return entries
}

func (p Printer) leaveOutControls(table []Entry) {
	plain := 0
	for i, e := range table {
		if !isPlainRow(e, p.Focused) {
			continue
		}
		if plain++; plain == 1 {
			continue
		}
		row := wire.Item{Tag: e.Item.Tag, ID: e.Item.ID, Kind: e.Item.Kind, Attrs: e.Item.Attrs, Text: Text(e.Item)}
		table[i].folded = p.Item(row).From(outline{[]*Line{e.Line}})
		if plain == 2 {
			table[i].folded.Attr("controls", "left out from here on. Use cell=ROW:COLUMN, or find")
		}
	}
}
