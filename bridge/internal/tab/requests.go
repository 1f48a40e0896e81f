package tab

import (
	"slices"
	"time"

	"agentweb/driver"
	"agentweb/internal/address"
)

// longPollPatience is the wait for a request that is probably a long poll.
const longPollPatience = time.Second

// sortRequests returns the action's unfinished requests: those worth waiting for,
// and those to a path that has left an earlier request unanswered.
func (a *Action) sortRequests(progress driver.Progress) (awaited, longPolls []driver.Request) {
	if len(progress.Requests) == 0 {
		return nil, nil
	}
	silent := map[string]bool{}
	for _, r := range a.Tab.Page().Progress(0).Requests {
		if r.Mark <= a.Mark && time.Since(r.Started) > a.settleCap()*3/4 {
			silent[r.Method+address.WithoutQuery(r.URL)] = true
		}
	}
	for _, r := range progress.Requests {
		// Chrome never reports the end of a response that nobody reads.
		unread := r.Type == "fetch" && r.Status != 0 && !slices.Contains(a.work.reading, r.URL)
		switch {
		case !r.CanChangePage() || unread || r.Unrelated || a.IsBeacon(r):
		case silent[r.Method+address.WithoutQuery(r.URL)] && time.Since(r.Started) > longPollPatience:
			longPolls = append(longPolls, r)
		default:
			awaited = append(awaited, r)
		}
	}
	return awaited, longPolls
}

// IsBeacon reports whether a request only tells a server something: the page sent it to outlive it, and either
// waits for no answer or sent it to another origin.
func (a *Action) IsBeacon(r driver.Request) bool {
	if !r.Keepalive {
		return r.Type == "ping"
	}
	return !slices.Contains(a.work.reading, r.URL) || address.Origin(r.URL) != address.Origin(a.Tab.Page().Info().URL)
}

// isFetching reports whether something is on its way that only the browser's events can tell the end of.
func (a *Action) isFetching(progress driver.Progress) bool {
	awaited, _ := a.sortRequests(progress)
	return len(awaited) > 0 || len(progress.Frames) > 0 || progress.Opening
}

// isWriting reports whether a write of the action's, by script or by a form in a frame, has yet to be answered.
func (a *Action) isWriting() bool {
	progress := a.progress()
	awaited, _ := a.sortRequests(progress)
	postsForm := func(r driver.Request) bool { return r.Type == "document" && r.Writes() }
	writing := slices.ContainsFunc(awaited, driver.Request.Writes) || slices.ContainsFunc(progress.Requests, postsForm)
	return writing && !progress.Arrived && progress.Leaving == ""
}
