package styles

import (
	"context"
	"net/url"
	"strings"

	"agentweb/bridge/internal/sources"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/reply"
)

// sheets tells where declarations were written. It reads each map once.
type sheets struct {
	tab  *tab.Tab
	maps map[string]*sources.Map
}

func (s sheets) sourceOf(ctx context.Context, e *entry) reply.Text {
	sheet := e.rule.Sheet
	address := sheet.URL
	if address == "" {
		address = s.servedAs(sheet.Owner)
	}
	switch {
	case e.rule.OfBrowser:
		return reply.Plain("browser")
	case e.rule.Inline:
		return reply.Text{}
	case e.Line < 0 && address == "":
		return reply.Plain("script")
	}
	// A map's address may be relative to its sheet.
	key := address + " " + sheet.MapURL
	if _, tried := s.maps[key]; !tried && sheet.MapURL != "" {
		s.maps[key], _ = s.tab.Sources.Load(ctx, address, sheet.MapURL) // the reply names it if it failed
	}
	if m := s.maps[key]; m != nil {
		if place, found := m.Place(e.Line, e.Column); found {
			return place.Text()
		}
	}
	switch {
	case address == "":
		return reply.Plain("script")
	case e.Line < 0:
		return s.tab.ShortURL(address)
	}
	return s.tab.Sources.Served(driver.Position{URL: address, Line: sheet.StartLine + e.Line}).Text()
}

// servedAs finds the address of a style element that Vite made. That has the path of its file on the disk.
func (s sheets) servedAs(attributes []string) string {
	var file string
	for i := 0; i+1 < len(attributes); i += 2 {
		if attributes[i] == "data-vite-dev-id" {
			file, _, _ = strings.Cut(attributes[i+1], "?")
		}
	}
	requests, _ := s.tab.Page().Requests(0)
	for _, r := range requests {
		if served, err := url.Parse(r.URL); err == nil && len(served.Path) > 1 && strings.HasSuffix(file, served.Path) {
			return strings.TrimPrefix(served.Path, "/")
		}
	}
	return file
}
