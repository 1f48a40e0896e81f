package harness

import (
	"os"
	"reflect"
	"testing"

	"go.uber.org/goleak"

	"agentweb/bridge"
	"agentweb/internal/settings"
)

// host owns the browser that the tests of one package share. It is nil in a package whose TestMain does not call Main.
var host *bridge.Engine

// Main runs a package's tests with one browser for all that can share it, and then looks for goroutines that are left.
func Main(m *testing.M, options ...goleak.Option) {
	goleak.VerifyTestMain(sharedBrowserRun{m}, options...)
}

type sharedBrowserRun struct{ tests *testing.M }

func (r sharedBrowserRun) Run() int {
	var err error
	host, err = bridge.NewEngine(usualSettings())
	if err != nil {
		panic(err)
	}
	defer host.Close()
	return r.tests.Run()
}

func usualSettings() settings.Settings {
	s := settings.Defaults()
	s.BrowserMode, s.Headless, s.BrowserArgs = "isolated", new(true), BrowserArgs
	s.ExecutablePath = os.Getenv("CHROME_PATH")
	// A busy machine must not turn work that ends into work that is pending.
	s.SettleMs = 10_000
	return s
}

// OwnBrowser is for a test that harms its browser, looks at its processes, or uses what all its contexts share.
// Any further switch has that effect, and this one changes nothing that a test can see.
func OwnBrowser(s *settings.Settings) { s.BrowserArgs += " --no-pings" }

// engineFor launches a browser only for settings that hold for a whole one.
func engineFor(t testing.TB, s settings.Settings) *bridge.Engine {
	t.Helper()
	newEngine := bridge.NewEngine
	if sharesBrowser(s) {
		newEngine = host.Share
	}
	engine, err := newEngine(s)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func sharesBrowser(s settings.Settings) bool {
	return host != nil && reflect.DeepEqual(browserWide(s), browserWide(host.Settings()))
}

func browserWide(s settings.Settings) []any {
	return []any{
		s.BrowserMode, s.Headless, s.Browser, s.ExecutablePath, s.BrowserArgs, s.UserDataDir, s.NoSandbox, s.Stealth,
		s.ProxyServer, s.CDPURL, s.WebDriverURL, s.AllowedOrigins, s.BlockedOrigins,
	}
}
