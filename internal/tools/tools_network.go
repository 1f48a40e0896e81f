package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// callFilter is embedded in the arguments of tools that list requests.
type callFilter struct {
	onPage
	Type      string `json:"resource_type" help:"Such as fetch or websocket"`
	Method    string `json:"method"`
	StatusMin int    `json:"status_min" range:"0 999"`
	StatusMax int    `json:"status_max" range:"0 999"`
	Limit     int    `json:"limit" default:"25" range:"1 100"`
	Offset    int    `json:"offset" range:"0 1000000"`
}

func (f callFilter) query(pattern string) request.Calls {
	return request.Calls{
		Pattern:   pattern,
		Type:      f.Type,
		Method:    f.Method,
		StatusMin: f.StatusMin,
		StatusMax: f.StatusMax,
		Limit:     f.Limit,
		Offset:    f.Offset,
	}
}

type listCallsArgs struct {
	callFilter
	FailedOnly bool   `json:"failed_only"`
	Pattern    string `json:"url_pattern"`
}

type searchCallsArgs struct {
	callFilter
	Pattern string `json:"url_pattern" required:"true" help:"Substring; * is any text"`
	Regex   bool   `json:"url_regex"`
	Exclude string `json:"exclude" help:"A URL pattern"`
	Headers bool   `json:"include_headers"`
	Body    bool   `json:"include_body"`
}

type oneCallArgs struct {
	onPage
	N   int    `json:"n" range:"1 1000000000" help:"from list_network_calls"`
	HAR string `json:"har" help:"a file to save all calls to"`
	// Offset is for a WebSocket or an EventSource.
	Offset int `json:"offset" range:"0 1000000" help:"latest messages to skip"`
}

type routeArgs struct {
	onPage
	Action      string            `json:"action" required:"true" enum:"block mock remove list"`
	Pattern     string            `json:"url_pattern" help:"substring; * is any text"`
	Method      string            `json:"method"`
	Status      int               `json:"status" default:"200" range:"200 599"`
	Body        string            `json:"body"`
	ContentType string            `json:"content_type"`
	Headers     map[string]string `json:"headers"`
}

func init() {
	declareReader(about{name: "list_network_calls", help: "List the page's requests, newest first."},
		func(ctx context.Context, page bridge.Trees, a listCallsArgs) (*reply.Node, error) {
			query := a.query(a.Pattern)
			query.FailedOnly = a.FailedOnly
			return page.Network.NetworkCalls(ctx, query)
		})
	declareReader(about{name: "search_network_calls", help: "Find requests by URL, with headers and bodies."},
		func(ctx context.Context, page bridge.Trees, a searchCallsArgs) (*reply.Node, error) {
			query := a.query(a.Pattern)
			query.Regex, query.Exclude, query.Headers, query.Body = a.Regex, a.Exclude, a.Headers, a.Body
			return page.Network.NetworkCalls(ctx, query)
		})
	declare(
		about{name: "get_network_call", help: "One request with its body or messages, or all as a HAR file.", extra: true},
		oneCall,
	)
	declareReader(
		about{
			name:   "route",
			help:   "Block or mock matching requests. remove with no pattern removes all.",
			effect: changes,
			extra:  true,
		},
		func(ctx context.Context, page bridge.Trees, a routeArgs) (*reply.Node, error) {
			route := request.Route{
				Action:      a.Action,
				Pattern:     a.Pattern,
				Method:      a.Method,
				Status:      a.Status,
				ContentType: a.ContentType,
				Body:        a.Body,
				Headers:     a.Headers,
			}
			if err := page.Network.ConfirmMock(ctx, route); err != nil {
				return nil, err
			}
			return page.Network.Route(route)
		},
	)
}

func oneCall(ctx context.Context, c *call, a oneCallArgs) (*reply.Node, error) {
	if (a.N == 0) == (a.HAR == "") {
		return nil, fault.Invalid("Give n or har.")
	}
	return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) {
		if a.HAR != "" {
			return page.Network.SaveHAR(ctx, a.HAR, c.toolbox.version)
		}
		return page.Network.NetworkCall(ctx, a.N, a.Offset)
	})
}
