// Package bridge is agentweb as a Go library. An Engine owns a browser, a Session is one agent's pages in it,
// and a Page answers with the XML that the MCP tools give, secrets masked. docs/go.md has examples.
package bridge

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/pflag"

	"agentweb/bridge/internal/emulation"
	"agentweb/bridge/internal/launch"
	"agentweb/bridge/internal/live"
	"agentweb/bridge/internal/storagestate"
	"agentweb/driver"
	"agentweb/inject"
	"agentweb/internal/origins"
	"agentweb/internal/secrets"
	"agentweb/internal/settings"
	"agentweb/internal/textfile"
)

// Settings has a field for each setting of docs/settings.md. Start from DefaultSettings or LoadSettings.
type Settings = settings.Settings

// DefaultSettings returns the settings with nothing given.
func DefaultSettings() Settings { return settings.Defaults() }

// LoadSettings returns the defaults, changed by the AGENTWEB_ variables and the file that AGENTWEB_CONFIG names.
func LoadSettings() (Settings, error) {
	noFlags := pflag.NewFlagSet("agentweb", pflag.ContinueOnError)
	return settings.NewLoader(noFlags).Load(settings.Defaults())
}

// Engine owns the browser that its sessions share, and starts it when one of them needs it.
type Engine struct {
	settings Settings
	launcher *launch.Launcher
	views    *live.Server
	// guest is set when the browser is another engine's.
	guest bool
	// pages is how each context sets up its pages.
	pages   driver.ContextOptions
	origins origins.Rules
	secrets secrets.Named
	// stored is what each context starts with.
	stored storagestate.State
}

// NewEngine checks the settings and reads the files that they name. It starts nothing.
func NewEngine(s Settings) (*Engine, error) {
	// The hook and the extractor talk through an event whose name no page can know.
	name := rand.Text()
	channel := fmt.Sprintf("(%q)", name)
	e := &Engine{settings: s, launcher: launch.New(s), views: live.NewServer(s.LiveViewPort)}
	e.pages = driver.ContextOptions{
		Extractor:           inject.Extractor + channel,
		PageScript:          inject.PageWorld,
		Scripts:             []string{inject.Hook + channel},
		HookChannel:         name,
		Guard:               guardOf(s),
		Forbids:             e.views.Serves,
		IgnoreHTTPSErrors:   s.IgnoreHTTPSErrors,
		BlockServiceWorkers: s.BlockServiceWorkers,
		OwnPagesOnly:        s.OwnTabsOnly,
	}
	_, err := s.Proxy()
	if err != nil {
		return nil, err
	}
	e.origins, err = origins.Parse(s.AllowedOrigins, s.BlockedOrigins)
	if err != nil {
		return nil, err
	}
	if !e.origins.Empty() {
		e.pages.Allows = e.origins.Allows
	}
	for _, rule := range e.origins.Sockets() {
		e.pages.Sockets = append(e.pages.Sockets, driver.SocketRule(rule))
	}
	e.pages.Emulation, err = emulation.Initial(s)
	if err != nil {
		return nil, err
	}
	return e, e.readFiles()
}

func guardOf(s Settings) driver.Guard {
	return driver.Guard{
		ReadOnly:    s.ReadOnly,
		Submissions: slices.Contains(s.Confirm, "submit"),
		Writes:      slices.Contains(s.Confirm, "write"),
	}
}

func (e *Engine) readFiles() (err error) {
	s := e.settings
	for _, path := range s.InitScript {
		script, err := textfile.Read(path)
		if err != nil {
			return fmt.Errorf("init-script: %w", err)
		}
		e.pages.Scripts = append(e.pages.Scripts, script)
	}
	if s.Secrets != "" {
		e.secrets, err = secrets.Load(s.Secrets)
		if err != nil {
			return fmt.Errorf("secrets: %w", err)
		}
	}
	if s.StorageState != "" {
		e.stored, err = storagestate.Read(s.StorageState)
		if err != nil {
			return fmt.Errorf("storage-state: %w", err)
		}
	}
	return nil
}

// Share returns an engine with other settings, whose sessions each get cookies and pages of their own in this
// engine's browser. The settings that hold for a whole browser, which are how it is launched and the origins that
// it may reach, stay this engine's.
func (e *Engine) Share(s Settings) (*Engine, error) {
	s.AllowedOrigins, s.BlockedOrigins = e.settings.AllowedOrigins, e.settings.BlockedOrigins
	guest, err := NewEngine(s)
	if err != nil {
		return nil, err
	}
	guest.launcher, guest.guest = e.launcher, true
	return guest, nil
}

// Settings returns those that the engine was made with.
func (e *Engine) Settings() Settings { return e.settings }

// LiveViewPath starts the path of every live view.
const LiveViewPath = live.Prefix

// LiveViews returns the handler for LiveViewPath on the caller's own server, which must check the Host of a request.
// The engine then opens no port. base is that server's scheme and host, and a viewer must give the token, if any.
func (e *Engine) LiveViews(base, token string) http.Handler { return e.views.Mount(base, token) }

// WithLiveViewBase returns a context in which a live view's address starts with another scheme and host.
func WithLiveViewBase(ctx context.Context, base string) context.Context {
	return live.WithBase(ctx, base)
}

// Close ends a browser that the engine launched, and leaves any other running.
func (e *Engine) Close() {
	e.views.Close()
	if !e.guest {
		e.launcher.Close()
	}
}
