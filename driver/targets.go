package driver

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/cdproto/target"
)

// Limits on what Chrome keeps for later reading of bodies, per page.
const (
	maxBodiesBytes = 50 << 20
	maxBodyBytes   = 10 << 20
	maxPostBytes   = 64 << 10
)

var (
	pagesOnly = target.Filter{{Type: "page"}}
	// New targets start paused, so that they are set up before any of their script runs.
	attachPaused = target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
)

func (b *Browser) watchTargets(ctx context.Context, options ContextOptions) error {
	if !b.shared && options.Allows != nil {
		// At this level the guard also sees popups, workers and service workers.
		b.root.intercept(interception{all: true})
	}
	// In a shared browser, only a guard is worth pausing new tabs for.
	if !b.shared || options.Allows != nil || options.Guard != (Guard{}) {
		attach := attachPaused
		attach.Filter = pagesOnly
		if !b.shared && len(options.Sockets) > 0 {
			attach.Filter = append(slices.Clone(pagesOnly), target.Filter{{Type: "shared_worker"}}...)
		}
		post(b.root, target.SetAutoAttach, attach)
	}
	_, err := callBrowser(
		ctx,
		b.root,
		target.SetDiscoverTargets,
		target.SetDiscoverTargetsParams{Discover: true, Filter: pagesOnly},
	)
	return err
}

func (b *Browser) contextWith(id cdp.BrowserContextID) *Context {
	if c := b.contexts[id]; c != nil {
		return c
	}
	return b.own
}

// pageFor returns the page of a target, which it adds to its context if it is new.
func (b *Browser) pageFor(info *target.Info) *Page {
	if known := b.pages[info.TargetID]; known != nil {
		return known
	}
	c := b.contextWith(info.BrowserContextID)
	if c == nil || info.Type != "page" || info.Subtype != "" || !isContentURL(info.URL) {
		return nil
	}
	p := newPage(c, info)
	b.pages[info.TargetID] = p
	c.pages = append(c.pages, p)
	if opener := b.pages[info.OpenerID]; opener != nil {
		p.opener, p.own = opener, opener.own
		opener.awaitedPopups = max(0, opener.awaitedPopups-1)
	} else if c.openingHidden > 0 {
		p.listing = undecided
	}
	c.notify(Notice{Kind: PageOpened, Page: p})
	return p
}

func (s *cdpSession) onTargetCreated(e *target.EventTargetCreated) {
	p := s.browser.pageFor(e.TargetInfo)
	if p != nil && p.own && p.session == nil && s.browser.shared {
		p.requestAttach()
	}
}

func (s *cdpSession) onTargetChanged(e *target.EventTargetInfoChanged) {
	if p := s.browser.pages[e.TargetInfo.TargetID]; p != nil {
		p.title, p.url = e.TargetInfo.Title, e.TargetInfo.URL
	}
}

func (s *cdpSession) onTargetDestroyed(e *target.EventTargetDestroyed) {
	if p := s.browser.pages[e.TargetID]; p != nil {
		p.forget()
	}
}

func (p *Page) forget() {
	if p.closed {
		return
	}
	c := p.context
	delete(c.browser.pages, p.id)
	c.pages = slices.DeleteFunc(c.pages, func(other *Page) bool { return other == p })
	p.closed = true
	p.halt()
	c.notify(Notice{Kind: PageClosed, Page: p})
}

func (s *cdpSession) onAttached(e *target.EventAttachedToTarget) {
	b, info := s.browser, e.TargetInfo
	child := &cdpSession{browser: b, id: e.SessionID, page: s.page, kind: info.Type, detached: make(chan struct{})}
	if s == b.root && info.Type == "shared_worker" {
		child.guardSharedWorker(info.BrowserContextID)
		return
	}
	if s == b.root {
		child.page = b.pageFor(info)
	}
	if child.page == nil || (s == b.root && !child.page.wantsSession()) {
		post(child, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		post(s, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: e.SessionID})
		return
	}
	b.sessions[child.id] = child
	switch info.Type {
	case "page":
		child.page.session = child
		child.page.main.session = child
		child.setUpPage()
		child.setUpFrames()
	case "iframe":
		child.page.frameFor(cdp.FrameID(info.TargetID), info.ParentFrameID, child).replaceDocument()
		child.setUpFrames()
	}
	child.setUpNetwork()
	// A paused target answers nothing, so all set-up is sent before it is let go.
	then(child, runtime.RunIfWaitingForDebugger, cdp.Empty{}, func(cdp.Empty) { child.page.setUp = true })
}

func (s *cdpSession) setUpPage() {
	// Without focus, a page in the background gets no animation frames.
	post(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	post(s, inspector.Enable, cdp.Empty{})
	s.preloadExtractor()
	if s.page.context.options.IgnoreHTTPSErrors {
		post(s, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	}
}

func (s *cdpSession) setUpFrames() {
	p := s.page
	post(s, page.Enable, page.EnableParams{})
	s.readFrameTree()
	s.openLineToHook()
	for _, script := range p.context.options.Scripts {
		post(
			s,
			page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: script, RunImmediately: new(true)},
		)
	}
	if duties := p.calls.duties(); duties != usualDuties {
		s.setDuties(duties)
	}
	if !s.browser.shared {
		post(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	}
}

func (s *cdpSession) setUpNetwork() {
	post(s, runtime.Enable, cdp.Empty{})
	post(s, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(
			int64(maxBodiesBytes),
		),
		MaxResourceBufferSize: new(int64(maxBodyBytes)),
		MaxPostDataSize:       new(int64(maxPostBytes)),
	})
	// A guard cannot tell whose request a service worker passes on.
	if options := s.page.context.options; options.BlockServiceWorkers || options.Guard != (Guard{}) {
		post(s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	}
	s.emulate(Emulation{}, s.page.context.options.Emulation, nil)
	s.guardSockets()
	if s.page.debugging.asked != nil {
		s.applyDebugging()
	}
	s.interceptIfNeeded()
	post(s, target.SetAutoAttach, attachPaused)
}

func (s *cdpSession) onDetached(e *target.EventDetachedFromTarget) {
	b := s.browser
	gone := b.sessions[e.SessionID]
	if gone == nil {
		return
	}
	delete(b.sessions, e.SessionID)
	close(gone.detached)
	b.conn.abandon(e.SessionID)
	gone.onResumed(nil)
	if gone.page.session == gone {
		gone.page.forget()
		// The sessions of its frames and workers end with it, unannounced.
		for id, other := range b.sessions {
			if other.page == gone.page {
				delete(b.sessions, id)
				close(other.detached)
				b.conn.abandon(id)
			}
		}
	}
}

func (s *cdpSession) onCrashed(*inspector.EventTargetCrashed) {
	p := s.page
	s.onResumed(nil)
	if s != p.session {
		for _, frame := range p.frames {
			if frame.session == s {
				frame.crashed = true
				frame.replaceDocument()
			}
		}
		return
	}
	p.crashed = true
	p.main.navigation = nil
	p.main.replaceDocument()
	p.halt()
	p.context.notify(Notice{Kind: PageCrashed, Page: p})
}

func (p *Page) wantsSession() bool {
	return p.session == nil && (!p.browser.shared || p.attaching || p.own)
}
