// Package nearest finds the valid name that a mistyped one most likely means.
package nearest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const maxCompared = 100

// To returns the closest of the names, or "" if there are none.
func To(typed string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return Several(typed, names, 1)[0]
}

// Several returns up to count of the names, the closest first.
func Several(typed string, names []string, count int) []string {
	typed = strings.ToLower(typed[:min(len(typed), maxCompared)])
	distances := map[string]int{}
	for _, name := range names {
		lower := strings.ToLower(name[:min(len(name), maxCompared)])
		d := levenshtein.ComputeDistance(typed, lower)
		if len(typed) > 2 && (strings.Contains(lower, typed) || strings.Contains(typed, lower)) {
			d = min(d, 2)
		}
		distances[name] = d
	}
	closer := func(a, b string) int { return distances[a] - distances[b] }
	return slices.SortedStableFunc(slices.Values(names), closer)[:min(count, len(names))]
}
