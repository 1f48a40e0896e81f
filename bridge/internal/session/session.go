// Package session holds one agent's tabs: it connects to the browser, says which tab a call is for,
// and reports what happens to them. No lock is held across a launch or a call to Chrome.
package session

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"agentweb/bridge/internal/launch"
	"agentweb/bridge/internal/storagestate"
	"agentweb/bridge/internal/tab"
	"agentweb/bridge/internal/workspace"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// DefaultName is that of an agent's first session.
const DefaultName = "default"

// Family is a session's place among those of one agent.
type Family struct {
	Name string
	// PageCount numbers the pages of all of them.
	PageCount *atomic.Int64
}

// Config is what a session is made of.
type Config struct {
	Workspace *workspace.Workspace
	Launcher  *launch.Launcher
	Family    Family
	// Pages says how pages are set up. With Isolated, the session shares the browser and has a context of its own.
	Pages driver.ContextOptions
	// Stored is what the context starts with.
	Stored storagestate.State
	// TakeNews returns what background work has to add to the next state.
	TakeNews func() []*reply.Node
	// AfterSettling runs at the end of every action.
	AfterSettling func(context.Context, *tab.Action) error
}

// Session is safe for use by several calls at once.
type Session struct {
	config   Config
	lifetime context.Context
	end      context.CancelFunc
	// opening is the turn to connect or to open a tab. A caller can give up waiting for it.
	opening chan struct{}

	mu      sync.Mutex
	browser launch.Browser
	context *driver.Context
	tabs    map[*driver.Page]*knownTab
	current *tab.Tab
	// notes are observations for whichever state comes next.
	notes []*reply.Node
	// downloads maps the names that Chrome gave files to those that they were saved under.
	downloads map[string]string
}

type knownTab struct {
	*tab.Tab
	announced bool
}

// New returns a session that has started nothing.
func New(config Config) *Session {
	s := &Session{
		config: config, opening: make(chan struct{}, 1),
		tabs: map[*driver.Page]*knownTab{}, downloads: map[string]string{},
	}
	s.lifetime, s.end = context.WithCancel(context.Background())
	return s
}

// Close cancels the calls that are on their way, refuses later ones, and discards an isolated context.
func (s *Session) Close() {
	s.end()
	s.opening <- struct{}{}
	defer func() { <-s.opening }()
	s.closeContext()
}

// bound returns a context that also ends when the session closes.
func (s *Session) bound(ctx context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(s.lifetime, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// whenOpening runs work with the turn to open things.
func (s *Session) whenOpening(ctx context.Context, work func(context.Context) error) error {
	ctx, release := s.bound(ctx)
	defer release()
	select {
	case s.opening <- struct{}{}:
		defer func() { <-s.opening }()
	case <-ctx.Done():
	}
	if err := errors.Join(s.lifetime.Err(), ctx.Err()); err != nil {
		return err
	}
	return work(ctx)
}

// browsing returns the session's context in the browser, or nil.
func (s *Session) browsing() *driver.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.context
}

// connect makes sure that there is a browser.
func (s *Session) connect(ctx context.Context) error {
	if s.browsing() != nil {
		return nil
	}
	return s.whenOpening(ctx, s.connectNow)
}

// connectNow is called with the turn to open things.
func (s *Session) connectNow(ctx context.Context) error {
	if s.browsing() != nil {
		return nil
	}
	opened, browser, err := s.config.Launcher.Open(ctx, s.config.Pages)
	if err != nil {
		return err
	}
	omissions, err := s.config.Stored.Restore(ctx, s.config.Workspace, opened)
	if err != nil {
		return errors.Join(err, opened.Close(context.WithoutCancel(ctx)))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.context, s.browser = opened, browser
	s.notes = append(s.notes, storagestate.Notes(omissions)...)
	if browser.News != "" {
		s.notes = append(s.notes, reply.Leaf("browser", browser.News).Attr("mode", browser.Mode))
	}
	for _, t := range s.openTabs() {
		t.announced = true
	}
	return nil
}

func (s *Session) closeContext() {
	if closing := s.forgetBrowser(); closing != nil {
		_ = closing.Close(context.Background()) // the browser drops the context with the connection anyway
	}
}

// forgetBrowser returns the context that the session had, or nil.
func (s *Session) forgetBrowser() *driver.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	had := s.context
	s.context, s.current = nil, nil
	clear(s.tabs)
	return had
}

// takeLoss says, once, what went with a browser that has ended. It is empty if none has.
func (s *Session) takeLoss() reply.Text {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.context == nil || !s.browser.Gone() {
		return reply.Text{}
	}
	var lost []reply.Text
	for _, t := range s.openTabs() {
		lost = append(lost, reply.Format("%s (%s)", t.ID(), reply.Cut(t.Page().Info().URL, 100)))
	}
	s.context, s.current = nil, nil
	clear(s.tabs)
	if len(lost) == 0 {
		return reply.Plain(browserGone)
	}
	return reply.Format(
		"%s These pages are lost, with anything unsaved in them: %s.",
		browserGone,
		reply.Join(lost, ", "),
	)
}

const browserGone = "The browser closed or crashed."

func crashed(loss reply.Text) error {
	return fault.New(fault.Crashed, "%s Use navigate to start it again.", loss)
}

// Explain turns any failure into one with a code and a next step.
func (s *Session) Explain(err error) error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	switch {
	case s.lifetime.Err() != nil:
		return fault.New(fault.NoBrowser, "The session has closed, and its pages with it. Connect again.")
	case errors.Is(err, context.Canceled):
		return fault.Canceled()
	case errors.Is(err, driver.ErrBrowserGone):
		if loss := s.takeLoss(); !loss.IsEmpty() {
			return crashed(loss)
		}
		return crashed(reply.Plain(browserGone))
	case errors.Is(err, driver.ErrNoAnswer):
		return fault.New(fault.Unresponsive, "The browser does not answer. Use navigate to start it again.")
	}
	return fault.From(err)
}
