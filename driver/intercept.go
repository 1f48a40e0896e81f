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

// interceptIfNeeded pauses requests only while there is a reason to, since each pause costs a round trip.
func (s *cdpSession) interceptIfNeeded() {
	c := s.page.context
	login := c.options.Emulation.Login != Login{}
	needed := login || s.page.offline || len(c.routes) > 0 || (s.browser.shared && c.options.Allows != nil)
	if needed {
		s.intercept(login)
	} else if s.intercepting {
		post(s, fetch.Disable, cdp.Empty{})
	}
	s.intercepting = needed
}

func (s *cdpSession) intercept(logins bool) {
	post(
		s,
		fetch.Enable,
		fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "*"}}, HandleAuthRequests: &logins},
	)
}

func (s *cdpSession) onRequestPaused(e *fetch.EventRequestPaused) {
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
	if s.page != nil {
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
	}
	post(s, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
}
