package driver

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/chromedp"

	"agentweb/driver/internal/chrome"
)

const (
	launchTimeout = 45 * time.Second
	exitGrace     = 3 * time.Second
)

// LaunchOptions says which browser to start, and how.
type LaunchOptions struct {
	// Executable wins over Brand, which is chrome, chromium, msedge or empty for any.
	Executable string
	Brand      string
	// Fallbacks are executables to try when none is installed.
	Fallbacks []string
	// ProfileDir is empty for a temporary profile.
	ProfileDir string
	Headless   bool
	Stealth    bool
	Args       []string
}

// Launch starts a browser and connects to it over a pipe.
func Launch(ctx context.Context, options LaunchOptions) (*Browser, error) {
	executable, err := chrome.Find(options.Executable, options.Brand, options.Fallbacks...)
	if err != nil {
		return nil, err
	}
	process, err := chrome.Start(executable, options.ProfileDir, options.switches())
	if err != nil {
		return nil, err
	}
	b := newBrowser(chromedp.NewPipeConn(process.Replies, process.Commands))
	b.process = process
	b.start()
	b.tasks.Go(chrome.SweepProfiles)
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	if err := b.greet(ctx); err != nil {
		process.Stop(time.Second)
		b.Close()
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		return nil, errors.New(process.Failure())
	}
	return b, nil
}

func (o LaunchOptions) switches() []string {
	args := []string{"--enable-automation"}
	if o.Stealth {
		// The second switch keeps Chrome from warning of the first.
		args = []string{"--disable-blink-features=AutomationControlled", "--test-type"}
	}
	if o.Headless {
		// Without these, a machine with no mouse reports a touch screen and hover styles are off.
		args = append(args, "--headless", "--hide-scrollbars", "--mute-audio",
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
		// Chrome draws parts of its own window in a renderer, which costs a second of processor time even with no window.
		args = append(
			args,
			"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
		)
	}
	return append(args, o.Args...)
}
