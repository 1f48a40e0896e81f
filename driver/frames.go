package driver

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

const maxLoaders = 16

// Frame is the main frame of a page, or an iframe in any process.
type Frame struct {
	page    *Page
	id      cdp.FrameID
	parent  *Frame
	session *cdpSession

	url         string
	mimeType    string
	status      int
	unreachable string
	crashed     bool
	// navigation is under way and has brought no document yet.
	navigation *navigation
	// committed is when the document arrived; parsed and loaded say how far it has got.
	committed      Mark
	parsed, loaded bool
	// loaders names the latest navigations that brought a document.
	loaders []cdp.LoaderID
	// moves counts navigations of every kind that arrived.
	moves     int
	world     *World
	pageWorld pageWorld
	// gone closes when the document is replaced or is about to be.
	gone chan struct{}
}

// pageWorld is the execution context of the page's own scripts.
type pageWorld struct {
	id     runtime.ExecutionContextID
	unique string
}

type navigation struct {
	url     string
	asked   time.Time
	mark    Mark
	started bool
	reloads bool
}

// ID is Chrome's id for the frame.
func (f *Frame) ID() string { return string(f.id) }

// Parent is nil for the main frame.
func (f *Frame) Parent() *Frame { return locked(f.page.browser, func() *Frame { return f.parent }) }

// Problem says why the frame has no content to read, if it has none.
func (f *Frame) Problem() string {
	return locked(f.page.browser, func() string {
		switch {
		case f.crashed:
			return "crashed"
		case f.unreachable != "":
			return "failed to load (" + f.unreachable + ")"
		case f.navigation != nil && f.navigation.started:
			return "still loading"
		}
		return ""
	})
}

// MainFrame returns the top frame.
func (p *Page) MainFrame() *Frame { return p.main }

// Frame returns the frame with an id, or nil.
func (p *Page) Frame(id string) *Frame {
	return locked(p.browser, func() *Frame { return p.frames[cdp.FrameID(id)] })
}

// Children lists the frames directly inside this one.
func (f *Frame) Children() []*Frame {
	return locked(f.page.browser, func() (children []*Frame) {
		for _, other := range f.page.frames {
			if other.parent == f {
				children = append(children, other)
			}
		}
		return children
	})
}

func (p *Page) frameFor(id, parent cdp.FrameID, s *cdpSession) *Frame {
	f := p.frames[id]
	if f == nil {
		f = &Frame{page: p, id: id, gone: make(chan struct{})}
		p.frames[id] = f
	}
	if parent != "" {
		f.parent = p.frames[parent]
	}
	f.session = s
	return f
}

// interrupt ends the calls that wait on the frame's document.
func (f *Frame) interrupt() {
	close(f.gone)
	f.gone = make(chan struct{})
}

func (f *Frame) replaceDocument() {
	f.world = nil
	f.interrupt()
}

func (f *Frame) dropChildren() {
	for id, child := range f.page.frames {
		if child.parent == f {
			child.dropChildren()
			child.replaceDocument()
			delete(f.page.frames, id)
		}
	}
}

func (s *cdpSession) readFrameTree() {
	var add func(*page.FrameTree)
	add = func(tree *page.FrameTree) {
		if known := s.page.frames[tree.Frame.ID]; known == nil || known.session == s {
			f := s.page.frameFor(tree.Frame.ID, tree.Frame.ParentID, s)
			f.url, f.mimeType = tree.Frame.URL, tree.Frame.MimeType
			appendBounded(&f.loaders, tree.Frame.LoaderID, maxLoaders)
		}
		for _, child := range tree.ChildFrames {
			add(child)
		}
	}
	then(s, page.GetFrameTree, cdp.Empty{}, func(result page.GetFrameTreeResult) { add(result.FrameTree) })
}

func (s *cdpSession) onFrameAttached(e *page.EventFrameAttached) {
	s.page.frameFor(e.FrameID, e.ParentFrameID, s)
}

func (s *cdpSession) onFrameDetached(e *page.EventFrameDetached) {
	f := s.page.frames[e.FrameID]
	// A swap moves the frame to another process, whose session takes it over.
	if f == nil || e.Reason == "swap" {
		return
	}
	f.dropChildren()
	f.replaceDocument()
	delete(s.page.frames, e.FrameID)
	s.page.network.abandon(func(r *Request) bool { return r.frame == e.FrameID })
}

