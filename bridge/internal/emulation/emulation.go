// Package emulation changes what pages take their screen, place and network to be.
package emulation

import (
	"cmp"
	"context"
	"errors"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/settings"
)

var throttles = map[string]driver.Link{
	"slow-3g": {LatencyMs: 2000, KBitsPS: 400},
	"slow-4g": {LatencyMs: 560, KBitsPS: 1440},
	"fast-4g": {LatencyMs: 165, KBitsPS: 8100},
}

// Emulator works within one action.
type Emulator struct {
	action *tab.Action
	tab    *tab.Tab
}

// New returns the emulator of an action.
func New(a *tab.Action) Emulator { return Emulator{a, a.Tab} }

// Emulation holds the changes to what pages pretend. Empty parts stay as they are.
type Emulation struct {
	Reset                                                      bool
	Viewport, Device, UserAgent, ColorScheme, Locale, TimeZone string
	Scale                                                      float64
	Latitude, Longitude                                        *float64
	Permissions                                                []string
	Offline                                                    *bool
	Throttle                                                   string
	Headers                                                    map[string]string
	// Origin is the one that gets the user name and password. By default it is the page's.
	Username, Password, Origin string
}

// Emulate changes what all pages of the session pretend.
func (e Emulator) Emulate(ctx context.Context, change Emulation) error {
	browsing := e.tab.Page().Context()
	next := browsing.Emulation()
	if change.Reset {
		next = browsing.FirstEmulation()
	}
	err := errors.Join(change.applyScreen(&next), change.applyPlace(&next), e.applyNetwork(change, &next))
	if err != nil {
		return fault.InvalidBecause(err)
	}
	// The change is for any document, so it does not matter if this one has just gone.
	if err := e.action.Begin(ctx); err != nil && !errors.Is(err, driver.ErrDocumentGone) {
		return err
	}
	e.action.ExpectEffects()
	e.action.AwaitsPaint = true
	if err := browsing.Emulate(ctx, next); err != nil {
		return tab.AsInvalid(err, "The browser refused a value, and nothing was changed: %s.")
	}
	if change.Reset {
		if err := browsing.ResetPermissions(ctx); err != nil {
			return err
		}
	}
	if change.Latitude != nil {
		change.Permissions = append(change.Permissions, "geolocation")
	}
	for _, name := range change.Permissions {
		if err := e.grant(ctx, name); err != nil {
			return tab.AsInvalid(
				err,
				"A permission was not granted: %s. Use names such as geolocation, notifications or clipboard-read.",
			)
		}
	}
	return nil
}

// grant is for the page's origin alone in another's browser, where it would otherwise open the camera to every site.
func (e Emulator) grant(ctx context.Context, permission string) error {
	origin := ""
	if e.tab.Browser().IsTheirs() {
		origin = address.Origin(e.tab.Page().Info().URL)
		if origin == "" {
			return fault.Invalid("Open the site first: in this browser a permission is given to one site only.")
		}
	}
	return e.tab.Page().Context().Grant(ctx, permission, origin)
}

func (c Emulation) applyScreen(next *driver.Emulation) (err error) {
	if c.Device != "" {
		if next.Screen, next.UserAgent, err = driver.Device(c.Device); err != nil {
			return err
		}
	}
	if c.Viewport != "" {
		next.Screen.Width, next.Screen.Height, err = settings.ParseSize(c.Viewport)
	}
	next.Screen.Scale = cmp.Or(c.Scale, next.Screen.Scale)
	next.UserAgent, next.ColorScheme = cmp.Or(c.UserAgent, next.UserAgent), cmp.Or(c.ColorScheme, next.ColorScheme)
	return err
}

func (c Emulation) applyPlace(next *driver.Emulation) error {
	next.Locale, next.TimeZone = cmp.Or(c.Locale, next.Locale), cmp.Or(c.TimeZone, next.TimeZone)
	if (c.Latitude == nil) != (c.Longitude == nil) {
		return errors.New("give both latitude and longitude")
	}
	if c.Latitude != nil {
		next.Place = &[2]float64{*c.Latitude, *c.Longitude}
	}
	return nil
}

func (e Emulator) applyNetwork(c Emulation, next *driver.Emulation) (err error) {
	offline := *cmp.Or(c.Offline, &next.Link.Offline)
	if c.Throttle != "" {
		next.Link = throttles[c.Throttle]
	}
	next.Link.Offline = offline
	if c.Headers != nil {
		if next.Headers, err = e.tab.Workspace.CheckedHeaders(c.Headers); err != nil {
			return err
		}
	}
	if c.Username+c.Password == "" {
		return nil
	}
	next.Login = driver.Login{Origin: address.Origin(cmp.Or(c.Origin, e.tab.Page().Info().URL))}
	if next.Login.Origin == "" {
		return errors.New("give the origin that may have the password, such as https://example.com")
	}
	if next.Login.User, err = e.tab.Workspace.Reveal(c.Username, next.Login.Origin); err == nil {
		next.Login.Password, err = e.tab.Workspace.Reveal(c.Password, next.Login.Origin)
	}
	e.tab.Workspace.Vault.Add(next.Login.Password)
	return err
}

// Initial returns what the settings ask every page to pretend.
func Initial(s settings.Settings) (initial driver.Emulation, _ error) {
	err := Emulation{Device: s.Device, Viewport: s.ViewportSize, UserAgent: s.UserAgent}.applyScreen(&initial)
	return initial, err
}
