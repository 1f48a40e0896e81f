// Package samples says in words what a field takes, and proposes values for the page to check.
package samples

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"agentweb/internal/wire"
)

const maxSample = 200

var formats = map[string]string{
	"email":          "an email address",
	"url":            "a full URL",
	"tel":            "a phone number",
	"number":         "a number",
	"slider":         "a number",
	"date":           "YYYY-MM-DD",
	"time":           "HH:MM, 24-hour",
	"datetime-local": "YYYY-MM-DDTHH:MM",
	"month":          "YYYY-MM",
	"week":           "YYYY-Www",
	"color":          "#rrggbb",
	"checkbox":       "true or false",
	"switch":         "true or false",
	"radio":          "one of its options",
	"select":         "one of its options",
	"multi-select":   "a list of its options",
	"combobox":       "text, or one of the options that it offers",
	"file":           "files, through upload",
}

var examples = map[string]string{
	"email":       "name@example.com",
	"url":         "https://example.com",
	"tel":         "5550100123",
	"given-name":  "Alex",
	"family-name": "Example",
	"name":        "Alex Example",
	"postal-code": "12345",
	"time":        "09:30",
	"color":       "#336699",
	"number":      "1",
	"checkbox":    "true",
	"switch":      "true",
	"text":        "Example",
	"multiline":   "Example",
	"search":      "example",
}

var clauses = map[string]string{
	"min":       "at least %",
	"max":       "at most %",
	"step":      "in steps of %",
	"minlength": "at least % characters",
	"maxlength": "at most % characters",
	"pattern":   "matching /%/ as a whole",
	"accept":    "of type %",
}

// Format describes the values that a field takes.
func Format(field wire.Field) string {
	words := []string{cmp.Or(formats[field.Type], "text")}
	for pair := range slices.Chunk(field.Constraints, 2) {
		if clause, known := clauses[pair[0]]; known && pair[1] != "any" {
			words = append(words, strings.Replace(clause, "%", pair[1], 1))
		}
	}
	return strings.Join(words, ", ")
}

// Candidates proposes values, the likeliest first.
func Candidates(field wire.Field, now time.Time) []string {
	if len(field.Options) > 0 || field.Type == "password" {
		return nil
	}
	limits := map[string]string{}
	for pair := range slices.Chunk(field.Constraints, 2) {
		limits[pair[0]] = pair[1]
	}
	year, week := now.ISOWeek()
	dated := map[string]string{
		"date": now.Format(
			time.DateOnly,
		),
		"datetime-local": now.Format("2006-01-02") + "T09:30",
		"month":          now.Format("2006-01"),
		"week":           fmt.Sprintf("%d-W%02d", year, week),
	}
	example := cmp.Or(dated[field.Type], examples[field.Purpose], examples[field.Type])
	least, _ := strconv.Atoi(limits["minlength"])
	if most, err := strconv.Atoi(limits["maxlength"]); err == nil && most >= 0 {
		example = example[:min(len(example), most)]
	}
	all := []string{
		strings.Repeat("a", min(maxSample, max(0, least-len(example)))) + example,
		limits["min"],
		limits["max"],
	}
	if pattern, err := syntax.Parse(limits["pattern"], syntax.Perl); err == nil && limits["pattern"] != "" {
		all = append(all, matching(pattern, max(1, min(least, maxSample))), limits["placeholder"])
	}
	return slices.Compact(
		slices.DeleteFunc(all, func(value string) bool { return value == "" || len(value) > maxSample }),
	)
}

// matching builds a string that a pattern matches, with open repeats taken run times.
func matching(pattern *syntax.Regexp, run int) string {
	times := run
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		return plainestOf(pattern.Rune)
	case syntax.OpCapture, syntax.OpAlternate:
		return matching(pattern.Sub[0], run)
	case syntax.OpConcat:
		var out strings.Builder
		for _, part := range pattern.Sub {
			out.WriteString(matching(part, run))
		}
		return out.String()
	case syntax.OpRepeat:
		times = pattern.Min
	case syntax.OpStar, syntax.OpPlus:
	default:
		return ""
	}
	once := matching(pattern.Sub[0], 1)
	return strings.Repeat(once, min(times, maxSample/max(1, len(once))+1))
}

// plainestOf picks from ranges given as first and last in turn.
func plainestOf(ranges []rune) string {
	for _, wanted := range "aA1-" {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= wanted && wanted <= pair[1] {
				return string(wanted)
			}
		}
	}
	if at := slices.IndexFunc(ranges, unicode.IsPrint); at >= 0 {
		return string(ranges[at])
	}
	return ""
}
