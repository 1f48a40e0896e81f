package bridge

import (
	"context"
	"sync/atomic"
	"time"

	"agentweb/bridge/internal/input"
	"agentweb/bridge/internal/jobs"
	"agentweb/bridge/internal/live"
	"agentweb/bridge/internal/pictures"
	"agentweb/bridge/internal/scripts"
	"agentweb/bridge/internal/session"
	"agentweb/bridge/internal/storagestate"
	"agentweb/bridge/internal/tab"
	"agentweb/bridge/internal/workspace"
	"agentweb/bridge/request"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Session is one agent's set of pages. Calls on different pages may run at once.
type Session struct {
	engine    *Engine
	family    session.Family
	workspace *workspace.Workspace
	tabs      *session.Session
	clipboard input.Clipboard
	jobs      jobs.Jobs
	toolkits  scripts.Toolkits
	live      *live.View
}

// NewSession returns a session. An isolated one shares no pages, cookies or files with any other.
func (e *Engine) NewSession(isolated bool) *Session {
	space := workspace.New(e.settings, e.origins, e.secrets, isolated)
	return e.newSession(space, session.Family{Name: DefaultSession, PageCount: new(atomic.Int64)}, isolated || e.guest)
}

// DefaultSession is the name of a session from NewSession.
const DefaultSession = session.DefaultName

// Beside returns a session of the same agent with cookies and storage of its own. The two share their secrets and files,
// and no two of their pages have the same id.
func (s *Session) Beside(name string) *Session {
	return s.engine.newSession(s.workspace, session.Family{Name: name, PageCount: s.family.PageCount}, true)
}

// Name is DefaultSession, or what Beside was given.
func (s *Session) Name() string { return s.family.Name }

// HasPageID reports whether one of the session's open pages has an id.
func (s *Session) HasPageID(id string) bool { return s.tabs.HasPageID(id) }

// AllowWriting lets files be saved in a folder, until revoke is called.
func (s *Session) AllowWriting(folder string) (revoke func()) {
	return s.workspace.AllowWriting(folder)
}

// AskInLiveView is an Asker for a caller with no way of its own to reach the person.
func (s *Session) AskInLiveView(ctx context.Context, question string) (bool, error) {
	return s.live.Approve(ctx, s.tabs.Current(), question)
}

func (e *Engine) newSession(space *workspace.Workspace, family session.Family, ownContext bool) *Session {
	s := &Session{engine: e, workspace: space, family: family}
	s.toolkits.Isolated = space.Isolated
	pages := e.pages
	pages.Isolated, pages.DownloadDir = ownContext, space.Settings.Output()
	stored := e.stored
	// A named session is for being somebody else.
	if family.Name != DefaultSession {
		stored = storagestate.State{}
	}
	s.tabs = session.New(session.Config{
		Workspace:     s.workspace,
		Launcher:      e.launcher,
		Pages:         pages,
		Stored:        stored,
		Family:        family,
		TakeNews:      func() []*Node { return append(s.jobs.TakeNews(), s.live.TakeNews()...) },
		AfterSettling: s.toolkits.RunOnVisit,
	})
	s.live = live.NewView(e.views, s.tabs, s.Exit())
	return s
}

// Close ends the session's jobs, refuses any later call, and discards an isolated session's pages and cookies.
func (s *Session) Close() {
	s.live.Close()
	s.jobs.Close()
	s.tabs.Close()
}

// Open navigates the current page, or a first one, to an address as people type it, and returns its state.
func (s *Session) Open(ctx context.Context, typed string) (string, error) {
	url, err := s.Address(typed)
	if err != nil {
		return "", s.masked(err)
	}
	return s.act(ctx, Which{Leaving: true}, func(p *Page) error { return p.Navigate(ctx, url) })
}

// Do runs one action on the current page, waits for what it started, and returns what changed.
func (s *Session) Do(ctx context.Context, action func(*Page) error) (string, error) {
	return s.act(ctx, Which{}, action)
}

func (s *Session) act(ctx context.Context, which Which, action func(*Page) error) (state string, err error) {
	err = s.With(ctx, which, func(p *Page) error {
		state, err = p.Act(ctx, Diff, func() error { return action(p) })
		return err
	})
	return state, s.masked(err)
}

// masked returns an error whose words are fit to print.
func (s *Session) masked(err error) error {
	if err == nil {
		return nil
	}
	known := *fault.From(err)
	known.Message = reply.Plain(s.Exit().Text(known.Message))
	return &known
}

// With runs work on a page, after any earlier call on the same page has ended. Any failure is an *Error.
func (s *Session) With(ctx context.Context, which Which, work func(*Page) error) error {
	return s.tabs.With(ctx, session.Which(which), func(t *tab.Tab) error { return work(&Page{session: s, tab: t}) })
}

// Address turns what an agent typed into a URL that it may open.
func (s *Session) Address(typed string) (string, error) { return s.workspace.Address(typed) }

// OldestChrome is the oldest major version of Chrome, Chromium or Edge that is accepted.
const OldestChrome = driver.OldestChrome

// Product names the session's browser and its version. It is empty until a call has needed one.
func (s *Session) Product() string {
	if browser := s.tabs.Browser(); browser.Browser != nil {
		return browser.Product()
	}
	return ""
}

// HasPage reports whether a call that names no page would find one open.
func (s *Session) HasPage() bool { return s.tabs.Current() != nil }

// CurrentURL is the address of the page last used, if that is on the web.
func (s *Session) CurrentURL() string {
	current := s.tabs.Current()
	if current == nil {
		return ""
	}
	if url := current.Page().Info().URL; address.Origin(url) != "" {
		return url
	}
	return ""
}

// Glimpse returns a small JPEG of the current page, or nothing if it cannot be had at once.
func (s *Session) Glimpse(ctx context.Context) (data []byte) {
	current := s.tabs.Current()
	if current == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, tab.FrameTimeout)
	defer cancel()
	_ = current.Take(ctx, func() (err error) {
		data, err = pictures.New(current).Encoded(ctx, request.Screenshot{Quality: 60, MaxWidth: 960})
		return err
	})
	return data
}

