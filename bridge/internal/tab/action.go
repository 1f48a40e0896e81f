package tab

import (
	"context"
	"errors"
	"slices"
	"time"

	"agentweb/bridge/internal/state"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Response says how much of the state an action answers with.
type Response string

// The responses. Deferred is for a step of a batch: only its observations are given.
const (
	Diff     Response = "diff"
	Full     Response = "full"
	None     Response = "none"
	Deferred Response = "deferred"
)

// Action is one cycle of acting, settling and reporting, and all that it has to remember.
type Action struct {
	Tab *Tab
	// Mark is when the action began. What the page started earlier is not its work.
	Mark driver.Mark
	// AwaitsPaint makes the next wait include a drawn frame, which hover and scroll handlers need.
	AwaitsPaint bool
	// MovesFocus is set where the agent will want to know where the focus went.
	MovesFocus bool
	// Scrolled is set when a scroll is known to have moved something.
	Scrolled bool
	// ServesChooser is set when a file chooser that opens is no news.
	ServesChooser bool

	// documents are those whose work is waited for, besides the main one.
	documents []*Document
	target    string
	began     time.Time
	// unsettled is set when input has been sent since the last wait, and sent once any has.
	unsettled, sent bool
	// inView holds the lines that were on screen before a scroll. It is nil for other actions.
	inView map[*state.Line]bool
	work   work
	// wantsPage is set if the agent asked for a page, and askedURL if by its address.
	wantsPage bool
	askedURL  string
	// failedBefore is set if the reply compares the new document with the last. It holds the keys of that one's failures.
	failedBefore map[string]bool
}

// Act runs an action, waits for what it started, and returns the state.
func (t *Tab) Act(ctx context.Context, response Response, do func(*Action) error) (*reply.Node, error) {
	a := &Action{Tab: t, Mark: t.Page().Mark(), began: time.Now()}
	state, err := a.respond(ctx, response, do)
	// Whatever else went wrong, the person's no is its likeliest cause.
	if refusal := t.TakeRefusal(); refusal != nil && ctx.Err() == nil {
		return nil, t.withSent(refusal.With(state))
	}
	if err != nil {
		return nil, t.withSent(err)
	}
	return state, nil
}

// ActAside runs an action and waits for what it started, and tells the agent nothing: the next state will.
func (t *Tab) ActAside(ctx context.Context, do func(*Action) error) error {
	a := &Action{Tab: t, Mark: t.Page().Mark(), began: time.Now()}
	defer a.lowerGuards(context.WithoutCancel(ctx))
	err := do(a)
	if err != nil && (!a.sent || !errors.Is(err, driver.ErrDocumentGone)) {
		return err
	}
	return a.Settle(ctx)
}

func (a *Action) respond(ctx context.Context, response Response, do func(*Action) error) (*reply.Node, error) {
	state, err := a.run(ctx, response, do)
	if err == nil {
		return state, nil
	}
	halts := []error{driver.ErrDialog, driver.ErrPaused, driver.ErrPageClosed, errStillLeaving}
	if a.sent && slices.ContainsFunc(halts, func(halt error) bool { return errors.Is(err, halt) }) {
		return a.reportHalted(ctx, response), nil
	}
	a.ownChanges()
	if _, refused := errors.AsType[*fault.Error](err); refused || ctx.Err() != nil {
		a.lowerGuards(context.WithoutCancel(ctx))
	}
	return nil, err
}

func (a *Action) run(ctx context.Context, response Response, do func(*Action) error) (*reply.Node, error) {
	err := do(a)
	navigatedByInput := a.sent && errors.Is(err, driver.ErrDocumentGone)
	if err != nil && !navigatedByInput {
		return nil, err
	}
	if err := a.Settle(ctx); err != nil {
		return nil, err
	}
	if err := a.awaitBrowser(ctx); err != nil {
		return nil, err
	}
	if err := a.Tab.host.AfterSettling(ctx, a); err != nil {
		return nil, err
	}
	a.noteOutcome(ctx)
	return a.report(ctx, response)
}

// awaitBrowser waits for what the page's own work does not show: the person's verdicts, and the browser's prompts.
func (a *Action) awaitBrowser(ctx context.Context) error {
	for hops := 0; hops < MaxHops && a.Tab.verdicts.awaitVerdicts(ctx); hops++ {
		a.unsettled = true
		if err := a.Settle(ctx); err != nil {
			return err
		}
	}
	return a.Tab.Page().FindPrompt(ctx)
}

// lowerGuards ends the action in every document, so that no guard stays up.
func (a *Action) lowerGuards(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, ProbeTimeout)
	defer cancel()
	for _, d := range a.Tab.documents {
		_ = extractor.End(ctx, d) // a guard also expires by itself
	}
}

