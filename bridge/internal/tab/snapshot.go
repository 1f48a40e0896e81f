package tab

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Snapshot says what a snapshot shows.
type Snapshot struct {
	// Within is a region or an eid.
	Within string
	Diff   bool
	// MaxTokens overrides the session's budget. 0 lifts it.
	MaxTokens *int
}

// Snapshot returns the state without acting.
func (t *Tab) Snapshot(ctx context.Context, request Snapshot) (*reply.Node, error) {
	limit := t.Workspace.Settings.MaxTokens
	if request.MaxTokens != nil {
		limit = *request.MaxTokens
	}
	if request.Within != "" {
		return t.snapshotWithin(ctx, request.Within, limit)
	}
	if err := t.Read(ctx, Reading{seen: true, Viewport: !request.Diff, Thorough: !request.Diff}); err != nil {
		return nil, err
	}
	t.Acknowledge()
	if request.Diff || t.told.Document == "" {
		return t.diffOrBaseline(ctx, nil, state.DiffOptions{Limit: limit, Ticks: true})
	}
	return t.baseline(nil, "requested", nil, limit), nil
}

// Catchup returns what deferred actions changed, with all their observations.
func (t *Tab) Catchup(ctx context.Context, response Response) (*reply.Node, error) {
	if t.isHeld() {
		return t.envelope(nil, t.heldObservations(ctx, nil)), nil
	}
	return t.Act(ctx, response, func(*Action) error { return nil })
}

// Visit shows a page that the agent has switched to.
func (t *Tab) Visit(ctx context.Context) (*reply.Node, error) {
	if t.isHeld() {
		return t.envelope(nil, t.heldObservations(ctx, nil)), nil
	}
	if t.told.Document != "" {
		return t.Snapshot(ctx, Snapshot{})
	}
	// A new tab may still be loading.
	return t.Act(ctx, Diff, func(a *Action) error {
		a.Mark, a.unsettled = 0, true
		return nil
	})
}

func (t *Tab) snapshotWithin(ctx context.Context, within string, limit int) (*reply.Node, error) {
	inside, err := t.resolver.readWithin(ctx, within)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(t.view.Entries), func(e state.Entry) bool { return !inside(e) })
	if len(entries) == 0 {
		return nil, fault.New(fault.NotFound, "Nothing is shown within %s. Take a snapshot of the whole page.", within)
	}
	return t.baseline(nil, "requested", entries, limit), nil
}

// readWithin reads the page, and returns a test for the entries of a region or an element.
func (r *resolver) readWithin(ctx context.Context, within string) (func(state.Entry) bool, error) {
	region := strings.ToLower(strings.TrimSpace(within))
	if !slices.Contains(state.Regions, region) {
		lines, err := r.linesWithin(ctx, within)
		return func(e state.Entry) bool { return lines[e.Line] }, err
	}
	inRegion := func(e state.Entry) bool {
		return e.Region == region || (region == "main" && e.Region == "form") || (region == "alert" && e.Live != "")
	}
	return inRegion, r.tab.Read(ctx, Reading{Viewport: true, Thorough: true})
}

// linesWithin reads the page and returns the lines inside an element, with those of any frames there.
func (r *resolver) linesWithin(ctx context.Context, eid string) (map[*state.Line]bool, error) {
	e, err := r.tab.Element(ctx, eid)
	if err != nil {
		return nil, err
	}
	details, err := e.Details(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	lines := map[*state.Line]bool{}
	var add func(*state.Line)
	add = func(line *state.Line) {
		lines[line] = true
		if child := line.Document.Children[line.Frame]; child != nil {
			for _, inner := range child.Lines {
				add(inner)
			}
		}
	}
	for _, key := range details.Keys {
		if line := e.Document.Line(key); line != nil {
			add(line)
		}
	}
	return lines, nil
}
