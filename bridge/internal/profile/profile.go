// Package profile traces a page, and tells what took its time.
package profile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"agentweb/bridge/internal/sources"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const stopPatience = 40 * time.Second

// Profiler works on one tab.
type Profiler struct{ tab *tab.Tab }

// New returns the profiler of a tab.
func New(t *tab.Tab) Profiler { return Profiler{t} }

type running struct {
	page  *driver.Page
	since time.Time
}

// Start begins a trace.
func (p Profiler) Start(ctx context.Context) (*reply.Node, error) {
	kept := tab.Kept[running](p.tab)
	if kept.page == p.tab.Page() {
		return nil, fault.Invalid("A profile of this page is running. Use action=stop first.")
	}
	if err := p.tab.Page().DevTools().StartTrace(ctx); errors.Is(err, driver.ErrTracing) {
		return nil, fault.Invalid(
			"The browser makes one profile at a time, and another page's is running. Stop that first.",
		)
	} else if err != nil {
		return nil, err
	}
	*kept = running{p.tab.Page(), time.Now()}
	const advice = "Do what is slow, or reload. Then use action=stop."
	return reply.Result("profile").Attr("state", "running").Say(reply.Plain(advice)), nil
}

// Stop saves the trace, with its secrets masked, and sums it up.
func (p Profiler) Stop(ctx context.Context) (*reply.Node, error) {
	kept := tab.Kept[running](p.tab)
	if kept.page != p.tab.Page() {
		return nil, fault.Invalid("No profile of this page is running. Use action=start.")
	}
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	if p.tab.Refresh(ctx) == nil {
		// An interaction enters the trace once its frame is on the screen.
		p.tab.Main().Try(ctx, extractor.AwaitPaint)
	}
	result := reply.Result("profile").Int("ms", int(time.Since(kept.since).Milliseconds()))
	*kept = running{}
	text, cut, err := p.tab.Page().DevTools().StopTrace(ctx)
	if err != nil {
		return nil, err
	}
	events, err := parseTrace(text)
	if err != nil {
		return nil, fmt.Errorf("the trace is unreadable: %w", err)
	}
	result.Add(p.summary(ctx, events)...)
	if cut {
		result.Add(reply.Comment("The trace filled up, and its end is missing. Profile a shorter time"))
	}
	exit := p.tab.Workspace.Exit()
	masked := rewriteStrings(text, func(one string) string { return exit.Text(reply.Data(one, 0)) })
	path, err := p.tab.Workspace.Save("trace.json", masked)
	if err != nil {
		result.Add(reply.Comment("%v", err))
	}
	return result.Attr("path", path), nil
}

func (p Profiler) summary(ctx context.Context, t trace) []*reply.Node {
	ctx, cancel := context.WithTimeout(ctx, sources.Patience)
	defer cancel()
	_, _ = p.tab.Sources.Refresh(ctx) // with no scripts, places are as they were served
	vitals := append(p.shiftLines(ctx, t), p.interactionLine(ctx, t), p.paintLine(ctx, t))
	tasks := accounts{p.tab.Sources, p.tab.Page().DocumentMark(), map[*call]sources.Place{}}.taskLines(ctx, t)
	return append(append(tasks, vitals...), p.tab.Sources.Failures())
}
