package storagestate

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/bridge/internal/workspace"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// A login takes kilobytes. A larger database is a cache, and must not crowd out the logins of other sites.
	maxDatabase     = 8 << 20
	maxDatabases    = 32 << 20
	databaseTimeout = 30 * time.Second
)

// Restore adds the cookies, the local storage and the databases to a context. It says what it left out.
func (stored State) Restore(
	ctx context.Context,
	space *workspace.Workspace,
	browsing *driver.Context,
) (omissions []reply.Text, err error) {
	omissions, err = stored.restoreCookies(ctx, space, browsing)
	if err != nil {
		return nil, err
	}
	sites := map[string][]Origin{}
	for _, site := range stored.Origins {
		origin := address.Origin(site.Origin)
		if space.Origins.Allows(origin) {
			sites[origin] = append(sites[origin], site)
		} else {
			omissions = append(omissions, reply.Format("%s is outside the allowed origins.", origin))
		}
	}
	err = browsing.AtOrigins(ctx, slices.Sorted(maps.Keys(sites)), func(origin string, w *driver.World) error {
		for _, site := range sites[origin] {
			if err := site.restore(ctx, space, tab.Untracked(w)); err != nil {
				return err
			}
		}
		return nil
	})
	return omissions, err
}

func (stored State) restoreCookies(
	ctx context.Context,
	space *workspace.Workspace,
	browsing *driver.Context,
) (omissions []reply.Text, err error) {
	if len(stored.Cookies) == 0 {
		return nil, nil
	}
	cookies := make([]driver.Cookie, len(stored.Cookies))
	for i, cookie := range stored.Cookies {
		cookies[i], _ = cookie.forBrowser() // Read has checked it
		space.Vault.Learn(cookies[i].Name, cookie.Value)
	}
	if err := browsing.SetCookies(ctx, cookies); err != nil {
		return nil, tab.AsInvalid(err,
			"The browser refused the storage state's cookies: %s. Check their names, domains and sameSite.")
	}
	kept, err := browsing.Cookies(ctx)
	if dropped := missing(cookies, kept); len(dropped) > 0 {
		const cause = "The browser did not keep %d of the cookies, such as %s: they have expired, or break its rules."
		omissions = append(omissions, reply.Format(cause, len(dropped), reply.Cut(dropped[0], 80)))
	}
	return omissions, err
}

func missing(given, kept []driver.Cookie) (names []string) {
	isKept := map[[2]string]bool{}
	for _, cookie := range kept {
		isKept[[2]string{cookie.Name, cookie.Value}] = true
	}
	for _, cookie := range given {
		if !isKept[[2]string{cookie.Name, cookie.Value}] {
			names = append(names, cookie.Name)
		}
	}
	return names
}

func (site Origin) restore(ctx context.Context, space *workspace.Workspace, d extractor.Document) error {
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	for _, entry := range site.LocalStorage {
		space.Vault.Learn(entry.Name, entry.Value)
	}
	if _, err := extractor.Storage(ctx, d, wire.StorageRequest{Area: "local", Set: site.LocalStorage}); err != nil {
		return err
	}
	for _, database := range site.IndexedDB {
		if err := extractor.RestoreDatabase(ctx, d, string(database)); err != nil {
			return err
		}
	}
	return nil
}

// Collection is what a browser has stored, and what of that a file cannot hold.
type Collection struct {
	State
	Omissions []reply.Text

	databaseBytes int
}

// Collect returns the cookies, and what the origins visited have stored.
// With visitedOnly it leaves out the cookies of other sites too.
func Collect(ctx context.Context, browsing *driver.Context, visitedOnly bool) (*Collection, error) {
	c := &Collection{State: State{Cookies: []Cookie{}, Origins: []Origin{}}}
	cookies, err := browsing.Cookies(ctx)
	if err != nil {
		return nil, err
	}
	visited := browsing.Origins()
	for _, cookie := range cookies {
		if !visitedOnly || slices.ContainsFunc(visited, func(origin string) bool { return BelongsTo(cookie, origin) }) {
			c.Cookies = append(c.Cookies, forFile(cookie))
		}
	}
	return c, browsing.AtOrigins(ctx, visited, func(origin string, w *driver.World) error {
		return c.addOrigin(ctx, origin, tab.Untracked(w))
	})
}

func (c *Collection) addOrigin(ctx context.Context, origin string, d extractor.Document) error {
	entries, err := extractor.Storage(ctx, d, wire.StorageRequest{Area: "local"})
	if err != nil {
		return err
	}
	names, err := extractor.DatabaseNames(ctx, d)
	if err != nil {
		return err
	}
	site := Origin{Origin: origin, LocalStorage: entries}
	for _, name := range names {
		if database := c.readDatabase(ctx, d, origin, name); database != nil {
			site.IndexedDB = append(site.IndexedDB, database)
		}
	}
	if len(site.LocalStorage)+len(site.IndexedDB) > 0 {
		c.Origins = append(c.Origins, site)
	}
	return nil
}

// readDatabase returns nil for one that cannot be saved, which is no reason to lose the rest.
func (c *Collection) readDatabase(ctx context.Context, d extractor.Document, origin, name string) json.RawMessage {
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	request := wire.DatabaseRequest{Name: name, Room: min(maxDatabase, maxDatabases-c.databaseBytes)}
	saved, err := extractor.SaveDatabase(ctx, d, request)
	omit := func(cause string, args ...any) {
		omission := reply.Format("The database %s of %s %s.", reply.Cut(name, 80), origin, reply.Format(cause, args...))
		c.Omissions = append(c.Omissions, omission)
	}
	switch {
	case err != nil:
		omit("could not be read")
		return nil
	case saved.JSON == "":
		omit("is left out: one may take %d MB, and all %d MB", maxDatabase>>20, maxDatabases>>20)
		return nil
	case saved.Unwritable > 0:
		omit("lacks %d records with files or cryptographic keys, which the format cannot hold", saved.Unwritable)
	}
	c.databaseBytes += len(saved.JSON)
	return json.RawMessage(saved.JSON)
}

// Notes tells an agent of the first few omissions.
func Notes(omissions []reply.Text) (notes []*reply.Node) {
	const maxNotes = 10
	for _, omission := range reply.Range(omissions, 0, maxNotes) {
		notes = append(notes, reply.Leaf("note", omission))
	}
	if more := len(omissions) - maxNotes; more > 0 {
		notes = append(notes, reply.Comment("%d more things were left out", more))
	}
	return notes
}