// ListPages lists the open pages.
func (s *Session) ListPages(ctx context.Context) (string, error) { return s.xml(s.tabs.ListPages(ctx)) }

// ClosePage closes a page, even one that is stuck or busy with another call, and lists the rest.
func (s *Session) ClosePage(ctx context.Context, id string) (string, error) {
	return s.xml(s.tabs.ClosePage(ctx, id))
}

// Status describes the browser, the pages and the downloads. It starts nothing.
func (s *Session) Status() string { return s.Exit().XML(s.tabs.Status()) }

// ControlBrowser starts, restarts or closes the browser. profile is incognito, persistent, or empty to keep the mode.
// A session that shares the browser with others loses only its own pages and cookies.
func (s *Session) ControlBrowser(ctx context.Context, action, profile string) (string, error) {
	return s.xml(s.tabs.ControlBrowser(ctx, action, profile))
}

// StartTimer fires once after a time, or each time that it passes.
func (s *Session) StartTimer(label string, every time.Duration, repeat bool) (string, error) {
	return s.xml(s.jobs.StartTimer(label, every, repeat))
}

// Jobs reports on the monitor or timer with an id, or on all. It stops them first if asked, or waits for them to end.
func (s *Session) Jobs(ctx context.Context, kind, id string, stop bool, patience time.Duration) (string, error) {
	return s.xml(s.jobs.Report(ctx, kind, id, stop, patience))
}

// OnFired sets the function that hears at once when a monitor or a timer fires.
func (s *Session) OnFired(notify func(xml string)) {
	s.jobs.OnFired(func(fired *Node) { notify(s.Exit().XML(fired)) })
}

// LiveView returns the URL at which a person can watch the session's pages, and take over.
func (s *Session) LiveView(ctx context.Context) (string, error) { return s.live.Address(ctx) }

// Toolkits lists the toolkits of all sites.
func (s *Session) Toolkits() string { return s.Exit().XML(s.toolkits.List()) }

// MaskText removes secrets from plain text.
func (s *Session) MaskText(text string) string { return s.Exit().Text(reply.Plain(text)) }

// HasSecret reports whether the secrets file has a value of this name.
func (s *Session) HasSecret(name string) bool { return s.workspace.Secrets.Has(name) }

// KeepSecret masks a value from now on.
func (s *Session) KeepSecret(value string) { s.workspace.Vault.Add(value) }

// Readable resolves the path of a file that an agent may read. roots are folders besides those of the settings.
func (s *Session) Readable(path string, roots []string) (string, error) {
	return s.workspace.Readable(path, roots)
}

// NewFile creates an empty file in the output folder, under a numbered name if the name is taken.
func (s *Session) NewFile(name string) (string, error) { return s.workspace.Save(name, nil) }

// StoreDir returns the folder for one kind of thing that outlasts a session.
func (s *Session) StoreDir(kind string) string { return s.workspace.StoreDir(kind) }

func (s *Session) xml(tree *Node, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return s.Exit().XML(tree), nil
}
