// Package nearest finds the valid name that a mistyped one most likely means.
package nearest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxCompared = 100
	// slip is the distance of two swapped letters.
	slip = 2
)

// To returns the closest of the names, or "" if there are none.
func To(typed string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return Several(typed, names, 1)[0]
}

// IsClose reports whether a name is near enough to pass for what was meant.
func IsClose(typed, name string) bool {
	return distance(typed, name) <= max(slip, len(typed)/3)
}

// Several returns up to count of the names, the closest first.
func Several(typed string, names []string, count int) []string {
	distances := map[string]int{}
	for _, name := range names {
		distances[name] = distance(typed, name)
	}
	closer := func(a, b string) int { return distances[a] - distances[b] }
	return slices.SortedStableFunc(slices.Values(names), closer)[:min(count, len(names))]
}

func distance(typed, name string) int {
	typed = strings.ToLower(typed[:min(len(typed), maxCompared)])
	name = strings.ToLower(name[:min(len(name), maxCompared)])
	d := levenshtein.ComputeDistance(typed, name)
	if len(typed) > 2 && (strings.Contains(name, typed) || strings.Contains(typed, name)) {
		return min(d, slip)
	}
	return d
}
