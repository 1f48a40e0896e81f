package state

import (
	"slices"

	"agentweb/internal/reply"
)

const maxPlace = 60

func samePlace(a, b Entry) bool {
	return a.Region == b.Region && (a.Group == b.Group || skeleton(a.Group) == skeleton(b.Group))
}

// needsPlace reports whether a changed line leaves the agent to guess where it is. An id tells, unless it has moved.
func needsPlace(was, is Entry, displaced bool) bool {
	if was.Line == is.Line {
		return false
	}
	return len(WithIDs(is.Item)) == 0 || !samePlace(was, is) || (displaced && was.Under != is.Under)
}

// withoutRepeatedPlaces leaves the place out of a line that follows straight on one in the same place.
func withoutRepeatedPlaces(entries []Entry) []Entry {
	told := ""
	for i := range entries {
		e := &entries[i]
		if i == 0 || entries[i-1].Region != e.Region || entries[i-1].ordinal+1 != e.ordinal {
			told = ""
		}
		switch {
		case e.Item.Tag == "h":
			// What is new under a new heading needs no more than that.
			e.place, told = "", ""
			if e.isNew {
				told = Text(e.Item)
			}
		case e.place == told:
			e.place = ""
		default:
			told = e.place
		}
	}
	return entries
}

// placeOfRemoved gives the heading above a text that is gone, if that tells it from the same text elsewhere.
func placeOfRemoved(gone Entry, before []Entry) reply.Text {
	if gone.Item.Tag != "text" || len(gone.Item.Parts) > 0 {
		return reply.Text{}
	}
	heading, own := "", ""
	var others []string
	for _, e := range before {
		switch {
		case e.Region != gone.Region && (!isContent(e) || !isContent(gone)):
		case e.Item.Tag == "h":
			heading = Text(e.Item)
		case e.Line == gone.Line:
			own = heading
		case e.Item.Tag == "text" && e.Item.Text == gone.Item.Text:
			others = append(others, heading)
		}
	}
	if len(others) == 0 || slices.Contains(others, own) {
		return reply.Text{}
	}
	return reply.Cut(own, maxPlace)
}
