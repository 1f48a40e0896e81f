package driver

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"agentweb/internal/address"
)

const maxVisitedOrigins = 200

// Cookie has the fields of a cookie in a storage-state file. Expires is in seconds since 1970, or -1 for the session.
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
		set(
			p.session,
			&batch,
			network.DeleteCookies,
			network.DeleteCookiesParams{Name: cookie.Name, Domain: cookie.Domain, Path: cookie.Path},
		)
	}
	return batch.wait(ctx)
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
