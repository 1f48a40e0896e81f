// Package nearest finds the valid name that a mistyped one most likely means.
package nearest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// To returns the closest of the names, or "" if there are none.
func To(typed string, names []string) string {
	typed = strings.ToLower(typed[:min(len(typed), 100)])
	best, least := "", 0
	for _, name := range names {
		lower := strings.ToLower(name)
		d := levenshtein.ComputeDistance(typed, lower)
		if len(typed) > 2 && (strings.Contains(lower, typed) || strings.Contains(typed, lower)) {
			d = min(d, 2)
		}
		if best == "" || d < least {
			best, least = name, d
		}
	}
	return best
}
