package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

type browserArgs struct {
	Action  string `json:"action" required:"true" enum:"start restart close"`
	Profile string `json:"profile" enum:"incognito persistent"`
}

type emulateArgs struct {
	acting
	Viewport    string            `json:"viewport" help:"such as 800x600"`
	Scale       float64           `json:"scale" range:"1 4" help:"device pixel ratio"`
	Device      string            `json:"device" help:"such as iPhone 15"`
	UserAgent   string            `json:"user_agent"`
	ColorScheme string            `json:"color_scheme" enum:"light dark"`
	Locale      string            `json:"locale"`
	TimeZone    string            `json:"timezone"`
	Latitude    *float64          `json:"latitude" range:"-90 90"`
	Longitude   *float64          `json:"longitude" range:"-180 180"`
	Permissions []string          `json:"permissions"`
	Offline     *bool             `json:"offline"`
	Throttle    string            `json:"throttle" enum:"none slow-3g slow-4g fast-4g"`
	Headers     map[string]string `json:"headers" holds:"secret" help:"sent to every site"`
	Username    string            `json:"username" help:"HTTP authentication"`
	Password    string            `json:"password" holds:"secret"`
	Origin      string            `json:"origin" help:"that gets the password; by default the page's"`
	Reset       bool              `json:"reset"`
}

type storageArgs struct {
	onPage
	Action string `json:"action" enum:"list set clear save load" default:"list"`
	Area   string `json:"area" enum:"cookie local session indexeddb"`
	Name   string `json:"name"`
	Value  string `json:"value" holds:"secret"`
	Path   string `json:"path" help:"a Playwright storage-state file"`
	Offset int    `json:"offset" range:"0 1000000"`
}

func init() {
	declare(about{name: "status", help: "The browser, its mode, pages, dialogs and downloads.", extra: true},
		func(_ context.Context, c *call, _ struct{}) (*reply.Node, error) {
			return c.session.Trees().Pages.Status(), nil
		})
	declare(about{name: "browser", help: "Start, restart or close the browser.", effect: changes, extra: true},
		func(ctx context.Context, c *call, a browserArgs) (*reply.Node, error) {
			c.pageID = ""
			return c.session.Trees().Pages.ControlBrowser(ctx, a.Action, a.Profile)
		})
	declareAction(
		about{name: "emulate", help: "Change what all pages pretend. What is left out stays.", effect: moves, extra: true},
		func(ctx context.Context, do bridge.Action, a emulateArgs) error {
			return do.Emulation.Emulate(ctx, request.Emulation{
				Reset:       a.Reset,
				Viewport:    a.Viewport,
				Scale:       a.Scale,
				Device:      a.Device,
				UserAgent:   a.UserAgent,
				ColorScheme: a.ColorScheme,
				Locale:      a.Locale,
				TimeZone:    a.TimeZone,
				Latitude:    a.Latitude,
				Longitude:   a.Longitude,
				Permissions: a.Permissions,
				Offline:     a.Offline,
				Throttle:    a.Throttle,
				Headers:     a.Headers,
				Username:    a.Username,
				Password:    a.Password,
				Origin:      a.Origin,
			})
		},
	)
	declare(
		about{
			name:   "storage",
			help:   "This site's cookies and web storage; save and load cover all sites.",
			effect: changes,
			extra:  true,
		},
		storage,
	)
}

func storage(ctx context.Context, c *call, a storageArgs) (*reply.Node, error) {
	return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) {
		switch a.Action {
		case "save":
			return page.Storage.SaveStorage(ctx, a.Path)
		case "load":
			return page.Storage.LoadStorage(ctx, a.Path, c.roots(ctx))
		}
		return page.Storage.Storage(
			ctx,
			request.Storage{Action: a.Action, Area: a.Area, Name: a.Name, Value: a.Value, Offset: a.Offset},
		)
	})
}
