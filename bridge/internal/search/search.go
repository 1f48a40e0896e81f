// Package search finds a site's own search, and uses it.
package search

import (
	"context"
	"net/url"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Input is what searching needs of the keyboard.
type Input interface {
	Replace(ctx context.Context, e tab.Element, text string) error
	PressKey(ctx context.Context, name string) error
}

// Navigator opens an address that has been checked.
type Navigator interface {
	Navigate(ctx context.Context, url string) error
}

// Finder looks for the search of the site that a tab is at.
type Finder struct{ tab *tab.Tab }

// NewFinder returns the finder of a tab.
func NewFinder(t *tab.Tab) Finder { return Finder{t} }

// FindSearch reports the site's search box and the address that it leads to.
func (f Finder) FindSearch(ctx context.Context) (*reply.Node, error) {
	search, _, err := f.find(ctx)
	if err != nil {
		return nil, err
	}
	result := reply.Result("search")
	if search.Box != nil {
		result.Add(state.Printer{}.Item(*search.Box))
	}
	if search.Template != "" {
		result.Add(reply.Leaf("template", search.Template))
	}
	return result, nil
}

func (f Finder) find(ctx context.Context) (search wire.Search, box tab.Element, err error) {
	if err := f.tab.Refresh(ctx); err != nil {
		return search, box, err
	}
	for _, d := range f.tab.Documents() {
		search, err = extractor.Search(ctx, d)
		if search.Box != nil {
			box = tab.Element{Document: d, Local: search.Box.ID}
			d.Rename(search.Box)
		}
		if search != (wire.Search{}) || (err != nil && d == f.tab.Main()) {
			return search, box, err
		}
	}
	return search, box, fault.New(fault.NotFound,
		"The page has no search box or search address. A button may reveal one: use find with label=search.")
}

// Searcher works within one action.
type Searcher struct {
	action    *tab.Action
	input     Input
	navigator Navigator
}

// NewSearcher returns the searcher of an action.
func NewSearcher(a *tab.Action, input Input, navigator Navigator) Searcher {
	return Searcher{a, input, navigator}
}

// SearchSite types in the search box, or opens the site's search address if no box shows.
func (s Searcher) SearchSite(ctx context.Context, query string) error {
	if strings.TrimSpace(query) == "" {
		return fault.Invalid("Give a query.")
	}
	search, box, err := NewFinder(s.action.Tab).find(ctx)
	if err != nil {
		return err
	}
	if search.Box == nil {
		return s.open(ctx, search.Template, query)
	}
	s.action.SetTarget(box)
	if err := s.input.Replace(ctx, box, query); err != nil {
		return err
	}
	return s.input.PressKey(ctx, "Enter")
}

func (s Searcher) open(ctx context.Context, template, query string) error {
	escaped := strings.ReplaceAll(url.QueryEscape(query), "+", "%20")
	address, err := s.action.Tab.Workspace.Address(strings.Replace(template, "{query}", escaped, 1))
	if err != nil {
		return err
	}
	return s.navigator.Navigate(ctx, address)
}
