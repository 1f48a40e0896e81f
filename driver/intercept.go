package driver

import (
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
)

// Route answers or blocks the requests that it matches.
type Route struct {
	// Name identifies the route to its owner.
	Name    string
	Matches func(method, url string) bool
	Block   bool
	Status  int
	Headers map[string]string
	Body    string
}

// Routes lists the context's routes. The last one that matches is used.
func (c *Context) Routes() []Route {
	return locked(c.browser, func() []Route { return slices.Clone(c.routes) })
}

// SetRoutes replaces the context's routes.
func (c *Context) SetRoutes(routes []Route) {
	c.browser.update(func() {
		c.routes = routes
		for _, s := range c.sessions() {
			s.interceptIfNeeded()
		}
	})
}

// interception is what a session pauses.
type interception struct{ documents, redirects, all, logins bool }

// interceptIfNeeded pauses requests only while there is a reason to. Any interception slows all requests by a third.
func (s *cdpSession) interceptIfNeeded() {
	p, c := s.page, s.page.context
	needed := interception{
		documents: p.prompts.mayRepost && s.kind == "page",
		redirects: p.prompts.wary,
		logins:    p.prompts.wary || c.options.Emulation.Login != Login{} || s.browser.proxy != Login{},
	}
	guarded := c.options.Guard != Guard{} || (s.browser.shared && c.options.Allows != nil)
	needed.all = needed.logins || guarded || p.offline || len(c.routes) > 0
	if needed != s.intercepting {
		s.intercept(needed)
	}
}

func (s *cdpSession) intercept(what interception) {
	s.intercepting = what
	var patterns []*fetch.RequestPattern
	if what.all {
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: "*"})
	} else if what.documents {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: "Document"})
	}
	if what.redirects {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: "Document", RequestStage: "Response"})
	}
	if patterns == nil {
		post(s, fetch.Disable, cdp.Empty{})
		return
	}
	post(s, fetch.Enable, fetch.EnableParams{Patterns: patterns, HandleAuthRequests: &what.logins})
}

// interceptIfNeeded applies to the page's frames and workers too.
func (p *Page) interceptIfNeeded() {
	for _, s := range p.sessions() {
		s.interceptIfNeeded()
	}
}

// paused is a request that Chrome holds until it is told what to do with it.
type paused struct {
	*fetch.EventRequestPaused
	session *cdpSession
}

// stop fails the request. A navigation is aborted, which leaves the page as it is.
func (r paused) stop() {
	failure := fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: "BlockedByClient"}
	if r.ResourceType == "Document" {
		failure.ErrorReason = "Aborted"
	}
	post(r.session, fetch.FailRequest, failure)
}

func (s *cdpSession) onRequestPaused(e *fetch.EventRequestPaused) {
	request := paused{e, s}
	if e.ResponseStatusCode != 0 || e.ResponseErrorReason != "" {
		s.page.prompts.judgeRedirect(request)
		return
	}
	block := fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "BlockedByClient"}
	if allows := s.browser.allows; allows != nil && !allows(e.Request.URL) {
		for _, p := range s.browser.pages {
			if e.ResourceType == "Document" && p.main.id == e.FrameID {
				p.context.notify(Notice{Kind: RequestBlocked, Page: p, Text: e.Request.URL})
			}
		}
		post(s, fetch.FailRequest, block)
		return
	}
	if s.page == nil {
		request.send()
	} else if !s.page.prompts.stopsRepost(request) {
		s.page.guarded.judgeRequest(request)
	}
}

// send lets the request go, to a route or to its server.
func (r paused) send() {
	s, e := r.session, r.EventRequestPaused
	block := fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "BlockedByClient"}
	var routes []Route
	if s.page != nil {
		routes = s.page.context.routes
		if s.page.offline {
			routes = []Route{
				{
					Matches: func(_, _ string) bool { return true },
					Status:  200,
					Headers: map[string]string{"Content-Type": "text/html"},
					Body:    " ",
				},
			}
		}
	}
	for _, route := range slices.Backward(routes) {
		if !route.Matches(e.Request.Method, e.Request.URL) {
			continue
		}
		if route.Block {
			post(s, fetch.FailRequest, block)
			return
		}
		answer := fetch.FulfillRequestParams{
			RequestID:    e.RequestID,
			ResponseCode: int64(route.Status),
			Body:         []byte(route.Body),
		}
		for name, value := range route.Headers {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
		post(s, fetch.FulfillRequest, answer)
		return
	}
	post(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
}

func (s *cdpSession) onAuthRequired(e *fetch.EventAuthRequired) {
	answer := &fetch.AuthChallengeResponse{Response: "CancelAuth"}
	if proxy := s.browser.proxy; e.AuthChallenge.Source == "Proxy" && proxy != (Login{}) {
		// A server's own challenge may follow for the same request.
		if s.lastProxyChallenge != e.RequestID {
			answer = &fetch.AuthChallengeResponse{
				Response: "ProvideCredentials",
				Username: proxy.User,
				Password: proxy.Password,
			}
		}
		s.lastProxyChallenge = e.RequestID
	} else if s.page != nil {
		// A second challenge for one request means that the password was wrong.
		if login := s.page.context.options.Emulation.Login; login.Origin == e.AuthChallenge.Origin &&
			s.lastChallenge != e.RequestID {
			answer = &fetch.AuthChallengeResponse{
				Response: "ProvideCredentials",
				Username: login.User,
				Password: login.Password,
			}
		}
		s.lastChallenge = e.RequestID
		if answer.Response == "CancelAuth" {
			answer.Response = s.page.prompts.declineLogin(e.AuthChallenge.Origin)
		}
	}
	post(s, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
}
