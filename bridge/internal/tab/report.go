package tab

import (
	"context"
	"slices"

	"agentweb/bridge/internal/state"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// report reads the page and returns the state that follows the action.
func (a *Action) report(ctx context.Context, response Response) (*reply.Node, error) {
	t := a.Tab
	if err := t.Read(ctx, Reading{seen: true, Viewport: response == Full || a.inView != nil}); err != nil {
		return nil, err
	}
	t.Acknowledge()
	a.ownChanges()
	limit := t.Workspace.Settings.MaxTokens
	switch response {
	case Deferred:
		t.brief.hadSteps = true
		return t.takeObservations(a), nil
	case None:
		t.brief.hadSteps = true
		t.shown.asRead = true
		return t.envelope(a, t.takeObservations(a)), nil
	case Full:
		return t.baseline(a, "requested", nil, limit), nil
	}
	if a.failedBefore != nil && t.told.Document != "" && t.told.URL == t.view.Page.URL {
		t.told.Document = t.main.ID
	}
	options := state.DiffOptions{Limit: limit, Focus: a.MovesFocus, Target: a.target}
	if err := a.findRevealed(ctx, &options); err != nil {
		return nil, err
	}
	return t.diffOrBaseline(ctx, a, options)
}

// findRevealed notes what a scroll brought into view: one that was asked for, or that a key or a link caused.
func (a *Action) findRevealed(ctx context.Context, options *state.DiffOptions) error {
	t := a.Tab
	if a.inView == nil {
		jumped := t.view.Page.URL != t.told.URL || a.MovesFocus
		if !jumped || t.told.Document != t.main.ID || t.view.Page.ScrollY == t.told.scrollY {
			return nil
		}
		if err := t.Read(ctx, Reading{seen: true, Viewport: true}); err != nil {
			return err
		}
	}
	options.Revealed = map[*state.Line]bool{}
	for _, e := range t.view.Entries {
		if e.InView && !a.inView[e.Line] && !t.view.Behind(e) {
			options.Revealed[e.Line] = true
		}
	}
	options.Scrolled = len(options.Revealed) > 0 || a.Scrolled || t.view.Page.ScrollY != t.told.scrollY
	return nil
}

// diffOrBaseline takes the action that led to the state, or nil.
func (t *Tab) diffOrBaseline(ctx context.Context, a *Action, options state.DiffOptions) (*reply.Node, error) {
	if t.told.Document == t.main.ID {
		if diff := t.diff(a, options); diff != nil {
			return diff, nil
		}
	}
	if !slices.ContainsFunc(t.view.Entries, func(e state.Entry) bool { return e.InView }) {
		if err := t.Read(ctx, Reading{seen: true, Viewport: true}); err != nil {
			return nil, err
		}
	}
	reason := "navigation"
	if t.told.Document == "" {
		reason = "first"
	}
	return t.baseline(a, reason, nil, options.Limit), nil
}

// diff returns nil when a baseline would serve better.
func (t *Tab) diff(a *Action, options state.DiffOptions) *reply.Node {
	var done work
	if a != nil {
		done = a.work
	}
	notes := slices.Clone(t.notes)
	t.noteVanished(done.messagesBefore)
	options.Announced, options.Restyled = t.told.messages, t.told.restyled
	options.Brief, options.Entered, options.Emptied = t.brief.on, t.brief.entered, t.brief.hadSteps
	options.MayBeOutcome = t.brief.on && t.brief.direct && a != nil && options.Limit > 0
	options.Limit = t.roomAfter(options.Limit, t.notes...)
	diff, ok := t.view.Diff(&t.told.Shown, options)
	if !ok {
		t.notes = notes
		return nil
	}
	if diff.Empty && done.laterMs > 0 {
		t.notePending(reply.Format("a timer of %d ms", done.laterMs))
	}
	t.show(false)
	answer := t.envelope(a, diff.Head, t.takeObservations(a)).Add(diff.Regions...)
	t.brief.learn(t.view, answer)
	return t.shown.addState(answer, diff.Whole)
}

// baseline returns the whole view, or only some of its entries.
func (t *Tab) baseline(a *Action, reason string, only []state.Entry, limit int) *reply.Node {
	// A message that still shows is in its region.
	t.notes = slices.DeleteFunc(t.notes, isLastingArrival)
	head := reply.Element("baseline").Attr("reason", reason).Flag("partial", only != nil)
	if reason == "navigation" && t.told.Document == t.main.ID && t.told.URL == t.view.Page.URL {
		// Clients know this reason for any change that is too large for a diff.
		head.Bool("navigated", false)
	}
	observations := t.takeObservations(a)
	regions, whole := t.view.Baseline(only, t.roomAfter(limit, head, observations), t.baselineStyle(a, reason))
	answer := t.envelope(a, head, observations).Add(regions...)
	if only != nil {
		t.shown.add(answer)
		return answer
	}
	t.show(true)
	t.brief.learn(t.view, answer)
	return t.shown.addState(answer, whole)
}

// roomAfter is what a budget leaves after the envelope and some nodes. It stays 0 for no budget.
func (t *Tab) roomAfter(limit int, spent ...*reply.Node) int {
	return state.Remaining(limit, t.emptyState(maxURL).Add(spent...))
}

// reportHalted answers an action that left the page unreadable: with a dialog open, paused, on its way elsewhere, or closed.
func (a *Action) reportHalted(ctx context.Context, response Response) *reply.Node {
	t := a.Tab
	var next *Tab
	if t.Closed() {
		next = t.host.Retire(t)
	}
	if response == Deferred {
		return t.heldObservations(ctx, a)
	}
	// A popup that closes itself has usually handed a result to its opener.
	if next != nil && next.Page() == t.Page().Info().Opener && !next.Busy() {
		if state, err := t.reportInOpener(ctx, next, response); err == nil {
			return state
		}
	}
	return t.envelope(a, t.heldObservations(ctx, a))
}

func (t *Tab) reportInOpener(ctx context.Context, opener *Tab, response Response) (state *reply.Node, err error) {
	err = t.host.WithTab(ctx, opener, func() error {
		opener.notes = slices.Concat(opener.notes, t.notes, t.host.TakeNotes(t))
		state, err = opener.Act(ctx, response, func(a *Action) error {
			a.ContinueEarlier()
			a.ExpectEffects()
			return a.Begin(ctx)
		})
		return err
	})
	return state, err
}

// withBaseline adds the present state to an error, for an agent whose picture of the page is out of date.
func (t *Tab) withBaseline(ctx context.Context, cause *fault.Error) error {
	if err := t.Read(ctx, Reading{seen: true, Viewport: true}); err != nil {
		return err
	}
	t.Acknowledge()
	return cause.With(t.baseline(nil, "error", nil, t.Workspace.Settings.MaxTokens))
}

// ShowsState reports whether a refusal comes with the page's state, since what the agent knew is of no more use.
func ShowsState(refusal *fault.Error) bool {
	return slices.ContainsFunc(refusal.Details, func(detail *reply.Node) bool { return detail.Name() == "state" })
}
