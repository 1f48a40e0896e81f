// Package selector parses what an eid parameter takes: an id or a selector, with fallbacks.
package selector

import (
	"slices"
	"strings"

	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

const (
	maxLength    = 4096
	maxFallbacks = 10
)

// ID is the engine of a plain element id.
const ID = "id"

// Cell is the engine of a table's cell. The selector's Role holds the row's id, and its Value the column.
const Cell = "cell"

// Parse returns the alternatives in the order to try them.
func Parse(eid string) ([]wire.Selector, error) {
	if len(eid) > maxLength {
		return nil, fault.Invalid("The eid is longer than %d characters.", maxLength)
	}
	parts := strings.Split(eid, " || ")
	if len(parts) > maxFallbacks {
		return nil, fault.Invalid("The eid has more than %d fallbacks.", maxFallbacks)
	}
	selectors := make([]wire.Selector, len(parts))
	for i, part := range parts {
		parsed, err := parseOne(strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		selectors[i] = parsed
	}
	return selectors, nil
}

// NamesCell reports whether an eid or one of its fallbacks is a table's cell.
func NamesCell(eid string) bool {
	choices, _ := Parse(eid)
	return slices.ContainsFunc(choices, func(s wire.Selector) bool { return s.Engine == Cell })
}

func parseOne(text string) (wire.Selector, error) {
	engine, value, _ := strings.Cut(text, "=")
	s := wire.Selector{Engine: strings.ToLower(strings.TrimSpace(engine)), Value: strings.TrimSpace(value)}
	switch s.Engine {
	case "css":
	case "text":
		s.Value, s.Whole = unquote(s.Value)
	case Cell:
		row, column, _ := strings.Cut(s.Value, ":")
		s.Role = strings.TrimSpace(row)
		s.Value, _ = unquote(strings.TrimSpace(column))
		if s.Role == "" || s.Value == "" {
			return s, fault.Invalid("%q names no cell. Give a row's id and a column, as in cell=row-dune:Due.", text)
		}
	case "role":
		role, name, _ := strings.Cut(s.Value, ":")
		s.Role = strings.ToLower(strings.TrimSpace(role))
		s.Value, s.Whole = unquote(strings.TrimSpace(name))
		if s.Role != "" && !strings.ContainsAny(s.Role, "[ ") {
			return s, nil
		}
		s.Value = ""
	default:
		if text != "" && !strings.ContainsAny(text, "=#.[>/") {
			return wire.Selector{Engine: ID, Value: text}, nil
		}
		s.Value = ""
	}
	if s.Value == "" {
		return s, fault.Invalid(
			"%q is neither an id nor a selector. Give an id from the state, or text=Save, role=button:Save or css=#save.",
			text,
		)
	}
	return s, nil
}

func unquote(text string) (_ string, quoted bool) {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1], true
	}
	return text, false
}
