package session

import (
	"context"
	"slices"

	"agentweb/bridge/internal/launch"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/calls"
	"agentweb/internal/reply"
)

// Browser returns the browser that the session last connected to.
func (s *Session) Browser() launch.Browser {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.browser
}

// HasHadSeveralTabs reports whether a page's id is worth its tokens.
func (s *Session) HasHadSeveralTabs() bool { return s.config.Family.PageCount.Load() > 1 }

// AfterSettling runs the work that every action ends with.
func (s *Session) AfterSettling(ctx context.Context, a *tab.Action) error {
	return s.config.AfterSettling(ctx, a)
}

func (s *Session) note(note *reply.Node) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes = append(s.notes, note)
}

// TakeNotes returns what happened in the browser at large, except on tabs that are busy with calls of their own.
func (s *Session) TakeNotes(asking *tab.Tab) []*reply.Node {
	news := s.config.TakeNews()
	s.mu.Lock()
	defer s.mu.Unlock()
	notes := slices.Concat(s.notes, news)
	s.notes = nil
	if s.context == nil {
		return notes
	}
	busy := func(notice driver.Notice) bool {
		other := s.tabs[notice.Page]
		return other != nil && other.Tab != asking && other.Busy()
	}
	for _, notice := range s.context.TakeNotices(busy) {
		if note := s.describe(notice, asking); note != nil {
			notes = append(notes, note)
		}
	}
	return slices.CompactFunc(notes, (*reply.Node).Equal)
}

// describe is called with the lock held.
func (s *Session) describe(notice driver.Notice, asking *tab.Tab) *reply.Node {
	info := notice.Page.Info()
	if notice.Kind == driver.PageOpened && slices.Contains(s.context.Pages(), notice.Page) {
		s.adopt(notice.Page)
	}
	t, elsewhere := s.tabs[notice.Page], ""
	if t != nil && t.Tab != asking {
		elsewhere = t.ID()
	}
	switch {
	case notice.Kind == driver.DownloadEnded:
		return s.describeDownload(notice.Download)
	case notice.Kind == driver.AlertShown:
		return reply.Leaf("dialog", reply.Cut(notice.Text, tab.MaxDialogText)).Attr("type", "alert").Attr("page", elsewhere)
	case notice.Kind == driver.PromptClosed:
		return tab.ClosedPrompt(notice.Prompt, notice.Text).Attr("page", elsewhere)
	case notice.Kind == driver.WriteRefused:
		refusal := reply.Format("%s was not sent, since this server is read-only", reply.Cut(notice.Text, 200))
		return reply.Leaf("failed", refusal).Attr("type", "blocked").Attr("page", elsewhere)
	case t == nil:
	case notice.Kind == driver.PageOpened && !t.announced:
		t.announced = true
		opened := reply.Leaf("page", "Use select_page to work in it.").Attr("id", t.ID()).Attr("event", "opened")
		if asking != nil && info.Opener == asking.Page() {
			opened.From(calls.OwnTab{})
		}
		return opened.TextAttr("url", reply.Cut(info.URL, tab.MaxNoteText))
	case notice.Kind == driver.PageClosed:
		delete(s.tabs, notice.Page)
		return reply.Element("page").Attr("id", t.ID()).Attr("event", "closed")
	case notice.Kind == driver.PageCrashed:
		return reply.Element("page").Attr("id", t.ID()).Attr("event", "crashed")
	case notice.Kind == driver.ChooserOpened:
		const advice = "A file chooser opened. Use upload with the element that opened it."
		return reply.Leaf("dialog", advice).Attr("type", "file").Attr("page", elsewhere)
	case notice.Kind == driver.RequestBlocked:
		refusal := reply.Format("%s is outside the allowed origins", reply.Cut(notice.Text, 200))
		return reply.Leaf("failed", refusal).Attr("type", "blocked").Attr("page", elsewhere)
	}
	return nil
}

// describeDownload gives a finished download its name. It is called with the lock held.
func (s *Session) describeDownload(download driver.Download) *reply.Node {
	node := reply.Element("download").Attr("name", download.Name)
	switch {
	case download.State == "":
		return node.Attr("state", "running").Int("bytes", int(download.Bytes))
	case download.State != "completed":
		return node.Attr("state", "failed")
	}
	if _, named := s.downloads[download.Path]; !named {
		s.downloads[download.Path] = s.config.Workspace.NameDownload(download.Path, download.Name)
	}
	return node.Attr("path", s.downloads[download.Path]).Int("bytes", int(download.Bytes))
}

// RunningDownloads names the files that are still arriving.
func (s *Session) RunningDownloads() (names []string) {
	browsing := s.browsing()
	if browsing == nil {
		return nil
	}
	for _, download := range browsing.Downloads() {
		if download.State == "" {
			names = append(names, download.Name)
		}
	}
	return names
}