func (s *cdpSession) onNavigationRequested(e *page.EventFrameRequestedNavigation) {
	p := s.page
	if strings.HasPrefix(string(e.Reason), "formSubmission") {
		p.guarded.formURL = withoutFragment(e.URL)
	}
	if e.Disposition == "newTab" || e.Disposition == "newWindow" {
		p.awaitedPopups, p.popupAskedAt = max(1, p.awaitedPopups), time.Now()
	}
	if f := p.frames[e.FrameID]; f != nil && e.Disposition == "currentTab" && !strings.HasPrefix(e.URL, "javascript:") {
		if f.navigation == nil || !f.navigation.started {
			f.navigation = &navigation{url: e.URL, asked: time.Now(), mark: p.next()}
		}
	}
}

func (s *cdpSession) onNavigationStarted(e *page.EventFrameStartedNavigating) {
	f := s.page.frames[e.FrameID]
	if f == nil || strings.HasSuffix(strings.ToLower(string(e.NavigationType)), "samedocument") {
		return
	}
	// A page asks before it navigates. The browser's own buttons do not.
	if f == s.page.main && f.navigation == nil && (s.page.opener == nil || f.moves > 0) {
		s.page.signal(Signal{URL: e.URL})
	}
	f.navigation = &navigation{url: e.URL, asked: time.Now(), mark: s.page.next(), started: true}
	f.navigation.reloads = strings.HasPrefix(string(e.NavigationType), "reload")
	// Chrome holds back commands to a frame until its navigation ends.
	f.interrupt()
}

func (s *cdpSession) onNavigated(e *page.EventFrameNavigated) {
	p := s.page
	f := p.frameFor(e.Frame.ID, e.Frame.ParentID, s)
	restored := e.Type == "BackForwardCacheRestore"
	if !restored {
		f.dropChildren()
	}
	f.replaceDocument()
	f.url, f.navigation, f.crashed = e.Frame.URL+e.Frame.URLFragment, nil, false
	f.committed, f.parsed, f.loaded = p.next(), restored, restored
	f.mimeType = e.Frame.MimeType
	f.moves++
	appendBounded(&f.loaders, e.Frame.LoaderID, maxLoaders)
	request := p.network.ofDocument(e.Frame.LoaderID)
	f.status, f.unreachable = request.Status, request.Failure
	if e.Frame.UnreachableURL == "" {
		f.unreachable = ""
	} else if f.url = e.Frame.UnreachableURL; f.unreachable == "" {
		f.unreachable = "net::ERR_FAILED"
	}
	p.network.abandon(func(r *Request) bool { return (f == p.main || r.frame == f.id) && r.loader != e.Frame.LoaderID })
	if f != p.main {
		return
	}
	p.url, p.crashed, p.dialog, p.chooser = f.url, false, nil, nil
	p.debugging.pause = nil
	p.network.streams.closeAll()
	p.prompts.noteDocument(request)
	if e.Frame.UnreachableURL == "" {
		p.context.noteOrigin(f.url)
	}
	p.resume()
	if restored {
		s.readFrameTree()
	}
}

func (s *cdpSession) onNavigatedWithin(e *page.EventNavigatedWithinDocument) {
	f := s.page.frames[e.FrameID]
	if f == nil {
		return
	}
	f.url = e.URL
	f.moves++
	if f.navigation != nil && (!f.navigation.started || f.navigation.url == e.URL) {
		f.navigation = nil
	}
	if f == s.page.main {
		s.page.url = e.URL
	}
}

func (s *cdpSession) onParsed(*page.EventDomContentEventFired) {
	for _, f := range s.page.frames {
		if f.session == s && (f.parent == nil || f.parent.session != s) {
			f.parsed = true
		}
	}
}

// onStoppedLoading also ends a navigation that brought no document, such as a download.
func (s *cdpSession) onStoppedLoading(e *page.EventFrameStoppedLoading) {
	if f := s.page.frames[e.FrameID]; f != nil {
		f.parsed, f.loaded = true, true
		if f.navigation != nil && f.navigation.started {
			f.navigation = nil
		}
	}
}

func (s *cdpSession) onContextCreated(e *runtime.EventExecutionContextCreated) {
	var about struct {
		FrameID   cdp.FrameID `json:"frameId"`
		IsDefault bool        `json:"isDefault"`
	}
	if len(e.Context.AuxData) == 0 || decode(e.Context.AuxData, &about) != nil || !about.IsDefault {
		return
	}
	if f := s.page.frames[about.FrameID]; f != nil {
		f.pageWorld = pageWorld{e.Context.ID, e.Context.UniqueID}
	}
}

func (p *Page) next() Mark {
	p.sequence++
	return Mark(p.sequence)
}