// Begin starts an action that has no target, in every frame that could receive it.
func (a *Action) Begin(ctx context.Context) error {
	t := a.Tab
	if err := t.Ready(ctx); err != nil {
		return err
	}
	main, err := t.currentDocument(ctx, t.Page().MainFrame())
	if err == nil && !main.WasRead() {
		err = t.Refresh(ctx)
	}
	if err != nil {
		return err
	}
	for _, d := range t.Documents() {
		if d == t.main {
			err = extractor.Begin(ctx, d)
		} else if d.Try(ctx, extractor.Begin) {
			a.Involve(d)
		}
	}
	return err
}

// Element resolves an eid, and makes its element the action's target.
func (a *Action) Element(ctx context.Context, eid string) (Element, error) {
	e, err := a.Tab.Element(ctx, eid)
	if err != nil {
		return e, err
	}
	a.SetTarget(e)
	return e, e.Document.checkFramesAround(ctx)
}

// SetTarget names the element acted on, whose getting the focus is no news.
func (a *Action) SetTarget(e Element) {
	a.target = e.Document.knownAs(e.Local)
	a.Involve(e.Document)
}

// ClearTarget makes it news that the target has the focus.
func (a *Action) ClearTarget() { a.target = "" }

// Involve adds a document to those whose work is waited for.
func (a *Action) Involve(d *Document) {
	if !slices.Contains(a.documents, d) {
		a.documents = append(a.documents, d)
	}
}

// ExpectEffects notes that the page is about to be given something to react to.
func (a *Action) ExpectEffects() { a.unsettled, a.sent = true, true }

// Aim returns a point in the page's viewport that reaches the element through all frames around it.
func (a *Action) Aim(ctx context.Context, e Element, request wire.AimRequest) (driver.Point, error) {
	request.ID = e.Local
	inner, err := extractor.Aim(ctx, e.Document, request)
	if err != nil {
		return driver.Point{}, err
	}
	outer, err := e.Document.throughFrames(ctx, inner.Point, request.Purpose, a.Involve)
	if err != nil || e.Document == a.Tab.main || (!inner.Scrolled && !outer.Scrolled) {
		return driver.Point(outer.Point), err
	}
	// Input is routed between processes by what was last drawn.
	if err := extractor.AwaitPaint(ctx, a.Tab.main); err != nil {
		return driver.Point{}, err
	}
	outer, err = e.Document.throughFrames(ctx, inner.Point, request.Purpose, a.Involve)
	return driver.Point(outer.Point), err
}

// Guarded sends input that was aimed with a guard, and waits for its effects.
// If the guard stopped it, because it would have hit something else, it reports a miss and the page has had nothing.
func (a *Action) Guarded(ctx context.Context, send func() error) (missed bool, err error) {
	sentBefore := a.sent
	a.ExpectEffects()
	err = send()
	if err == nil {
		err = a.Settle(ctx)
	}
	_, missed = errors.AsType[missError](err)
	if missed {
		// A click that was stopped for a field's sake came after a press, which has moved the focus.
		a.sent = sentBefore || fault.Is(err, fault.NotEditable)
		// The guards of the frames around it are still up.
		a.lowerGuards(ctx)
	}
	return missed, err
}

// RememberViewport notes what is on screen, so that the reply can show what came into view.
func (a *Action) RememberViewport(ctx context.Context) error {
	if err := a.Tab.Read(ctx, Reading{Viewport: true}); err != nil {
		return err
	}
	a.inView = map[*state.Line]bool{}
	for _, e := range a.Tab.view.Entries {
		if e.InView {
			a.inView[e.Line] = true
		}
	}
	a.AwaitsPaint = true
	return nil
}

// ReplacePage puts a new page under the tab's id. Stopping a script is not enough when a timer starts it again.
func (a *Action) ReplacePage(ctx context.Context) error {
	if err := a.Tab.host.ReplacePage(ctx, a.Tab); err != nil {
		return err
	}
	a.Mark = a.Tab.Page().Mark()
	a.Tab.Remark("The tab was stuck and has been replaced; its history is lost.")
	return nil
}
