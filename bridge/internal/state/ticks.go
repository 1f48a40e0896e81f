package state

import (
	"regexp"
	"slices"

	"agentweb/internal/wire"
)

// number is the pattern by which the extractor counts a line's numbers too.
var number = regexp.MustCompile(`\d+(?:[.:,]\d+)*`)

// skeleton is text without its numbers.
func skeleton(text string) string { return number.ReplaceAllLiteralString(text, "#") }

// isTick reports whether a line changed only in numbers that move by themselves.
func isTick(was, is Entry) bool {
	ticking := is.Document.ticks[is.Key]
	before, now := Text(was.Item), Text(is.Item)
	if len(ticking) == 0 || skeleton(before) != skeleton(now) || !samePlace(was, is) {
		return false
	}
	earlier := number.FindAllString(before, -1)
	for i, value := range number.FindAllString(now, len(earlier)) {
		if value != earlier[i] && !slices.Contains(ticking, i) {
			return false
		}
	}
	return slices.EqualFunc(WithIDs(was.Item), WithIDs(is.Item), func(a, b wire.Item) bool {
		return a.ID == b.ID && a.Href == b.Href && slices.Equal(a.Attrs, b.Attrs)
	})
}
