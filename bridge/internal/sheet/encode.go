package sheet

import (
	"encoding/csv"
	"regexp"
	"strings"

	"agentweb/internal/reply"
)

var plainNumber = regexp.MustCompile(`^[-+]?[$€£¥]?\d[\d.,]*%?$`)

// Encode writes one row as json or csv. Each cell is masked first, since quoting changes how a secret is spelt.
// The addresses of an origin, if one is given, are written as paths.
func (s Sheet) Encode(format string, row []string, origin string, exit reply.Exit) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = exit.Text(reply.Plain(cell))
		if i >= s.firstLink && origin != "" {
			cells[i] = strings.ReplaceAll(" "+cells[i], " "+origin+"/", " /")[1:]
		}
	}
	if format == "csv" {
		return csvRow(cells)
	}
	return reply.CompactJSON(cells)
}

// Join puts the lines that Encode gave together.
func Join(format, header string, rows []string) string {
	if format == "csv" {
		return strings.Trim(header+"\n"+strings.Join(rows, "\n"), "\n")
	}
	return `{"columns":` + header + `,"rows":[` + "\n" + strings.Join(rows, ",\n") + "\n]}"
}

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
