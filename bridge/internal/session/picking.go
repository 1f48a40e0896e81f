package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/calls"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	maxTabs = 100
	// These name a page in a saved file, which cannot know its id.
	oldestPage, newestPage = "oldest", "newest"
)

// Which says what page a call is for.
type Which struct {
	// ID is empty for the page last used.
	ID  string
	New bool
	// Leaving says that the call needs nothing of what the page holds, and so can follow a crash.
	Leaving bool
}

// With runs work on a tab, after any earlier call on the same tab has ended.
func (s *Session) With(ctx context.Context, which Which, work func(*tab.Tab) error) error {
	err := s.pickAndRun(ctx, which, work)
	if which.Leaving && errors.Is(err, driver.ErrNoAnswer) && s.config.Launcher.DropIfFrozen(ctx) {
		err = s.pickAndRun(ctx, which, work)
	}
	return s.Explain(err)
}

func (s *Session) pickAndRun(ctx context.Context, which Which, work func(*tab.Tab) error) error {
	if err := calls.PlaceOf(ctx).AwaitChoices(ctx); err != nil {
		return err
	}
	t, err := s.pick(ctx, which)
	if err != nil {
		return err
	}
	if err := tab.AwaitEarlierCalls(ctx, t); err != nil {
		return err
	}
	tab.NotePageInTrail(ctx, func() string { return s.LastingID(t) })
	return s.WithTab(ctx, t, func() error { return work(t) })
}

// WithTab runs work on a tab that is known already.
func (s *Session) WithTab(ctx context.Context, t *tab.Tab, work func() error) error {
	return t.Take(ctx, func() error {
		if s.config.Workspace.Settings.BringToFront {
			t.Page().BringToFront()
		}
		defer t.Page().KeepDrawing()()
		return tab.Serve(ctx, t, func() error { return t.Call(ctx, work) })
	})
}

func (s *Session) pick(ctx context.Context, which Which) (*tab.Tab, error) {
	if loss := s.takeLoss(); !loss.IsEmpty() {
		if !which.Leaving {
			return nil, crashed(loss)
		}
		s.note(reply.Leaf("page", loss).Attr("event", "crashed"))
		which.ID = ""
	}
	if which.ID != "" && !which.New {
		return s.pickByID(ctx, which.ID)
	}
	current := s.Current()
	if current != nil && current.Closed() {
		s.Retire(current)
		if !which.Leaving {
			const advice = "Page %s, the one last used, has closed. Repeat the call to use the page marked current."
			return nil, fault.New(fault.NotFound, advice, current.ID()).With(s.pageList())
		}
		// A page that the agent did not name must not be navigated away.
		which.New = true
	}
	if current != nil && !which.New {
		return current, nil
	}
	err := s.whenOpening(ctx, func(ctx context.Context) (err error) {
		current, err = s.openTab(ctx, which)
		return err
	})
	return current, err
}

func (s *Session) pickByID(ctx context.Context, id string) (*tab.Tab, error) {
	t, err := s.find(ctx, id)
	if err == nil {
		s.makeCurrent(t)
	}
	return t, err
}

// HasPageID reports whether an open tab has an id.
func (s *Session) HasPageID(id string) bool {
	id = "p" + strings.TrimPrefix(strings.ToLower(strings.TrimSpace(id)), "p")
	return slices.ContainsFunc(s.Tabs(), func(t *tab.Tab) bool { return t.ID() == id })
}

func (s *Session) find(ctx context.Context, id string) (*tab.Tab, error) {
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	id = strings.ToLower(strings.TrimSpace(id))
	open := s.Tabs()
	for i, t := range open {
		byAge := (id == oldestPage && i == 0) || (id == newestPage && i == len(open)-1)
		if byAge || t.ID() == "p"+strings.TrimPrefix(id, "p") {
			return t, nil
		}
	}
	missing := fault.New(fault.NotFound, "No open page has the id %s. The open pages are:", reply.Cut(id, 40))
	return nil, missing.With(s.pageList())
}

