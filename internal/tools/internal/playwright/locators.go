package playwright

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"agentweb/bridge"
)

// element is a locator's expression, and the kind of field that it finds.
type element struct{ code, kind string }

// kinds has the role and the kind of field for the start of an id.
var kinds = map[string][2]string{
	"btn": {"button", ""}, "lnk": {"link", ""}, "inp": {"textbox", "text"}, "chk": {"checkbox", "checkbox"},
	"rad": {"radio", "radio"}, "sel": {"combobox", "select"}, "hd": {"heading", ""}, "row": {"row", ""},
}

func (w *writer) find(eid any) element {
	text := fmt.Sprint(eid)
	// Steps may have been moved since they were recorded.
	for _, known := range slices.Concat(w.locators[min(w.at, len(w.locators)):], w.locators) {
		if locator, has := known[text]; has {
			return element{codeFor(locator), locator.Kind}
		}
	}
	w.Guessed++
	choices := strings.Split(text, " || ")
	prefix, words, _ := strings.Cut(choices[0], "-")
	role, kind := kinds[prefix][0], kinds[prefix][1]
	for _, choice := range choices {
		if code := w.codeForSelector(choice); code != "" {
			return element{code, kind}
		}
	}
	// An id has the words of its label, without their punctuation.
	pattern := "new RegExp(" + literal(strings.ReplaceAll(regexp.QuoteMeta(words), "-", ".*")) + `, "i")`
	if role == "" {
		return element{"page.getByText(" + pattern + ")", ""}
	}
	return element{fmt.Sprintf("page.getByRole(%s, { name: %s })", literal(role), pattern), kind}
}

func (w *writer) codeForSelector(selector string) string {
	engine, value, _ := strings.Cut(selector, "=")
	role, name, _ := strings.Cut(value, ":")
	unquoted := func(text string) string { return w.text(strings.Trim(text, `"'`)) }
	switch engine {
	case "css":
		return "page.locator(" + w.text("css="+value) + ")"
	case "text":
		return "page.getByText(" + unquoted(value) + ")"
	case "role":
		return fmt.Sprintf("page.getByRole(%s, { name: %s })", literal(role), unquoted(name))
	}
	return ""
}

func codeFor(l bridge.RoleLocator) string {
	page := "page"
	for _, frame := range l.Frames {
		page += ".frameLocator(" + literal(frame) + ")"
	}
	code := page
	if scope := l.Scope; scope != nil {
		code += codeFor(bridge.RoleLocator{Role: scope.Role, CSS: scope.CSS})[len("page"):]
		if scope.Exact {
			code += fmt.Sprintf(".filter({ has: %s.getByText(%s, { exact: true }) })", page, literal(scope.Text))
		} else if scope.Text != "" {
			code += fmt.Sprintf(".filter({ hasText: %s })", literal(scope.Text))
		}
	}
	switch {
	case l.Role != "" && l.Name != "":
		return code + fmt.Sprintf(".getByRole(%s, { name: %s, exact: true })", literal(l.Role), literal(l.Name))
	case l.Role != "":
		return code + ".getByRole(" + literal(l.Role) + ")"
	case l.Name != "":
		return code + ".getByText(" + literal(l.Name) + ", { exact: true })"
	}
	return code + ".locator(" + literal(l.CSS) + ")"
}
