package driver

import (
	"context"

	"github.com/chromedp/cdproto/target"
)

// listing says whether a page is among those that its context lists and sends notices of.
type listing uint8

const (
	listed listing = iota
	hidden
	// undecided is for a page that came while a hidden one was expected. Chrome tells of it before it tells its id.
	undecided
)

func (p *Page) isListed() bool {
	return p.listing == listed && (p.own || !p.context.options.OwnPagesOnly)
}

// Own reports whether the page was opened through its context, or by a page that was.
func (p *Page) Own() bool { return locked(p.browser, func() bool { return p.own }) }

// NewPage opens a blank page.
func (c *Context) NewPage(ctx context.Context) (*Page, error) { return c.newPage(ctx, listed) }

// NewHiddenPage opens a blank page that Pages and the notices leave out, until Reveal.
func (c *Context) NewHiddenPage(ctx context.Context) (*Page, error) {
	c.browser.update(func() { c.openingHidden++ })
	defer c.browser.update(c.listUndecided)
	return c.newPage(ctx, hidden)
}

func (c *Context) listUndecided() {
	c.openingHidden--
	for _, p := range c.pages {
		if p.listing == undecided && c.openingHidden == 0 {
			p.listing = listed
			c.notify(Notice{Kind: PageOpened, Page: p})
		}
	}
}

// Reveal adds a hidden page to those that its context lists.
func (p *Page) Reveal() { p.browser.update(func() { p.listing = listed }) }

func (c *Context) newPage(ctx context.Context, as listing) (*Page, error) {
	// Chrome opens the page even if the caller gives up, and then nobody would know it for ours.
	ctx = context.WithoutCancel(ctx)
	b := c.browser
	params := target.CreateTargetParams{URL: "about:blank", BrowserContextID: c.id, Background: new(b.shared)}
	created, err := callBrowser(ctx, b.root, target.CreateTarget, params)
	if err != nil {
		return nil, err
	}
	var p *Page
	err = b.until(ctx, func() bool {
		p = b.pages[created.TargetID]
		if p != nil {
			p.own, p.listing = true, as
		}
		return p != nil
	})
	if err != nil {
		return nil, err
	}
	return p, p.Attach(ctx)
}

// Hide takes a page out of those that its context lists.
func (p *Page) Hide() { p.browser.update(func() { p.listing = hidden }) }
