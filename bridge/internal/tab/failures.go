package tab

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"agentweb/bridge/internal/sources"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/reply"
)

const (
	maxFailuresListed = 3
	// sourcePatience is how long an action waits for source maps. The console waits longer.
	sourcePatience = 2 * time.Second
)

// failure is a request or a script that went wrong.
type failure struct {
	note *reply.Node
	// key is the same for the same failure in a later document.
	key   string
	entry *driver.ConsoleEntry
}

// CompareWithBefore makes the reply a diff though the action brings a new document, with only the failures that are new.
func (a *Action) CompareWithBefore() {
	a.failedBefore = map[string]bool{}
	for _, f := range a.failuresSince(a.Tab.Page().DocumentMark(), true) {
		a.failedBefore[f.key] = true
	}
}

// noteFailures notes the errors that the action caused.
func (a *Action) noteFailures(ctx context.Context) {
	t := a.Tab
	failures := a.failuresSince(a.Mark, a.progress().Arrived)
	if a.failedBefore != nil {
		failures = a.withoutEarlier(failures)
	}
	failures = slices.CompactFunc(failures, func(a, b failure) bool { return a.note.Equal(b.note) })
	listed := failures[:min(len(failures), maxFailuresListed)]
	// Other people's sites have errors all the time, and their maps are large.
	if address.IsLocal(t.Page().Info().URL) || a.failedBefore != nil {
		t.addSources(ctx, listed)
	}
	for _, f := range listed {
		t.Note(f.note)
	}
	if more := len(failures) - len(listed); more > 0 {
		t.Note(reply.Comment("%d more failures. Use console and list_network_calls", more))
	}
}

func (a *Action) withoutEarlier(failures []failure) []failure {
	gone, again := maps.Clone(a.failedBefore), map[string]bool{}
	failures = slices.DeleteFunc(failures, func(f failure) bool {
		if delete(gone, f.key); a.failedBefore[f.key] {
			again[f.key] = true
		}
		return again[f.key]
	})
	if len(again)+len(gone) > 0 {
		a.Tab.Remark("Earlier failures: %d came again, and %d did not come with this load.", len(again), len(gone))
	}
	return failures
}

func (a *Action) failuresSince(since driver.Mark, loading bool) (failures []failure) {
	page := a.Tab.Page()
	origin, comparing := address.Origin(page.Info().URL), a.failedBefore != nil
	requests, _ := page.Requests(since)
	for _, r := range requests {
		if !r.Failed() || (!comparing && (!r.CanChangePage() || r.Unrelated)) || r.Type == "other" {
			continue
		}
		// A loading page's third parties fail all the time, and are no news to the agent.
		if !loading || comparing || (origin != "" && address.Origin(r.URL) == origin) {
			key := fmt.Sprint(r.Method, address.WithoutQuery(r.URL), r.Status)
			failures = append(failures, failure{note: a.Tab.FailedRequest(r), key: key})
		}
	}
	entries, _ := page.Console(since)
	for _, entry := range entries {
		if entry.Uncaught || (comparing && entry.Level == "error") {
			firstLine, _, _ := strings.Cut(entry.Text, "\n")
			failures = append(failures, failure{FailedScript(firstLine), firstLine, &entry})
		}
	}
	return failures
}

func (t *Tab) addSources(ctx context.Context, failures []failure) {
	ctx, cancel := context.WithTimeout(ctx, sourcePatience)
	defer cancel()
	document, _, _ := strings.Cut(t.Page().Info().URL, "#")
	if slices.ContainsFunc(failures, func(f failure) bool { return f.mayHaveMap(document) }) {
		_, _ = t.Sources.Refresh(ctx) // with no scripts, places are as they were served
	}
	for _, f := range failures {
		if f.entry == nil {
			continue
		}
		stack, _ := sources.StackOf(*f.entry)
		// The page's own markup is no other file. console has its line.
		if place := t.Sources.Trace(ctx, f.entry.Document, stack).Source(); place.File != document {
			f.note.TextAttr("source", place.Text())
		}
	}
}

// mayHaveMap spares the search for scripts where a failure is in the page's markup, or in a third party's code.
func (f failure) mayHaveMap(document string) bool {
	if f.entry == nil {
		return false
	}
	stack, _ := sources.StackOf(*f.entry)
	return slices.ContainsFunc(stack, func(at driver.Position) bool {
		// A bundler's own scheme has no origin.
		origin := address.Origin(at.URL)
		return at.URL != document && (origin == "" || origin == address.Origin(document) || address.IsLocal(at.URL))
	})
}

// FailedScript reports an error of the page's.
func FailedScript(message string) *reply.Node {
	return reply.Leaf("failed", reply.Data(message, 200)).Attr("type", "error")
}

// FailedRequest reports a request that failed, or has had no answer.
func (t *Tab) FailedRequest(r driver.Request) *reply.Node {
	outcome := "no answer yet"
	if r.Failure != "" {
		outcome = r.Failure
	} else if r.Status != 0 {
		outcome = strings.TrimSpace(fmt.Sprint(r.Status, " ", r.StatusText))
	}
	return reply.Leaf("failed", reply.Format("%s: %s", t.NameRequest(r), outcome)).Attr("type", "request")
}
