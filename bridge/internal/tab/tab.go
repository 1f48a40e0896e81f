// Package tab is one tab as an agent knows it: its documents, the ids across their frames, and the cycle of
// acting, settling and reporting the state. It knows no tool. The packages beside it build the tools on it.
package tab

import (
	"context"
	"reflect"
	"sync/atomic"
	"time"

	"agentweb/bridge/internal/launch"
	"agentweb/bridge/internal/sources"
	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/workspace"
	"agentweb/driver"
	"agentweb/internal/reply"
)

// ProbeTimeout is how long a page has for something that it would do at once.
const ProbeTimeout = time.Second

// Host is what a tab needs of the session that it is in.
type Host interface {
	Browser() launch.Browser
	// HasHadSeveralTabs says whether a state must name its page.
	HasHadSeveralTabs() bool
	// TakeNotes returns what happened in the browser at large.
	TakeNotes(asking *Tab) []*reply.Node
	RunningDownloads() []string
	// Retire takes note of a tab that has closed, and returns the one that is current now.
	Retire(closed *Tab) *Tab
	// WithTab runs work on another tab, when it has its turn.
	WithTab(ctx context.Context, t *Tab, work func() error) error
	// ReplacePage puts a new page of the browser under the tab's id.
	ReplacePage(ctx context.Context, t *Tab) error
	// AfterSettling runs at the end of every action, before its state is read.
	AfterSettling(ctx context.Context, a *Action) error
}

// Tab is used by one call at a time, inside Take. Only ID, Page, Closed and Busy may be used outside it.
type Tab struct {
	Workspace *workspace.Workspace
	Sources   *sources.Index

	host Host
	id   string
	page atomic.Pointer[driver.Page]
	turn turn

	main      *Document
	documents map[*driver.Frame]*Document
	ids       idTable
	resolver  resolver
	view      *state.View
	told      told
	shown     shown
	brief     brevity
	// stuck is set once the page has failed to answer.
	stuck bool
	// silentFrames holds when each frame last failed to say whether it had a message.
	silentFrames map[string]time.Time
	// anonymous is set for a page that is read once, and whose id nobody needs.
	anonymous bool
	// secretsLearnt is the last request whose credentials the vault knows.
	secretsLearnt driver.Mark
	// notes are observations for the next state.
	notes    []*reply.Node
	kept     map[reflect.Type]any
	verdicts verdicts
}

// New returns the tab for a page of the browser.
func New(host Host, space *workspace.Workspace, id string, page *driver.Page) *Tab {
	t := &Tab{Workspace: space, host: host, id: id, turn: turn{id, make(chan struct{}, 1)}}
	t.documents = map[*driver.Frame]*Document{}
	t.kept = map[reflect.Type]any{}
	t.told.messages = map[string]bool{}
	t.verdicts.turn = make(chan struct{}, 1)
	t.resolver.tab, t.verdicts.tab = t, t
	t.page.Store(page)
	t.Sources = sources.New(t.Page)
	return t
}

// Kept returns what one family of tools remembers of a tab between calls. Each uses a type of its own.
func Kept[T any](t *Tab) *T {
	key := reflect.TypeFor[T]()
	if t.kept[key] == nil {
		t.kept[key] = new(T)
	}
	return t.kept[key].(*T)
}

// ID is the tab's id for agents.
func (t *Tab) ID() string { return t.id }

// Page is the browser's page behind the tab.
func (t *Tab) Page() *driver.Page { return t.page.Load() }

// SetPage is for Host.ReplacePage.
func (t *Tab) SetPage(page *driver.Page) {
	t.page.Store(page)
	t.stuck, t.secretsLearnt = false, 0
}

// Browser is the browser that the tab is in.
func (t *Tab) Browser() launch.Browser { return t.host.Browser() }

// Closed reports whether the page has closed.
func (t *Tab) Closed() bool { return t.Page().Info().Closed }

// Busy reports whether a call has the tab now.
func (t *Tab) Busy() bool { return len(t.turn.taken) > 0 }

// HideID leaves the tab's id out of its states.
func (t *Tab) HideID() { t.anonymous = true }

// Take runs work when it is its turn. A failure comes back with a code and a next step, joined to its cause.
func (t *Tab) Take(ctx context.Context, work func() error) error {
	if err := t.turn.take(ctx); err != nil {
		return err
	}
	defer t.turn.release()
	err := t.Page().Attach(ctx)
	if err == nil {
		t.learnSecrets()
		err = work()
		t.learnSecrets()
	}
	return t.Explained(err)
}

// learnSecrets remembers the credentials in new requests, so that they are masked wherever the page repeats them.
func (t *Tab) learnSecrets() {
	requests, _ := t.Page().Requests(t.secretsLearnt)
	for _, r := range requests {
		t.secretsLearnt = r.Mark
		if r.Type != "fetch" && r.Type != "xhr" {
			continue
		}
		for name, value := range r.RequestHeaders {
			t.Workspace.Vault.Learn(name, value)
		}
	}
}
