package driver

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
)

const maxNotices = 100

// ContextOptions says how the pages of a context are set up.
type ContextOptions struct {
	// Isolated makes a context with cookies and storage of its own, gone when it closes.
	Isolated bool
	// Extractor evaluates, in an isolated world, to the function that World.Call calls.
	Extractor string
	// PageScript is the function that World.CallInPage calls.
	PageScript string
	// Scripts run in the page's own world at the start of each document.
	Scripts []string
	// HookChannel is the private name by which one of the scripts, the hook, and the driver reach each other.
	HookChannel string
	Guard       Guard
	// Forbids names the addresses by which a page could get around the Guard. It may be nil.
	Forbids func(url string) bool
	// Sockets are the rules for WebSockets, which Allows is never asked about. The first that matches is used.
	Sockets []SocketRule
	// DownloadDir receives downloads. When empty, the browser's own handling stays.
	DownloadDir string
	Emulation   Emulation
	// Allows judges each request's address. Nil allows all.
	Allows              func(url string) bool
	IgnoreHTTPSErrors   bool
	BlockServiceWorkers bool
	// OwnPagesOnly hides pages that were not opened through this context or by its pages.
	OwnPagesOnly bool
}

// Context is a set of pages that share cookies.
type Context struct {
	browser *Browser
	id      cdp.BrowserContextID
	options ContextOptions
	first   Emulation

	pages     []*Page
	notices   []Notice
	downloads []*Download
	routes    []Route
	origins   []string
	// openingHidden counts the hidden pages that have been asked for and are not known yet.
	openingHidden int
}

// noticeKind is what happened.
type noticeKind int

// The kinds of Notice.
const (
	PageOpened noticeKind = iota
	PageClosed
	PageCrashed
	AlertShown
	ChooserOpened
	DownloadEnded
	RequestBlocked
	// PromptClosed is one of the browser's own prompts that was kept from opening. Notice.Prompt says which.
	PromptClosed
	// WriteRefused is a write that a read-only guard stopped. Notice.Text has its method and address.
	WriteRefused
)

// Notice is something that happened with nobody asking.
type Notice struct {
	Kind     noticeKind
	Page     *Page
	Text     string
	Download Download
	// Prompt is app, passkey, print, permission, chooser or auth.
	Prompt string
}

// Open returns the browser's default context, or a new isolated one.
func (b *Browser) Open(ctx context.Context, options ContextOptions) (*Context, error) {
	c := &Context{browser: b, options: options, first: options.Emulation}
	if options.Isolated {
		created, err := callBrowser(
			ctx,
			b.root,
			target.CreateBrowserContext,
			target.CreateBrowserContextParams{DisposeOnDetach: new(true)},
		)
		if err != nil {
			return nil, err
		}
		c.id = created.BrowserContextID
	}
	b.update(func() {
		b.allows = options.Allows
		if options.Isolated {
			b.contexts[c.id] = c
		} else {
			b.own = c
		}
	})
	c.directDownloads()
	if err := b.watchTargets(ctx, options); err != nil {
		return nil, err
	}
	return c, nil
}

// Browser returns the browser that the context is in.
func (c *Context) Browser() *Browser { return c.browser }

// Close discards an isolated context with all its pages.
func (c *Context) Close(ctx context.Context) error {
	if !c.options.Isolated || c.browser.Gone() {
		return nil
	}
	c.browser.refuseHolds(func(p *Page) bool { return p.context == c })
	_, err := callBrowser(
		ctx,
		c.browser.root,
		target.DisposeBrowserContext,
		target.DisposeBrowserContextParams{BrowserContextID: c.id},
	)
	c.browser.update(func() { delete(c.browser.contexts, c.id) })
	return err
}

// Pages lists the open pages, oldest first.
func (c *Context) Pages() []*Page {
	return locked(c.browser, func() []*Page {
		return slices.DeleteFunc(slices.Clone(c.pages), func(p *Page) bool { return !p.isListed() })
	})
}

// FirstPage waits for the blank page that a launched browser starts with.
func (c *Context) FirstPage(ctx context.Context) (*Page, error) {
	var first *Page
	err := c.browser.until(ctx, func() bool {
		if len(c.pages) > 0 && c.pages[0].session != nil {
			first = c.pages[0]
			first.own = true
		}
		return first != nil
	})
	return first, err
}

// TakeNotices returns what has happened since it was last called, leaving what keep selects.
func (c *Context) TakeNotices(keep func(Notice) bool) []Notice {
	all := locked(c.browser, func() []Notice {
		taken := c.notices
		c.notices = nil
		return taken
	})
	var taken, kept []Notice
	for _, notice := range all {
		if keep(notice) {
			kept = append(kept, notice)
		} else {
			taken = append(taken, notice)
		}
	}
	c.browser.mu.Lock()
	defer c.browser.mu.Unlock()
	c.notices = append(kept, c.notices...)
	return taken
}

func (c *Context) notify(notice Notice) {
	if notice.Page != nil && notice.Page.viewing.lent {
		notice.Page.viewing.notice = &notice
	}
	if notice.Page == nil || notice.Page.isListed() {
		appendBounded(&c.notices, notice, maxNotices)
	}
}

// RefreshTitles updates what Info says of each page. Chrome announces a new address, but not a new title.
func (c *Context) RefreshTitles(ctx context.Context) error {
	listed, err := callBrowser(ctx, c.browser.root, target.GetTargets, target.GetTargetsParams{Filter: pagesOnly})
	c.browser.update(func() {
		for _, info := range listed.TargetInfos {
			if p := c.browser.pages[info.TargetID]; p != nil {
				p.title = info.Title
			}
		}
	})
	return err
}
