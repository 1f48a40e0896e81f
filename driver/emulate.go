package driver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp/device"
)

// Emulation is what the pages of a context pretend. Zero values leave the browser as it is.
type Emulation struct {
	Screen      Screen
	UserAgent   string
	ColorScheme string
	Locale      string
	TimeZone    string
	// Place is a latitude and a longitude.
	Place   *[2]float64
	Link    Link
	Headers map[string]string
	// Login answers HTTP authentication.
	Login Login
}

// Screen is a viewport in CSS pixels.
type Screen struct {
	Width, Height int
	Scale         float64
	Mobile        bool
}

// Link is the quality of the network.
type Link struct {
	Offline            bool
	LatencyMs, KBitsPS int
}

// Login is a user name and password for one origin.
type Login struct{ Origin, User, Password string }

// Device returns the screen and user agent of a device such as "iPhone 15".
func Device(name string) (Screen, string, error) {
	var like []string
	brand, _, _ := strings.Cut(strings.ToLower(name), " ")
	for d := device.Reset + 1; d <= device.MotoG4landscape; d++ {
		info := d.Device()
		if strings.EqualFold(info.Name, strings.TrimSpace(name)) {
			return Screen{int(info.Width), int(info.Height), info.Scale, info.Mobile}, info.UserAgent, nil
		}
		if strings.HasPrefix(strings.ToLower(info.Name), brand) && !info.Landscape {
			like = append(like, info.Name)
		}
	}
	if len(like) == 0 {
		like = []string{"iPhone 15", "Pixel 5", "iPad Mini"}
	}
	return Screen{}, "", fmt.Errorf("there is no device %q. Try one of: %s", name, strings.Join(like, ", "))
}

// Emulation returns what the context pretends now.
func (c *Context) Emulation() Emulation {
	return locked(c.browser, func() Emulation { return c.options.Emulation })
}

// FirstEmulation returns what the context was opened with.
func (c *Context) FirstEmulation() Emulation { return c.first }

// Emulate applies to all pages of the context, open and future. If Chrome rejects a value, nothing changes.
func (c *Context) Emulate(ctx context.Context, next Emulation) error {
	before := c.Emulation()
	err := c.switchEmulation(ctx, next)
	if err != nil {
		_ = c.switchEmulation(ctx, before) // it was accepted before
	}
	return err
}

func (c *Context) switchEmulation(ctx context.Context, next Emulation) error {
	var batches []*inputBatch
	c.browser.update(func() {
		before := c.options.Emulation
		c.options.Emulation = next
		for _, s := range c.sessions() {
			batch := &inputBatch{session: s}
			s.emulate(before, next, batch)
			s.interceptIfNeeded()
			batches = append(batches, batch)
		}
	})
	var first error
	for _, batch := range batches {
		// Pages of one process share a locale and a time zone, which only the first may set.
		err := batch.wait(ctx)
		rejected := isRejection(err) && !strings.Contains(err.Error(), "already in effect")
		if first == nil && batch.session.kind == "page" && rejected {
			first = err
		}
	}
	return first
}

func (c *Context) sessions() (sessions []*cdpSession) {
	for _, s := range c.browser.sessions {
		if s.page != nil && s.page.context == c {
			sessions = append(sessions, s)
		}
	}
	return sessions
}

// set sends a setting, and adds its reply to the batch if there is one.
func set[P any](s *cdpSession, batch *inputBatch, command cdp.Command[P, cdp.Empty], params P) {
	if batch == nil {
		post(s, command, params)
	} else {
		batch.replies = append(batch.replies, send(s, command, params))
	}
}

func (s *cdpSession) emulate(was, is Emulation, batch *inputBatch) {
	if is.Link != was.Link {
		s.setLink(is.Link, batch)
	}
	if !maps.Equal(is.Headers, was.Headers) {
		headers := network.Headers{}
		for name, value := range is.Headers {
			headers[name] = value
		}
		set(s, batch, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: headers})
	}
	if s.kind == "page" || s.kind == "iframe" {
		s.emulateEnvironment(was, is, batch)
	}
	if s.kind == "page" && is.Screen != was.Screen {
		screen := is.Screen
		set(s, batch, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: int64(screen.Width), Height: int64(screen.Height), DeviceScaleFactor: screen.Scale, Mobile: screen.Mobile,
			ScreenWidth: int64(screen.Width), ScreenHeight: int64(screen.Height),
		})
		if screen.Mobile != was.Screen.Mobile {
			set(
				s,
				batch,
				emulation.SetTouchEmulationEnabled,
				emulation.SetTouchEmulationEnabledParams{Enabled: screen.Mobile},
			)
		}
	}
}

func (s *cdpSession) emulateEnvironment(was, is Emulation, batch *inputBatch) {
	if agent := s.browser.agentFor(is); agent != s.agent || is.Locale != was.Locale {
		s.agent = agent
		set(s, batch, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
			UserAgent: agent, AcceptLanguage: is.Locale, UserAgentMetadata: hintsFor(agent),
		})
	}
	if is.Locale != was.Locale {
		set(s, batch, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: is.Locale})
	}
	if is.TimeZone != was.TimeZone {
		set(s, batch, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: is.TimeZone})
	}
	if is.ColorScheme != was.ColorScheme {
		s.preferScheme(is.ColorScheme, batch)
	}
	if is.Place != was.Place && s.kind == "page" {
		if is.Place == nil {
			set(s, batch, emulation.ClearGeolocationOverride, cdp.Empty{})
		} else {
			place := emulation.SetGeolocationOverrideParams{
				Latitude:  &is.Place[0],
				Longitude: &is.Place[1],
				Accuracy:  new(1.0),
			}
			set(s, batch, emulation.SetGeolocationOverride, place)
		}
	}
}

// Grant gives a permission, by its name in the Permissions API, to one origin or to all.
func (c *Context) Grant(ctx context.Context, name, origin string) error {
	params := browser.SetPermissionParams{
		Permission:       &browser.PermissionDescriptor{Name: name},
		Setting:          "granted",
		Origin:           origin,
		BrowserContextID: c.id,
	}
	_, err := callBrowser(ctx, c.browser.root, browser.SetPermission, params)
	return err
}

// ResetPermissions takes back all that was granted.
func (c *Context) ResetPermissions(ctx context.Context) error {
	_, err := callBrowser(
		ctx,
		c.browser.root,
		browser.ResetPermissions,
		browser.ResetPermissionsParams{BrowserContextID: c.id},
	)
	return err
}

// PreferScheme makes one page prefer dark or light. An empty scheme gives it the context's again.
func (p *Page) PreferScheme(ctx context.Context, scheme string) error {
	batch := inputBatch{session: p.session}
	usual := locked(p.browser, func() string { return p.context.options.Emulation.ColorScheme })
	p.session.preferScheme(cmp.Or(scheme, usual), &batch)
	return batch.wait(ctx)
}

func (s *cdpSession) preferScheme(scheme string, batch *inputBatch) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	set(s, batch, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}
