package session

import (
	"context"
	"strings"

	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
)

const maxDownloadsListed = 20

var profileModes = map[string]string{"incognito": "isolated", "persistent": "persistent"}

// Status describes the browser, the pages and the downloads. It starts nothing, and waits for no launch.
func (s *Session) Status() *reply.Node {
	space := s.config.Workspace
	status := reply.Result("status").Attr("output", space.Settings.Output())
	browsing, browser := s.browsing(), s.Browser()
	if browsing == nil || browser.Gone() {
		status.Add(reply.Element("browser").Bool("running", false).Flag("starting", len(s.opening) > 0))
	} else {
		status.Add(reply.Leaf("browser", browser.Product()).
			Attr("mode", browser.Mode).
			Flag("headless", browser.Headless).
			NonZero("pid", browser.ProcessID()))
		status.Add(s.pageLines()...).Add(s.downloadLines(browsing)...)
	}
	return status.Add(secretsLine(space.Secrets))
}

func secretsLine(named secrets.Named) *reply.Node {
	var entries []string
	for _, name := range named.Names() {
		entries = append(entries, "{{"+name+"}}")
		if patterns := named.Origins(name); patterns != nil {
			entries = append(entries, "(only on "+strings.Join(patterns, ", ")+")")
		}
	}
	if entries == nil {
		return nil
	}
	return reply.Leaf("secrets", strings.Join(entries, " "))
}

func (s *Session) downloadLines(browsing *driver.Context) (lines []*reply.Node) {
	s.mu.Lock()
	defer s.mu.Unlock()
	downloads := browsing.Downloads()
	for _, download := range downloads[max(0, len(downloads)-maxDownloadsListed):] {
		lines = append(lines, s.describeDownload(download))
	}
	return lines
}

// ControlBrowser starts, restarts or closes the browser. profile is incognito, persistent, or empty to keep the mode.
// A session that shares the browser with others loses only its own pages and cookies.
func (s *Session) ControlBrowser(ctx context.Context, action, profile string) (*reply.Node, error) {
	err := s.whenOpening(ctx, func(ctx context.Context) error {
		return s.controlBrowser(ctx, action, profileModes[profile])
	})
	if err != nil {
		return nil, s.Explain(err)
	}
	return s.Status(), nil
}

func (s *Session) controlBrowser(ctx context.Context, action, mode string) error {
	s.takeLoss()
	settings, shared := s.config.Workspace.Settings, s.config.Pages.Isolated
	named := settings.CDPURL+settings.WebDriverURL != ""
	running := s.browsing() != nil
	switch {
	case mode == "persistent" && (shared || named || settings.BrowserMode == "isolated"):
		return fault.New(
			fault.Blocked,
			"This server's settings give no access to the persistent profile. Leave profile out.",
		)
	case mode == "isolated" && named && !shared:
		return fault.New(fault.Blocked, "This server's settings name the browser to use. Leave profile out.")
	case action == "start" && running && mode != "" && mode != s.Browser().Mode && !shared:
		return fault.Invalid(
			"A browser is running in mode %s. Use action=restart, which closes its pages.",
			s.Browser().Mode,
		)
	case action == "start" && running:
		return nil
	}
	s.closeContext()
	if !shared {
		if err := s.config.Launcher.Restart(ctx, mode); err != nil {
			return err
		}
	}
	if action == "close" {
		return nil
	}
	return s.connectNow(ctx)
}
