package person

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/wire"
)

// MaxWatch ends a recording of a person that nobody stops.
const MaxWatch = 2 * time.Hour

// Step is one thing that a person did.
type Step struct {
	// Kind is click, type, select, press, upload, navigate, answer, or switch for a move to the page in Values.
	Kind   string
	EID    string
	Values []string
	// Secret is set for text that was kept back.
	Secret bool
	ByRole wire.RoleLocator
}

// Tabs is what a watcher needs of the session.
type Tabs interface {
	Tabs() []*tab.Tab
	LastingID(*tab.Tab) string
}

type watchState struct{ watched bool }

// Watcher follows a person across the tab that it starts in and all that open after it.
type Watcher struct {
	session Tabs
	report  func(Step)
	known   map[*tab.Tab]bool
	tabs    []*tab.Tab
	last    *tab.Tab
}

// Watch begins to record a tab that the caller has the turn on. Run does the rest.
func Watch(ctx context.Context, window Window, session Tabs, report func(Step)) (*Watcher, error) {
	t := window.tab
	if err := window.mustShow(ctx); err != nil {
		return nil, err
	}
	w := &Watcher{session: session, report: report, known: map[*tab.Tab]bool{}, tabs: []*tab.Tab{t}, last: t}
	for _, open := range session.Tabs() {
		w.known[open] = true
	}
	t.Page().BringToFront()
	return w, setWatched(ctx, t, true)
}

// Run reports what the person does until the context ends.
func (w *Watcher) Run(ctx context.Context) {
	for tab.Sleep(ctx, lookEvery) {
		for _, t := range w.session.Tabs() {
			if !w.known[t] {
				w.known[t] = true
				w.tabs = append(w.tabs, t)
			}
		}
		w.visit(ctx, true)
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), tab.AnswerTimeout)
	defer cancel()
	w.visit(last, false)
}

func (w *Watcher) visit(ctx context.Context, watched bool) {
	for _, t := range w.tabs {
		if t.Closed() {
			w.collect(t, func(*driver.Frame) *tab.Document { return nil })
			continue
		}
		// A page that is navigating or busy is tried again in the next round.
		_ = t.Take(ctx, func() error {
			if !watched {
				// The answer comes after any signal that is on its way.
				_ = t.Probe(ctx, tab.ProbeTimeout)
			}
			w.collect(t, t.DocumentIn)
			return setWatched(ctx, t, watched)
		})
	}
}

func setWatched(ctx context.Context, t *tab.Tab, watched bool) error {
	if kept := tab.Kept[watchState](t); kept.watched != watched {
		kept.watched = watched
		t.Page().ShareWithPerson(watched)
	}
	if err := t.Refresh(ctx); err != nil {
		return err
	}
	binding := ""
	if watched {
		binding = driver.Binding
	}
	for _, d := range t.Documents() {
		if err := d.World.Listen(ctx); err != nil {
			return err
		}
		if err := extractor.WatchPerson(ctx, d, binding); err != nil {
			return err
		}
	}
	return nil
}

func (w *Watcher) collect(t *tab.Tab, documentIn func(*driver.Frame) *tab.Document) {
	for _, signal := range t.Page().TakeSignals() {
		if t != w.last {
			w.last = t
			w.report(Step{Kind: "switch", Values: []string{w.session.LastingID(t)}})
		}
		w.report(stepOf(signal, documentIn(signal.Frame)))
	}
}

func stepOf(signal driver.Signal, d *tab.Document) Step {
	if answer := signal.Answer; answer != nil {
		return Step{Kind: "answer", Values: []string{strconv.FormatBool(answer.Accepted), answer.Text}}
	}
	if signal.URL != "" {
		return Step{Kind: "navigate", Values: []string{signal.URL}}
	}
	var sent wire.PersonStep
	_ = json.Unmarshal([]byte(signal.Payload), &sent) // only the extractor can send
	step := Step{Kind: sent.Kind, Values: sent.Values}
	if sent.Target != nil {
		step.EID, step.Secret = tab.LastingEID(d, *sent.Target), sent.Target.Secret
		step.ByRole = sent.Target.ByRole
	}
	return step
}
