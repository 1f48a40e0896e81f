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

// placeOfRemoved gives the heading above a text that is gone, if the same text was in another place too.
func placeOfRemoved(gone Entry, before []Entry) reply.Text {
	at := slices.IndexFunc(before, func(e Entry) bool { return e.Line == gone.Line })
	isTwin := func(e Entry) bool {
		return e.Line != gone.Line && e.Item.Tag == "text" && e.Item.Text == gone.Item.Text
	}
	if at < 0 || gone.Item.Tag != "text" || len(gone.Item.Parts) > 0 || !slices.ContainsFunc(before, isTwin) {
		return reply.Text{}
	}
	for _, e := range slices.Backward(before[:at]) {
		if e.Item.Tag == "h" && (e.Region == gone.Region || (isContent(e) && isContent(gone))) {
			return reply.Cut(Text(e.Item), maxPlace)
		}
	}
	return reply.Text{}
}
