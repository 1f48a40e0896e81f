package network

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"agentweb/bridge/internal/pattern"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	maxRoutes   = 100
	maxMockBody = 4 << 20
)

// Route blocks or mocks requests. Action is block, mock, remove or list.
type Route struct {
	Action, Pattern, Method string
	Status                  int
	ContentType, Body       string
	Headers                 map[string]string
}

// Route changes the routes of all pages of the session, and lists them.
func (l Log) Route(request Route) (*reply.Node, error) {
	name := strings.TrimSpace(strings.ToUpper(request.Method) + " " + request.Pattern)
	routes := l.tab.Page().Context().Routes()
	others := slices.DeleteFunc(slices.Clone(routes), func(r driver.Route) bool { return r.Name == name || name == "" })
	switch {
	case request.Action == "list":
	case request.Action == "remove" && name != "" && len(others) == len(routes):
		return nil, fault.New(fault.NotFound, "There is no route %s. Use action=list.", name)
	case request.Action == "remove":
		routes = others
	case len(others) >= maxRoutes:
		return nil, fault.Invalid("There are %d routes, which is the limit. Remove some first.", maxRoutes)
	default:
		route, err := l.newRoute(name, request)
		if err != nil {
			return nil, err
		}
		routes = append(others, route)
	}
	l.tab.Page().Context().SetRoutes(routes)
	result := reply.Result("routes").Int("count", len(routes))
	for _, r := range routes {
		result.Add(reply.Leaf("route", r.Name).Flag("blocks", r.Block).NonZero("status", r.Status))
	}
	return result, nil
}

// ConfirmMock asks the person, where scripts need approval: a mock can be any site's page or script.
func (l Log) ConfirmMock(ctx context.Context, request Route) error {
	if request.Action != "mock" {
		return nil
	}
	intent := fmt.Sprintf(
		"answer requests for %s with this, which can run as a script: %s",
		request.Pattern,
		request.Body,
	)
	return l.tab.Confirm(ctx, "script", intent)
}

func (l Log) newRoute(name string, request Route) (route driver.Route, err error) {
	if request.Pattern == "" || len(request.Body) > maxMockBody {
		return route, fault.Invalid("Give a url_pattern, and a body of at most 4 MB.")
	}
	wanted, err := pattern.Wildcard("url_pattern", request.Pattern)
	if err != nil {
		return route, err
	}
	route = driver.Route{Name: name, Block: request.Action == "block", Body: request.Body}
	route.Matches = func(method, url string) bool {
		return wanted.MatchString(url) && (request.Method == "" || strings.EqualFold(method, request.Method))
	}
	if route.Block {
		return route, nil
	}
	kind := "text/plain; charset=utf-8"
	if json.Valid([]byte(request.Body)) {
		kind = "application/json"
	}
	headers := map[string]string{"Content-Type": cmp.Or(request.ContentType, kind), "Access-Control-Allow-Origin": "*"}
	for header, value := range request.Headers {
		headers[http.CanonicalHeaderKey(header)] = value
	}
	route.Status = request.Status
	if route.Headers, err = l.tab.Workspace.CheckedHeaders(headers); err != nil {
		return route, fault.InvalidBecause(err)
	}
	return route, nil
}
