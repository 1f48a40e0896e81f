package driver

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/indexeddb"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"agentweb/internal/address"
)

const maxVisitedOrigins = 200

// Cookie is a cookie as Chrome has it. Expires is in seconds since 1970, or -1 for the session.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url,omitempty"`
	Domain   string  `json:"domain,omitempty"`
	Path     string  `json:"path,omitempty"`
	Expires  float64 `json:"expires,omitzero"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// Partition is set for a cookie that a frame has only within one site.
	Partition *Partition `json:"partitionKey,omitempty"`
}

// Partition is where a partitioned cookie holds.
type Partition struct {
	Site              string `json:"topLevelSite"`
	CrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

type cookieJar struct {
	Cookies []Cookie             `json:"cookies,omitzero"`
	Context cdp.BrowserContextID `json:"browserContextId,omitempty"`
}

var (
	getCookies = cdp.Command[cookieJar, cookieJar]{Method: storage.GetCookies.Method}
	setCookies = cdp.Command[cookieJar, cdp.Empty]{Method: storage.SetCookies.Method}
)

// Cookies returns all cookies of the context.
func (c *Context) Cookies(ctx context.Context) ([]Cookie, error) {
	jar, err := callBrowser(ctx, c.browser.root, getCookies, cookieJar{Context: c.id})
	return jar.Cookies, err
}

// SetCookies adds or replaces cookies. If Chrome rejects one, none is set.
func (c *Context) SetCookies(ctx context.Context, cookies []Cookie) error {
	_, err := callBrowser(ctx, c.browser.root, setCookies, cookieJar{append([]Cookie{}, cookies...), c.id})
	return err
}

// DeleteCookies removes cookies that Cookies returned.
func (p *Page) DeleteCookies(ctx context.Context, cookies []Cookie) error {
	batch := inputBatch{session: p.session}
	for _, cookie := range cookies {
		params := network.DeleteCookiesParams{Name: cookie.Name, Domain: cookie.Domain, Path: cookie.Path}
		if partition := cookie.Partition; partition != nil {
			params.PartitionKey = &network.CookiePartitionKey{
				TopLevelSite: partition.Site, HasCrossSiteAncestor: partition.CrossSiteAncestor,
			}
		}
		set(p.session, &batch, network.DeleteCookies, params)
	}
	return batch.wait(ctx)
}

// DeleteDatabase removes a database of IndexedDB, even one that a page has open.
func (p *Page) DeleteDatabase(ctx context.Context, origin, name string) error {
	params := indexeddb.DeleteDatabaseParams{SecurityOrigin: origin, DatabaseName: name}
	_, err := callRenderer(ctx, p.session, indexeddb.DeleteDatabase, params)
	return err
}

// Origins lists the latest origins that the context's pages have been at.
func (c *Context) Origins() []string {
	return locked(c.browser, func() []string { return slices.Clone(c.origins) })
}

func (c *Context) noteOrigin(url string) {
	origin := address.Origin(url)
	if origin != "" && !slices.Contains(c.origins, origin) {
		appendBounded(&c.origins, origin, maxVisitedOrigins)
	}
}

// AtOrigins runs work in an empty document of each origin, which is how its web storage is reached. No request is sent.
func (c *Context) AtOrigins(ctx context.Context, origins []string, work func(origin string, w *World) error) error {
	if len(origins) == 0 {
		return nil
	}
	p, err := c.NewHiddenPage(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = p.Close(context.WithoutCancel(ctx)) }() // it is gone if the browser is
	c.browser.update(func() {
		p.offline = true
		p.session.interceptIfNeeded()
		post(p.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	})
	for _, origin := range origins {
		if err := p.Navigate(ctx, origin); err != nil {
			return err
		}
		w, err := p.main.World(ctx)
		if err == nil {
			err = work(origin, w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
