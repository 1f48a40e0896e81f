package driver

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"agentweb/internal/address"
)

const (
	maxUntoldWrites = 200
	// relayTime is how far apart a page's request and its service worker's copy can be.
	relayTime = 5 * time.Second
)

// write is what decides whether a request that writes is one that the agent must hear of.
type write struct {
	// late is set for a request that follows from the input of an action that has ended.
	late bool
	// awaited is set for a keepalive request whose answer the page uses.
	awaited bool
	// background is set for what a person or a loading page's third party sends.
	background bool
	// ownOrigin is set when it goes to the page's origin.
	ownOrigin       bool
	byServiceWorker bool
	// betweenCalls is set when no call was running, and approved when a guard held it and let it go.
	betweenCalls, approved bool
	// withheld is set when it never left the browser.
	withheld bool
}

// Write is a request that may have changed something on a server.
type Write struct {
	Request
	// Prior is set when it was made before the present call.
	Prior bool
}

// isCaused reports whether a write is the agent's doing, and neither a beacon nor the page's background traffic.
func (r *Request) isCaused() bool {
	switch {
	case !r.Writes() || r.background || r.Type == "ping" || r.Type == "cspviolationreport":
		return false
	case r.Keepalive && r.Method == http.MethodPost:
		return r.awaited && r.ownOrigin
	}
	return !r.Unrelated || r.late
}

func (g *guarded) noteWrite(r *Request) {
	p := g.page
	if !r.Writes() {
		return
	}
	owner := p.calls.answerable()
	loading := p.main.committed > p.calls.began && r.Type != "document"
	r.ownOrigin = address.Origin(r.URL) == address.Origin(p.url)
	r.background = !p.calls.isGuarded() || (loading && isThirdParty(r.URL, p.url))
	r.byServiceWorker = r.session.kind == "service_worker"
	r.betweenCalls = owner.calls.running == 0
	appendBounded(&owner.guarded.untold, r, maxUntoldWrites)
	g.judgeEarlyPauses(r)
}

// isRelayed reports whether a service worker only passes on a request that the page made.
func (g *guarded) isRelayed(r *Request) bool {
	return r.byServiceWorker && slices.ContainsFunc(g.page.network.requests, func(other *Request) bool {
		near := other.Started.Sub(r.Started).Abs() < relayTime
		return !other.byServiceWorker && other.Method == r.Method && other.URL == r.URL && near
	})
}

// hasLeft is false for a request that a guard or a route stopped, and for a look in the cache.
func (r *Request) hasLeft() bool {
	return !r.withheld && !strings.HasPrefix(r.Failure, "net::ERR_BLOCKED_BY_CLIENT") &&
		r.Failure != "net::ERR_CACHE_MISS"
}

// isThirdParty is false for a page with no site, whose every request is of the agent's making.
func isThirdParty(request, page string) bool {
	return address.Origin(page) != "" && siteOf(request) != siteOf(page)
}

func siteOf(webAddress string) string {
	parsed, err := url.Parse(address.Origin(webAddress))
	if err != nil {
		return ""
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(parsed.Hostname()); err == nil {
		return site
	}
	return parsed.Hostname()
}

func (g *guarded) noteAwaited(url string) {
	for _, r := range g.page.network.open {
		if r.Keepalive && r.URL == withoutFragment(url) {
			r.awaited = true
		}
	}
}

func withoutFragment(url string) string {
	before, _, _ := strings.Cut(url, "#")
	return before
}

// TakeWrites returns the writes that the agent caused on this page and its new popups, and has not been told of.
// One that a guard still holds is left for later.
func (p *Page) TakeWrites() (writes []Write) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	p.guarded.untold = slices.DeleteFunc(p.guarded.untold, func(r *Request) bool {
		if slices.ContainsFunc(p.guarded.held, func(h *Hold) bool { return h.request == r }) {
			return false
		}
		// Between calls, a task of unknown origin is more likely the page's than the agent's.
		doubtful := r.betweenCalls && !r.late && !r.approved && r.Type != "document"
		if r.isCaused() && !doubtful && r.hasLeft() && !p.guarded.isRelayed(r) {
			prior := r.betweenCalls || r.late || (r.session.page == p && r.Mark < p.calls.began)
			writes = append(writes, Write{*r, prior})
		}
		return true
	})
	return writes
}

// AwaitsWrite reports whether a write that TakeWrites would return has had no answer yet.
func (p *Page) AwaitsWrite() bool {
	unanswered := func(r *Request) bool { return r.isCaused() && !r.Done && r.Status == 0 && !r.betweenCalls }
	return locked(p.browser, func() bool { return slices.ContainsFunc(p.guarded.untold, unanswered) })
}
