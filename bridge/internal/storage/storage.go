// Package storage lists and changes a site's cookies and web storage, and saves and loads those of all sites.
package storage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"agentweb/bridge/internal/storagestate"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/wire"
)

// Keeper works on the site that one tab is at.
type Keeper struct{ tab *tab.Tab }

// New returns the keeper of a tab.
func New(t *tab.Tab) Keeper { return Keeper{t} }

// Storage is work on the cookies and web storage of the page's site. Action is list, set or clear.
type Storage struct {
	// Area is cookie, local, session, indexeddb, or empty for all.
	Action, Area, Name, Value string
	Offset                    int
}

// Storage changes what the page's site has stored, and lists it with the values masked.
func (k Keeper) Storage(ctx context.Context, request Storage) (_ *reply.Node, err error) {
	if request.Action == "set" && (request.Area == "" || request.Area == "indexeddb" || request.Name == "") {
		return nil, fault.Invalid("set needs area (cookie, local or session), name and value.")
	}
	if err := k.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	origin := address.Origin(k.tab.View().Page.URL)
	if origin == "" {
		return nil, fault.Invalid("This page has no cookies or web storage. Open a site first.")
	}
	request.Value, err = k.tab.Main().FillSecrets(ctx, request.Value)
	if err != nil {
		return nil, err
	}
	var lines []*reply.Node
	for _, area := range []string{"cookie", "local", "session", "indexeddb"} {
		var listed []*reply.Node
		switch {
		case request.Area != "" && request.Area != area:
		case area == "cookie":
			listed, err = k.useCookies(ctx, origin, request)
		case area == "indexeddb":
			listed, err = k.useDatabases(ctx, origin, request)
		default:
			listed, err = k.useWebStorage(ctx, area, request)
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, listed...)
	}
	shown, more := reply.PageOf(lines, request.Offset, len(lines))
	return reply.Result("storage").Int("total", len(lines)).Add(shown...).Add(more), nil
}

func (k Keeper) useWebStorage(ctx context.Context, area string, request Storage) (lines []*reply.Node, _ error) {
	change := wire.StorageRequest{Area: area}
	switch request.Action {
	case "set":
		change.Set = []wire.Entry{{Name: request.Name, Value: request.Value}}
	case "clear":
		change.Remove, change.Clear = request.Name, request.Name == ""
	}
	entries, err := extractor.Storage(ctx, k.tab.Main(), change)
	for _, entry := range entries {
		lines = append(lines, k.storedLine(area, entry.Name, entry.Value))
	}
	return lines, err
}

func (k Keeper) useDatabases(ctx context.Context, origin string, request Storage) (lines []*reply.Node, _ error) {
	names, err := extractor.DatabaseNames(ctx, k.tab.Main())
	for _, name := range names {
		if request.Action != "clear" || (request.Name != "" && request.Name != name) {
			lines = append(lines, k.storedLine("indexeddb", name, ""))
		} else if err := k.tab.Page().DeleteDatabase(ctx, origin, name); err != nil {
			return nil, err
		}
	}
	return lines, err
}

func (k Keeper) storedLine(area, name, value string) *reply.Node {
	k.tab.Workspace.Vault.Learn(name, value)
	line := reply.Element(area).TextAttr("name", reply.Cut(name, 200))
	if value != "" {
		line.Attr("val", secrets.Mask).Int("bytes", len(value))
	}
	return line
}

func (k Keeper) useCookies(ctx context.Context, origin string, request Storage) (lines []*reply.Node, _ error) {
	page := k.tab.Page()
	if request.Action == "set" {
		cookie := driver.Cookie{Name: request.Name, Value: request.Value, URL: origin, Path: "/"}
		if err := page.Context().SetCookies(ctx, []driver.Cookie{cookie}); err != nil {
			return nil, tab.AsInvalid(err,
				"The cookie was not set: %s. Its name and value cannot hold a semicolon, or pass 4096 bytes.")
		}
	}
	cookies, err := page.Context().Cookies(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(cookies, func(a, b driver.Cookie) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Path, b.Path))
	})
	var cleared []driver.Cookie
	for _, cookie := range cookies {
		switch {
		case !storagestate.BelongsTo(cookie, origin):
		case request.Action == "clear" && (request.Name == "" || request.Name == cookie.Name):
			cleared = append(cleared, cookie)
		default:
			lines = append(lines, k.cookieLine(cookie))
		}
	}
	return lines, page.DeleteCookies(ctx, cleared)
}

func (k Keeper) cookieLine(cookie driver.Cookie) *reply.Node {
	line := k.storedLine("cookie", cookie.Name, cookie.Value).Attr("domain", cookie.Domain).Attr("path", cookie.Path)
	if cookie.Expires > 0 {
		line.Attr("expires", time.Unix(int64(cookie.Expires), 0).UTC().Format(time.DateOnly))
	}
	if cookie.Partition != nil {
		line.Attr("partition", cookie.Partition.Site)
	}
	return line.Flag("http_only", cookie.HTTPOnly).Flag("secure", cookie.Secure)
}
