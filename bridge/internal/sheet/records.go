package sheet

import (
	"fmt"
	"slices"

	"agentweb/internal/reply"
)

// Records returns rows as masked objects keyed by column. A column with no heading has its number for a name,
// and a heading that comes again has its number added.
func Records(header []string, rows [][]string, exit reply.Exit) (columns []string, records []map[string]string) {
	width := len(header)
	if len(rows) > 0 {
		width = len(rows[0])
	}
	columns, records = make([]string, width), make([]map[string]string, len(rows))
	for i := range columns {
		name := fmt.Sprint(i + 1)
		if i < len(header) && header[i] != "" {
			name = exit.Text(reply.Plain(header[i]))
		}
		for slices.Contains(columns, name) {
			name += fmt.Sprint(" ", i+1)
		}
		columns[i] = name
	}
	for n, row := range rows {
		records[n] = make(map[string]string, width)
		for i, cell := range row {
			records[n][columns[i]] = exit.Text(reply.Plain(cell))
		}
	}
	return columns, records
}
