// Package network lists, saves, blocks and mocks the requests of a tab.
package network

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"agentweb/bridge/internal/pattern"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tokens"
)

// maxListedBody is in characters. One call by its number gets more.
const maxListedBody = 1000

// Log is the network as one tab uses it.
type Log struct{ tab *tab.Tab }

// New returns the log of a tab.
func New(t *tab.Tab) Log { return Log{t} }

// Calls says which requests to list, and how much of each.
type Calls struct {
	Type, Method         string
	StatusMin, StatusMax int
	FailedOnly           bool
	// Pattern and Exclude are substrings in which * stands for anything, or regular expressions.
	Pattern, Exclude string
	Regex            bool
	Headers, Body    bool
	Limit, Offset    int
}

func (c Calls) compile(name, text string) (*regexp.Regexp, error) {
	if c.Regex {
		return pattern.Regex(name, text)
	}
	return pattern.Wildcard(name, text)
}

func (c Calls) accepts(r driver.Request) bool {
	kind := strings.ToLower(c.Type)
	// Callers rarely know which of the two a page uses.
	scripted := (kind == "xhr" || kind == "fetch") && (r.Type == "xhr" || r.Type == "fetch")
	ofKind := kind == "" || kind == r.Type || scripted
	ofMethod := c.Method == "" || strings.EqualFold(c.Method, r.Method)
	ofStatus := r.Status >= c.StatusMin && (c.StatusMax == 0 || (r.Status > 0 && r.Status <= c.StatusMax))
	return ofKind && ofMethod && ofStatus && (!c.FailedOnly || r.Failed())
}

// NetworkCalls lists the page's requests, newest first.
func (l Log) NetworkCalls(ctx context.Context, query Calls) (*reply.Node, error) {
	wanted, err := query.compile("url_pattern", query.Pattern)
	if err != nil {
		return nil, err
	}
	unwanted, err := query.compile("exclude", query.Exclude)
	if err != nil {
		return nil, err
	}
	requests, dropped := l.tab.Page().Requests(0)
	slices.Reverse(requests)
	requests = slices.DeleteFunc(requests, func(r driver.Request) bool {
		// A pattern on the unmasked address could guess a secret letter by letter.
		url := l.tab.Workspace.Exit().Text(reply.Plain(r.URL))
		return !query.accepts(r) || !wanted.MatchString(url) || (query.Exclude != "" && unwanted.MatchString(url))
	})
	var lines []*reply.Node
	for _, r := range reply.Range(requests, query.Offset, query.Limit) {
		line := l.describeCall(r, query.Headers)
		if r.IsStream() && (query.Body || query.Type != "") {
			line.Add(l.messageLines(r, 0, listedMessages)...)
		} else if query.Body {
			body, problem := responseBody(ctx, r)
			line.Add(bodyNode("request_body", r.PostData, "", maxListedBody))
			line.Add(bodyNode("response_body", body, problem, maxListedBody))
		}
		lines = append(lines, line)
	}
	lines = reply.Fitting(lines)
	result := reply.Result("network").Int("count", len(lines)).Int("total", len(requests)).Add(lines...)
	result.Add(reply.NextPage(query.Offset+len(lines), len(requests)))
	if dropped > 0 {
		result.Add(reply.Comment("%d older calls were dropped", dropped))
	}
	return result, nil
}

func (l Log) describeCall(r driver.Request, withHeaders bool) *reply.Node {
	url := l.tab.ShortURL(r.URL)
	if withHeaders {
		url = reply.Cut(r.URL, 2000)
	}
	call := reply.Element("call").
		Int("n", r.Number).
		Attr("method", r.Method).
		TextAttr("url", url).
		NonZero("status", r.Status).
		Attr("type", r.Type).
		NonZero("ms", int(r.Duration.Milliseconds())).
		NonZero("bytes", int(r.Bytes)).
		Attr("from", r.Source).
		TextAttr("redirect", l.tab.ShortURL(r.RedirectTo)).
		Attr("failure", r.Failure).
		Flag("pending", !r.Done && r.Status == 0)
	if r.IsStream() {
		call.Int("messages", r.Messages).Flag("open", !r.Done && r.Status != 0)
	}
	if withHeaders {
		call.Add(headersNode("request_headers", r.RequestHeaders), headersNode("response_headers", r.ResponseHeaders))
	}
	return call
}

func headersNode(name string, headers map[string]string) *reply.Node {
	if len(headers) == 0 {
		return nil
	}
	var lines []reply.Text
	for _, header := range slices.Sorted(maps.Keys(headers)) {
		lines = append(lines, reply.Format("%s: %s", header, reply.Header(header, headers[header], 200)))
	}
	return reply.Leaf(name, reply.Join(lines, "\n"))
}

func bodyNode(name, body, problem string, limit int) *reply.Node {
	if body+problem == "" {
		return nil
	}
	node := reply.Leaf(name, reply.Data(body, limit)).Attr("unread", problem)
	if utf8.RuneCountInString(body) > limit {
		node.Int("cut_from", len(body))
	}
	return node
}

// responseBody returns the body as text, or why there is none.
func responseBody(ctx context.Context, r driver.Request) (body, problem string) {
	body, _, problem = sizedResponseBody(ctx, r)
	return body, problem
}

// sizedResponseBody also gives the size in bytes, without any compression.
func sizedResponseBody(ctx context.Context, r driver.Request) (body string, size int, problem string) {
	if r.Status == 0 || r.RedirectTo != "" || r.IsStream() {
		return "", 0, ""
	}
	ctx, cancel := context.WithTimeout(ctx, tab.FrameTimeout)
	defer cancel()
	text, binaryBytes, err := r.Text(ctx)
	switch {
	case err != nil:
		return "", 0, "the browser does not have it: it was never read, is too large, or belongs to an earlier document"
	case binaryBytes > 0:
		return "", binaryBytes, fmt.Sprintf("%d bytes of %s", binaryBytes, r.MimeType)
	}
	return text, len(text), ""
}

// NetworkCall returns one request with its headers and bodies, or its messages without some of the latest.
func (l Log) NetworkCall(ctx context.Context, n, offset int) (*reply.Node, error) {
	requests, _ := l.tab.Page().Requests(0)
	at := slices.IndexFunc(requests, func(r driver.Request) bool { return r.Number == n })
	if at < 0 {
		return nil, fault.New(fault.NotFound,
			"This page has no call %d, or it was dropped. Use list_network_calls for the numbers.", n)
	}
	r := requests[at]
	if r.IsStream() {
		return reply.Result("call").Add(l.describeCall(r, offset == 0)).Add(l.messageLines(r, offset, callMessages)...), nil
	}
	body, problem := responseBody(ctx, r)
	result := reply.Result("call").Add(l.describeCall(r, true))
	result.Add(bodyNode("request_body", r.PostData, "", 4*maxListedBody), bodyNode("response_body", "", problem, 0))
	if body != "" {
		result.Add(reply.Result("response_body").Excerpt(reply.Data(body, 0), tokens.ReplyLimit/2, "response.txt"))
	}
	return result, nil
}