// openTab is called with the turn to open things.
func (s *Session) openTab(ctx context.Context, which Which) (*tab.Tab, error) {
	if err := s.connectNow(ctx); err != nil {
		return nil, err
	}
	current, open, browser := s.Current(), s.Tabs(), s.Browser()
	unused := current == nil
	switch {
	case !unused && !which.New:
		// Another call opened it while this one waited.
		return current, nil
	case len(open) >= maxTabs && !browser.IsTheirs():
		return nil, fault.Invalid("%d pages are open, which is the limit. Use close_page first.", len(open))
	case unused && len(open) > 1 && !which.Leaving:
		return nil, fault.Invalid("Give the page_id of one of these pages, or use navigate:").With(s.pageList())
	}
	if unused && len(open) == 1 {
		// The blank page that a launched browser starts with is used first.
		startsBlank := browser.ProcessID() != 0 && open[0].Page().Info().URL == "about:blank"
		if startsBlank || !which.Leaving {
			s.makeCurrent(open[0])
			return open[0], nil
		}
	}
	err := s.addPage(ctx, func(page *driver.Page) {
		added := s.adopt(page)
		added.announced = true
		current, s.current = added.Tab, added.Tab
	})
	return current, err
}

// addPage opens a page, and has it entered under the lock before any other call can see it.
func (s *Session) addPage(ctx context.Context, enter func(*driver.Page)) error {
	browsing := s.browsing()
	if browsing == nil {
		return driver.ErrBrowserGone
	}
	page, err := browsing.NewHiddenPage(ctx)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.context != browsing {
		return driver.ErrBrowserGone
	}
	enter(page)
	page.Reveal()
	return nil
}

// ReplacePage puts a new page under a tab's id, and closes the old one.
func (s *Session) ReplacePage(ctx context.Context, t *tab.Tab) error {
	old := t.Page()
	err := s.addPage(ctx, func(page *driver.Page) {
		old.Hide()
		delete(s.tabs, old)
		s.tabs[page] = &knownTab{Tab: t, announced: true}
		t.SetPage(page)
	})
	if err != nil {
		return err
	}
	if asked := old.DevTools().Debugged(); asked != nil {
		err = t.Page().DevTools().Debug(ctx, asked)
	}
	return errors.Join(err, old.Close(context.WithoutCancel(ctx)))
}

// Current returns the tab last used, or nil.
func (s *Session) Current() *tab.Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

func (s *Session) makeCurrent(t *tab.Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.tabs[t.Page()]; known != nil {
		s.current, known.announced = t, true
	}
}

// Tabs lists the open tabs, oldest first.
func (s *Session) Tabs() (open []*tab.Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.openTabs() {
		open = append(open, t.Tab)
	}
	return open
}

// openTabs is called with the lock held.
func (s *Session) openTabs() (open []*knownTab) {
	if s.context != nil {
		for _, page := range s.context.Pages() {
			open = append(open, s.adopt(page))
		}
	}
	return open
}

// adopt returns the tab of a page. Page ids are never used twice. It is called with the lock held.
func (s *Session) adopt(page *driver.Page) *knownTab {
	if s.tabs[page] == nil {
		id := fmt.Sprintf("p%d", s.config.Family.PageCount.Add(1))
		s.tabs[page] = &knownTab{Tab: tab.New(s, s.config.Workspace, id, page)}
	}
	return s.tabs[page]
}

// Retire makes a closed tab's opener current, or else the newest tab. It returns the one that is current then.
func (s *Session) Retire(closed *tab.Tab) *tab.Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != closed {
		return s.current
	}
	s.current = nil
	opener := closed.Page().Info().Opener
	for _, t := range s.openTabs() {
		s.current = t.Tab
		if t.Page() == opener {
			break
		}
	}
	return s.current
}

// LastingID names a tab in a way that can hold in a later session.
func (s *Session) LastingID(t *tab.Tab) string {
	open := s.Tabs()
	switch slices.Index(open, t) {
	case 0:
		return oldestPage
	// A page that has closed was most likely a popup.
	case len(open) - 1, -1:
		return newestPage
	}
	return t.ID()
}
