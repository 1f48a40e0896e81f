// Package pattern compiles what agents search with. Every pattern ignores case.
package pattern

import (
	"regexp"
	"strings"

	"agentweb/internal/fault"
)

const maxLength = 2000

// Regex compiles a regular expression. name is that of the parameter, for the error.
func Regex(name, text string) (*regexp.Regexp, error) {
	if len(text) > maxLength {
		return nil, fault.Invalid("%s is longer than %d characters.", name, maxLength)
	}
	if _, err := regexp.Compile(text); err != nil {
		return nil, fault.Invalid("%s is no valid regular expression: %s. The syntax is RE2, which has no lookaround.",
			name, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return regexp.Compile("(?i)" + text)
}

// Wildcard compiles a substring in which * stands for anything.
func Wildcard(name, text string) (*regexp.Regexp, error) {
	return Regex(name, strings.ReplaceAll(regexp.QuoteMeta(text), `\*`, ".*"))
}
