package state

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"agentweb/internal/wire"
)

// changes is how one list of entries became another.
type changes struct {
	// fresh holds the new and the changed entries, in reading order.
	fresh     []Entry
	added     int
	removed   []Entry
	lostParts []wire.Item
	reordered bool
	// ticks holds the changed entries that only count or tell the time, and do so by themselves.
	ticks []Entry
}

func sameEntry(a, b Entry) bool {
	return samePlace(a, b) && a.Unread == b.Unread && (a.Line == b.Line || reflect.DeepEqual(a.Item, b.Item))
}

// identity is what makes two entries the same line: an id, or else the text.
func identity(e Entry) string {
	if e.Item.ID != "" {
		return e.Item.ID
	}
	for _, part := range e.Item.Parts {
		if part.ID != "" {
			return "with " + part.ID
		}
	}
	return e.Region + " " + e.Item.Text
}

func compare(before, after []Entry) changes {
	start := 0
	for start < min(len(before), len(after)) && sameEntry(before[start], after[start]) {
		start++
	}
	end := 0
	for end < min(len(before), len(after))-start && sameEntry(before[len(before)-1-end], after[len(after)-1-end]) {
		end++
	}
	was, is := before[start:len(before)-end], after[start:len(after)-end]
	earlier := pair(was, is)
	pairByNumbers(before, was, is, earlier)
	return collect(was, is, earlier)
}

// pair returns, for each present entry, the index of the earlier one that it is, or -1.
func pair(was, is []Entry) []int {
	waiting := map[string][]int{}
	for i, e := range was {
		waiting[identity(e)] = append(waiting[identity(e)], i)
	}
	earlier := make([]int, len(is))
	last := -1
	for i, e := range is {
		earlier[i] = -1
		key := identity(e)
		if queue := waiting[key]; len(queue) > 0 {
			// Among equal texts, the same line is best, then the next in order.
			at, _ := slices.BinarySearch(queue, last)
			at = min(at, len(queue)-1)
			isSameLine := func(j int) bool { return was[j].Line == e.Line }
			if own := slices.IndexFunc(queue[:min(len(queue), 50)], isSameLine); own >= 0 {
				at = own
			}
			earlier[i], last = queue[at], queue[at]
			waiting[key] = slices.Delete(queue, at, at+1)
		}
	}
	return earlier
}

// pairByNumbers pairs texts that differ only in their numbers, where no other text could be meant.
func pairByNumbers(all, was, is []Entry, earlier []int) {
	const maxTried = 200
	taken := map[int]bool{}
	for _, j := range earlier {
		taken[j] = true
	}
	byKey := map[int]int{}
	for j, e := range was {
		if !taken[j] && e.Item.Tag == "text" && len(e.Item.Parts) == 0 {
			byKey[e.Key] = j
		}
	}
	tried := 0
	for i, e := range is {
		j, sameKey := byKey[e.Key]
		if earlier[i] >= 0 || !sameKey || was[j].Document != e.Document || e.Item.Tag != "text" || len(e.Item.Parts) > 0 {
			continue
		}
		bare := skeleton(e.Item.Text)
		if tried++; bare != skeleton(was[j].Item.Text) {
			continue
		}
		lead := e.Item.Text[:strings.IndexFunc(e.Item.Text+"0", unicode.IsDigit)]
		rival := func(other Entry) bool {
			return other.Line != was[j].Line && other.Item.Tag == "text" && strings.HasPrefix(other.Item.Text, lead) &&
				skeleton(other.Item.Text) == bare
		}
		if len(e.Document.ticks[e.Key]) > 0 || (tried <= maxTried && !slices.ContainsFunc(all, rival)) {
			earlier[i] = j
		}
	}
}

func collect(was, is []Entry, earlier []int) changes {
	var c changes
	first, last := displaced(earlier)
	c.reordered = first >= 0
	kept := make([]bool, len(was))
	for i, e := range is {
		j := earlier[i]
		if j < 0 {
			c.added++
			e.place, e.isNew = e.Under, true
			c.fresh = append(c.fresh, e)
			continue
		}
		kept[j] = true
		moved := c.reordered && i >= first && i <= last
		if needsPlace(was[j], e, moved) {
			e.place = e.Under
		}
		switch same := sameEntry(was[j], e); {
		case moved:
			c.fresh = append(c.fresh, e)
		case same:
		case isTick(was[j], e):
			c.ticks = append(c.ticks, e)
		default:
			c.fresh = append(c.fresh, e)
			c.lostParts = append(c.lostParts, was[j].Item.Parts...)
		}
	}
	for j, e := range was {
		if !kept[j] {
			c.removed = append(c.removed, e)
		}
	}
	present := map[string]bool{"": true}
	for _, e := range c.fresh {
		for _, item := range WithIDs(e.Item) {
			present[item.ID] = true
		}
	}
	c.lostParts = slices.DeleteFunc(c.lostParts, func(part wire.Item) bool { return present[part.ID] })
	// A control that only moved into or out of a row is not gone.
	c.removed = slices.DeleteFunc(c.removed, func(e Entry) bool { return e.Item.ID != "" && present[e.Item.ID] })
	return c
}

// displaced returns the span of entries whose order is not what it was, or -1.
func displaced(earlier []int) (first, last int) {
	sorted := slices.DeleteFunc(slices.Clone(earlier), func(j int) bool { return j < 0 })
	slices.Sort(sorted)
	first, last = -1, -1
	next := 0
	for i, j := range earlier {
		if j < 0 {
			continue
		}
		if j != sorted[next] {
			if last = i; first < 0 {
				first = i
			}
		}
		next++
	}
	return first, last
}
