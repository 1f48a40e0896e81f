package session

import (
	"context"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/reply"
)

// ListPages lists the open pages.
func (s *Session) ListPages(ctx context.Context) (*reply.Node, error) {
	if loss := s.takeLoss(); !loss.IsEmpty() {
		return nil, crashed(loss)
	}
	if err := s.connect(ctx); err != nil {
		return nil, s.Explain(err)
	}
	return s.pageList(), nil
}

// ClosePage closes a page, even one that is stuck or busy with another call, and lists the rest.
func (s *Session) ClosePage(ctx context.Context, id string) (*reply.Node, error) {
	before := s.Current()
	t, err := s.pick(ctx, Which{ID: id})
	if err != nil {
		return nil, s.Explain(err)
	}
	tab.NotePageInTrail(ctx, func() string { return s.LastingID(t) })
	if before != nil {
		s.makeCurrent(before)
	}
	if err := s.closeTab(ctx, t); err != nil {
		return nil, s.Explain(err)
	}
	return s.pageList(), nil
}

func (s *Session) closeTab(ctx context.Context, t *tab.Tab) error {
	if err := t.Page().Close(ctx); err != nil {
		return err
	}
	s.Retire(t)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.tabs, t.Page())
	return nil
}

// CloseOwnTabs closes the tabs that the session opened, and those that they opened. One stays if it would be
// the last, since a browser with no page exits, and so does last in a browser that is the session's own.
func (s *Session) CloseOwnTabs(ctx context.Context, last *tab.Tab) {
	ctx = context.WithoutCancel(ctx)
	for _, t := range s.Tabs() {
		if t != last && t.Page().Own() && s.closeTab(ctx, t) != nil {
			return
		}
	}
	othersAreOpen := len(s.Tabs()) > 1 || s.config.Pages.OwnPagesOnly
	if s.Browser().IsTheirs() && last.Page().Own() && othersAreOpen {
		_ = s.closeTab(ctx, last) // it is gone if the browser is
	}
}

func (s *Session) pageList() *reply.Node {
	lines := s.pageLines()
	return reply.Result("pages").Int("count", len(lines)).Add(lines...)
}

// CloseAllOwn closes the tabs that the session opened. In a launched browser, other sessions keep it running.
func (s *Session) CloseAllOwn(ctx context.Context) {
	for _, t := range s.Tabs() {
		if t.Page().Own() || !s.Browser().IsTheirs() {
			_ = s.closeTab(ctx, t) // it is gone if the browser is
		}
	}
}

func (s *Session) pageLines() []*reply.Node {
	return s.describePages(true, s.config.Family.Name != DefaultName)
}

// PageLines gives a line for each page, for a list that has those of several sessions.
func (s *Session) PageLines(markCurrent bool) []*reply.Node {
	return s.describePages(markCurrent, true)
}

func (s *Session) describePages(markCurrent, nameSession bool) (lines []*reply.Node) {
	if browsing := s.browsing(); browsing != nil {
		ctx, cancel := context.WithTimeout(context.Background(), tab.ProbeTimeout)
		defer cancel()
		_ = browsing.RefreshTitles(ctx) // the last known titles will do
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.openTabs() {
		t.announced = true
		info := t.Page().Info()
		line := reply.Leaf("page", reply.Cut(info.Title, 80)).
			Attr("id", t.ID()).
			TextAttr("url", reply.Cut(info.URL, 200)).
			Flag("current", markCurrent && t.Tab == s.current).
			Flag("crashed", info.Crashed)
		if nameSession {
			line.Attr("session", s.config.Family.Name)
		}
		if info.Dialog != nil {
			line.Attr("dialog", info.Dialog.Type)
		}
		lines = append(lines, line)
	}
	return lines
}
