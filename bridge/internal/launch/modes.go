package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"runtime"
	"strings"

	"agentweb/driver"
	"agentweb/internal/cft"
	"agentweb/internal/fault"
	"agentweb/internal/settings"
)

// Browser is a running browser, and how it was come by.
type Browser struct {
	*driver.Browser
	// Mode is user, persistent, isolated, cdp or webdriver.
	Mode     string
	Headless bool
	// News tells the agent what auto chose.
	News string
}

// IsTheirs reports whether somebody else may be using the browser.
func (b Browser) IsTheirs() bool { return b.Mode == "user" || b.Mode == "cdp" }

func obtain(ctx context.Context, s settings.Settings) (r Browser, err error) {
	headers := http.Header{}
	for _, header := range s.CDPHeader {
		name, value, _ := strings.Cut(header, ":")
		headers.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	r.Mode = s.BrowserMode
	switch {
	case s.CDPURL != "":
		r.Mode = "cdp"
		r.Browser, err = driver.Connect(ctx, s.CDPURL, headers)
	case s.WebDriverURL != "":
		// Whether this machine has a display says nothing of the other.
		s.Headless = cmp.Or(s.Headless, new(true))
		r.Mode, r.Headless = "webdriver", *s.Headless
		r.Browser, err = driver.Borrow(ctx, s.WebDriverURL, headers, launchOptions(s))
	case r.Mode == "auto":
		return firstThatWorks(ctx, s)
	case r.Mode == "user":
		r.Browser, err = driver.ConnectToUser(ctx, s.Browser, s.UserDataDir)
	default:
		options := launchOptions(s)
		r.Headless = options.Headless
		if r.Mode == "persistent" {
			options.ProfileDir = cmp.Or(s.UserDataDir, settings.DataDir("profile"))
			options.UsualProfile = s.UserDataDir == ""
		}
		r.Browser, err = driver.Launch(ctx, options)
	}
	return r, err
}

var modeNews = map[string]string{
	"user":       "This is the user's own browser, with their logins.",
	"persistent": "This browser has a profile of its own, which keeps logins.",
	"isolated":   "This browser has a temporary profile, which keeps nothing.",
}

func firstThatWorks(ctx context.Context, s settings.Settings) (r Browser, err error) {
	modes := []string{"user", "persistent", "isolated"}
	// The everyday browser would ignore these settings, or be changed by them.
	if (s.Headless != nil && *s.Headless) || s.ProxyServer+s.StorageState+s.Device+s.ViewportSize != "" {
		modes = modes[1:]
	}
	passedOver := ""
	for _, s.BrowserMode = range modes {
		r, err = obtain(ctx, s)
		if err == nil || ctx.Err() != nil {
			break
		}
		if !errors.Is(err, driver.ErrNotDebuggable) {
			passedOver += fmt.Sprintf(" Mode %s failed: %s", s.BrowserMode, fault.Sentence(err))
		}
	}
	r.News = modeNews[r.Mode] + passedOver
	return r, err
}

func launchOptions(s settings.Settings) driver.LaunchOptions {
	args, _ := settings.SplitArgs(s.BrowserArgs) // loading the settings checked it
	if s.NoSandbox {
		args = append(args, "--no-sandbox")
	}
	proxy, _ := s.Proxy() // the engine checked it
	if proxy.Server != "" {
		args = append(args, "--proxy-server="+proxy.Server, "--proxy-bypass-list="+strings.Join(s.ProxyBypass, ";"))
	}
	return driver.LaunchOptions{
		Executable: s.ExecutablePath, Brand: s.Browser, Fallbacks: cft.Executables(),
		Headless: *cmp.Or(s.Headless, new(!hasDisplay())), Stealth: s.Stealth, Args: args,
		Proxy: driver.Login{User: proxy.User, Password: proxy.Password},
	}
}

func hasDisplay() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != "" ||
		os.Getenv("WAYLAND_DISPLAY") != ""
}
