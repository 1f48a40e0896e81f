// Package storagestate moves logins between a browser and a file, in the format of
// https://playwright.dev/docs/api/class-browsercontext#browser-context-storage-state.
package storagestate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/bridge/internal/workspace"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/extractor"
	"agentweb/internal/textfile"
	"agentweb/internal/wire"
)

// State is the content of a file.
type State struct {
	Cookies []driver.Cookie `json:"cookies"`
	Origins []Origin        `json:"origins"`
}

// Origin is what one site has stored.
type Origin struct {
	Origin       string       `json:"origin"`
	LocalStorage []wire.Entry `json:"localStorage"`
}

// Read loads and checks a file.
func Read(path string) (stored State, err error) {
	if err := textfile.ReadJSON(path, &stored); err != nil {
		return stored, err
	}
	if stored.Cookies == nil && stored.Origins == nil {
		return stored, fmt.Errorf("%s has neither cookies nor origins, so it is no storage-state file", path)
	}
	for i, cookie := range stored.Cookies {
		if cookie.Domain+cookie.URL == "" {
			return stored, fmt.Errorf("cookie %d in %s has no domain", i+1, path)
		}
	}
	for _, site := range stored.Origins {
		if address.Origin(site.Origin) == "" {
			return stored, fmt.Errorf("%q in %s is no origin such as https://example.com", site.Origin, path)
		}
	}
	return stored, nil
}

// Restore adds the cookies and the local storage to a context.
func (stored State) Restore(ctx context.Context, space *workspace.Workspace, browsing *driver.Context) error {
	for _, cookie := range stored.Cookies {
		space.Vault.Learn(cookie.Name, cookie.Value)
	}
	if len(stored.Cookies) > 0 {
		if err := browsing.SetCookies(ctx, stored.Cookies); err != nil {
			return tab.AsInvalid(err,
				"The browser refused the storage state's cookies: %s. Check their names, domains and sameSite.")
		}
	}
	entries := map[string][]wire.Entry{}
	for _, site := range stored.Origins {
		if origin := address.Origin(site.Origin); space.Origins.Allows(origin) {
			entries[origin] = append(entries[origin], site.LocalStorage...)
		}
	}
	return browsing.AtOrigins(ctx, slices.Sorted(maps.Keys(entries)), func(origin string, w *driver.World) error {
		_, err := extractor.Storage(ctx, tab.Untracked(w), wire.StorageRequest{Area: "local", Set: entries[origin]})
		return err
	})
}

// Collect returns the cookies, and the local storage of the origins visited.
// With visitedOnly it leaves out the cookies of other sites too.
func Collect(ctx context.Context, browsing *driver.Context, visitedOnly bool) (State, error) {
	stored := State{Cookies: []driver.Cookie{}, Origins: []Origin{}}
	cookies, err := browsing.Cookies(ctx)
	if err != nil {
		return stored, err
	}
	visited := browsing.Origins()
	for _, cookie := range cookies {
		if !visitedOnly || slices.ContainsFunc(visited, func(origin string) bool { return IsSentTo(cookie, origin) }) {
			cookie.SameSite = cmp.Or(cookie.SameSite, "Lax")
			stored.Cookies = append(stored.Cookies, cookie)
		}
	}
	err = browsing.AtOrigins(ctx, visited, func(origin string, w *driver.World) error {
		entries, err := extractor.Storage(ctx, tab.Untracked(w), wire.StorageRequest{Area: "local"})
		if len(entries) > 0 {
			stored.Origins = append(stored.Origins, Origin{origin, entries})
		}
		return err
	})
	return stored, err
}

// IsSentTo reports whether a cookie's domain covers an origin.
func IsSentTo(cookie driver.Cookie, origin string) bool {
	parsed, err := url.Parse(origin)
	if err != nil {
		return false
	}
	host := parsed.Hostname()
	return cookie.Domain == host || (strings.HasPrefix(cookie.Domain, ".") && strings.HasSuffix("."+host, cookie.Domain))
}
