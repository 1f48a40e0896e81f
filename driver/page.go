package driver

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/cdproto/tracing"
)

// Page is one tab or window.
type Page struct {
	context *Context
	browser *Browser
	id      target.ID

	session   *cdpSession
	attaching bool
	opener    *Page
	own       bool
	listing   listing
	// setUp is set once the renderer has taken the commands that every new session is sent.
	setUp bool
	// offline answers every request with an empty page.
	offline    bool
	title, url string
	main       *Frame
	frames     map[cdp.FrameID]*Frame

	closed, crashed bool
	dialog          *Dialog
	dialogURL       string
	// halted is closed while the renderer cannot answer.
	halted        chan struct{}
	chooser       *Chooser
	awaitedPopups int
	popupAskedAt  time.Time
	dragged       *input.DragData
	// shared is set while a person uses the page.
	shared  bool
	signals []Signal
	calls   calls
	prompts prompts
	guarded guarded
	viewing viewing

	debugging debugging
	// trace is set once one has ended.
	trace *tracing.EventTracingComplete

	// sequence orders requests and console entries, so that a Mark can tell new from old.
	sequence int
	network  networkLog
	console  consoleLog
}

// Mark is a moment in a page's life.
type Mark int

func newPage(c *Context, info *target.Info) *Page {
	p := &Page{
		context: c,
		browser: c.browser,
		id:      info.TargetID,
		title:   info.Title,
		url:     info.URL,
		halted:  make(chan struct{}),
	}
	p.calls.page, p.prompts.page, p.guarded.page = p, p, p
	p.main = &Frame{page: p, id: cdp.FrameID(info.TargetID), url: info.URL, parsed: true, gone: make(chan struct{})}
	// How a document came that is older than the connection is not known.
	p.prompts.mayRepost = c.browser.shared
	p.frames = map[cdp.FrameID]*Frame{p.main.id: p.main}
	return p
}

func isContentURL(url string) bool {
	return !strings.HasPrefix(url, "devtools://") && !strings.HasPrefix(url, "chrome-extension://")
}

// PageInfo is what is known of a page without asking its renderer.
type PageInfo struct {
	Title, URL      string
	Opener          *Page
	Closed, Crashed bool
	// Status is the HTTP status of the document, if it came over HTTP.
	Status int
	// Unreachable is Chrome's reason when it shows its error page.
	Unreachable string
	Dialog      *Dialog
}

// Info describes the page.
func (p *Page) Info() PageInfo {
	return locked(p.browser, func() PageInfo {
		return PageInfo{p.title, p.url, p.opener, p.closed, p.crashed, p.main.status, p.main.unreachable, p.dialog}
	})
}

// Changed closes at the next event from the browser.
func (p *Page) Changed() <-chan struct{} {
	return locked(p.browser, func() <-chan struct{} { return p.browser.changed })
}

// Context returns the context that the page is in.
func (p *Page) Context() *Context { return p.context }

// DocumentMark returns the moment when the main document arrived.
func (p *Page) DocumentMark() Mark { return locked(p.browser, func() Mark { return p.main.committed }) }

// Mark returns the present moment.
func (p *Page) Mark() Mark {
	return locked(p.browser, func() Mark { return Mark(p.sequence) })
}

// Attach makes the page usable. In a shared browser that happens only on demand, so that a frozen tab blocks nothing.
func (p *Page) Attach(ctx context.Context) error {
	err := p.browser.until(ctx, func() bool {
		if p.session == nil && p.browser.shared {
			p.requestAttach()
		}
		return p.session != nil || p.closed
	})
	if err == nil && p.Info().Closed {
		return ErrPageClosed
	}
	return err
}

func (p *Page) requestAttach() {
	if !p.attaching {
		p.attaching = true
		post(p.browser.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: p.id, Flatten: new(true)})
	}
}

// Close closes the page without asking its beforeunload handler.
func (p *Page) Close(ctx context.Context) error {
	p.browser.refuseHolds(func(other *Page) bool { return other == p })
	_, err := callBrowser(ctx, p.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: p.id})
	if err != nil && !p.Info().Closed {
		return err
	}
	return p.browser.until(ctx, func() bool { return p.closed })
}

// BringToFront shows the page in its window.
func (p *Page) BringToFront() { post(p.session, page.BringToFront, cdp.Empty{}) }

func (p *Page) halt() {
	if !isClosed(p.halted) {
		close(p.halted)
	}
}

func (p *Page) resume() {
	if isClosed(p.halted) && !p.closed && !p.crashed && p.dialog == nil && p.debugging.pause == nil {
		p.halted = make(chan struct{})
	}
}

func (p *Page) haltSignal() <-chan struct{} {
	return locked(p.browser, func() <-chan struct{} { return p.halted })
}

func (p *Page) haltCause() error {
	if err := p.Halted(); err != nil {
		return err
	}
	// A dialog came and went.
	return ErrDocumentGone
}

// Halted says why the page cannot take commands, if it cannot.
func (p *Page) Halted() error {
	switch info := p.Info(); {
	case p.browser.Gone():
		return ErrBrowserGone
	case info.Closed:
		return ErrPageClosed
	case info.Crashed:
		return ErrCrashed
	case info.Dialog != nil:
		return ErrDialog
	case p.Paused() != nil:
		return ErrPaused
	}
	return nil
}

func (s *cdpSession) onWindowOpen(*page.EventWindowOpen) {
	s.page.awaitedPopups++
	s.page.popupAskedAt = time.Now()
}
