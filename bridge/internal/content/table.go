package content

import (
	"cmp"
	"context"
	"encoding/csv"
	"regexp"
	"strings"

	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

var plainNumber = regexp.MustCompile(`^[-+]?[$€£¥]?\d[\d.,]*%?$`)

// Table says which table to return, and how. Format is json or csv.
type Table struct {
	EID, Format, Path string
	Offset, Limit     int
}

// Table returns the cells of a table, a grid or a list of records. With no eid it takes the largest.
func (c Reader) Table(ctx context.Context, request Table) (*reply.Node, error) {
	table, err := c.findTable(ctx, request.EID)
	if err != nil {
		return nil, err
	}
	header, rows := c.encodeRows(table, request.Format)
	if request.Path != "" {
		saved, err := c.tab.Workspace.SaveResult(
			"table",
			request.Path,
			[]byte(joinTable(request.Format, header, rows)+"\n"),
		)
		if err != nil {
			return nil, err
		}
		return withTotals(saved, table), nil
	}
	rows, more := reply.PageOfTexts(rows, request.Offset, request.Limit)
	result := withTotals(reply.Result("table").Int("count", len(rows)), table)
	result.Add(reply.Words(joinTable(request.Format, header, rows)), more)
	if table.Declared > len(table.Rows) {
		result.Add(reply.Comment("The grid has %d rows and draws only these. Scroll it for the others", table.Declared))
	}
	return result, nil
}

func withTotals(result *reply.Node, table wire.Table) *reply.Node {
	return result.Int("total", len(table.Rows)).Attr("other_tables", strings.Join(table.Others, " "))
}

// encodeRows masks each cell before it is quoted, which would change how a secret is spelt.
func (c Reader) encodeRows(table wire.Table, format string) (header string, rows []string) {
	width := len(table.Header)
	for _, row := range table.Rows {
		width = max(width, len(row))
	}
	exit := c.tab.Workspace.Exit()
	encode := func(cells []string) string {
		for i, cell := range cells {
			cells[i] = exit.Text(reply.Plain(cell))
		}
		if format != "csv" {
			return jsonRow(cells)
		}
		// Readers of CSV take a short header for one over an index column, and shift the names.
		if len(cells) > 0 {
			cells = append(cells, make([]string, width-len(cells))...)
		}
		return csvRow(cells)
	}
	for _, row := range table.Rows {
		rows = append(rows, encode(row))
	}
	return encode(table.Header), rows
}

func (c Reader) findTable(ctx context.Context, eid string) (best wire.Table, err error) {
	e, err := c.tab.ElementOrPage(ctx, eid)
	if err != nil {
		return best, err
	}
	var failure error
	for _, d := range c.tab.DocumentsFor(e) {
		table, err := extractor.Table(ctx, d, e.Target())
		for i, id := range table.Others {
			table.Others[i] = d.PublicID(id)
		}
		failure = cmp.Or(failure, err)
		if err == nil && (best.Rows == nil || len(table.Rows) > len(best.Rows)) {
			best = table
		}
	}
	if best.Rows == nil {
		return best, failure
	}
	return best, nil
}

func joinTable(format, header string, rows []string) string {
	if format == "csv" {
		return strings.Trim(header+"\n"+strings.Join(rows, "\n"), "\n")
	}
	return `{"columns":` + header + `,"rows":[` + "\n" + strings.Join(rows, ",\n") + "\n]}"
}

func jsonRow(cells []string) string { return reply.CompactJSON(append([]string{}, cells...)) }

// csvRow keeps text from becoming a formula: https://owasp.org/www-community/attacks/CSV_Injection.
func csvRow(cells []string) string {
	for i, cell := range cells {
		start := strings.TrimSpace(cell)
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 && !plainNumber.MatchString(start) {
			cell = "'" + cell
		}
		// Some spreadsheets split cells at semicolons.
		cells[i] = formulaAfterSemicolon.ReplaceAllString(cell, ";'$1")
	}
	var out strings.Builder
	writer := csv.NewWriter(&out)
	_ = writer.Write(cells) // a Builder never fails
	writer.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}

var formulaAfterSemicolon = regexp.MustCompile(`;("?[=+@-])`)
