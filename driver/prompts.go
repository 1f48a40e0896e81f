package driver

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
)

// inject/src/hook/prompts.ts has the same list.
var browserSchemes = regexp.MustCompile(
	`^(https?|wss?|about|blob|data|file|filesystem|javascript|view-source|devtools|edge|chrome.*)$`,
)

// prompts is what a page knows of the browser's own questions. The hook keeps most from opening; these are the rest.
type prompts struct {
	page *Page
	// appURL is the last address for another application that reached Chrome, and appAt is when.
	appURL      string
	appAt       time.Time
	probesHeard int
	// wary is set once a prompt has opened. The page's requests are then watched, so that it does not open again.
	wary bool
	// mayRepost is set while the document may be the answer to a POST. repostsUnseen is set if a service worker
	// would send that again, and repostAllowed once the agent has said so.
	mayRepost, repostsUnseen, repostAllowed bool
}

// IsBrowsers reports whether the browser asks, and not the page.
func (d Dialog) IsBrowsers() bool { return d.Type == "resubmit" || d.Type == "app" || d.Type == "auth" }

func isAppAddress(url string) bool {
	scheme, _, absolute := strings.Cut(url, ":")
	return absolute && !strings.ContainsAny(scheme, "/?#") && !browserSchemes.MatchString(strings.ToLower(scheme))
}

// noteAppAddress sees the redirects and frames that lead to another application, which the hook cannot.
func (q *prompts) noteAppAddress(r *Request) {
	if r.Type == "document" && isAppAddress(r.URL) {
		q.appURL, q.appAt = r.URL, time.Now()
	}
}

func (q *prompts) ask(question *Dialog) {
	p := q.page
	p.dialog, p.dialogURL = question, ""
	p.halt()
}

func (q *prompts) answerBrowser(ctx context.Context, open *Dialog, accept bool) error {
	p := q.page
	p.browser.update(func() {
		p.dialog = nil
		q.repostAllowed = accept && open.Type == "resubmit"
		p.resume()
	})
	switch {
	case open.Type != "resubmit":
		return q.closePrompt(ctx)
	case accept:
		return move(ctx, p, page.Reload, page.ReloadParams{})
	}
	return nil
}

// closePrompt leaves the site and comes back, since nothing else closes a prompt. Chrome restores the page if it can.
func (q *prompts) closePrompt(ctx context.Context) error {
	p := q.page
	p.browser.update(func() {
		q.wary = true
		p.interceptIfNeeded()
	})
	if err := p.Navigate(ctx, "about:blank"); err != nil {
		return err
	}
	// The end of this load must not be taken for the end of the next.
	if err := p.browser.until(ctx, func() bool { return p.main.loaded }); err != nil {
		return err
	}
	p.browser.update(func() { q.appURL = "" })
	return p.Traverse(ctx, -1)
}

// judgeRedirect stops a server from sending the page to another application.
func (q *prompts) judgeRedirect(r paused) {
	p := q.page
	for _, header := range r.ResponseHeaders {
		redirects := r.ResponseStatusCode/100 == 3 && strings.EqualFold(header.Name, "Location")
		if redirects && isAppAddress(header.Value) && !p.calls.showsPrompts() {
			p.context.notify(Notice{Kind: PromptClosed, Page: p, Prompt: "app", Text: header.Value})
			r.stop()
			return
		}
	}
	post(r.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: r.RequestID})
}

// declineLogin answers a request for a password that the agent has not given.
func (q *prompts) declineLogin(origin string) fetch.AuthChallengeResponseResponse {
	p := q.page
	if p.calls.showsPrompts() {
		return "Default"
	}
	p.context.notify(Notice{Kind: PromptClosed, Page: p, Prompt: "auth", Text: origin})
	return "CancelAuth"
}

// noteDocument is given the request that brought the main document.
func (q *prompts) noteDocument(r Request) {
	q.mayRepost, q.repostAllowed = r.Writes(), false
	q.repostsUnseen = r.Writes() && r.fromServiceWorker
	q.page.interceptIfNeeded()
}

func (q *prompts) asksBeforeReload() (asks bool) {
	q.page.browser.update(func() {
		asks = q.repostsUnseen
		if asks {
			q.ask(&Dialog{Type: "resubmit", Message: q.page.url})
		}
	})
	return asks
}

// stopsRepost judges a reload by its request, since a page can make its history entry a plain visit again.
func (q *prompts) stopsRepost(r paused) bool {
	p := q.page
	reloads := r.ResourceType == "Document" && r.FrameID == p.main.id && p.main.navigation != nil &&
		p.main.navigation.reloads
	// A person at the window is Chrome's to ask, and a read-only guard refuses with no question.
	atWindow := p.calls.isPersons() && p.viewing.watchers == 0
	refused := p.context.options.Guard.ReadOnly && p.calls.isGuarded()
	if !reloads || !isWriteMethod(r.Request.Method) || atWindow || refused {
		return false
	}
	if q.repostAllowed {
		q.repostAllowed, p.main.navigation.reloads = false, false
		return false
	}
	p.guarded.withhold(r)
	p.main.navigation = nil
	q.ask(&Dialog{Type: "resubmit", Message: r.Request.URL})
	return true
}
