package driver

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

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
	// UsualProfile says that nobody chose ProfileDir.
	UsualProfile bool
	// Proxy is the login that the proxy asks for, if any.
	Proxy    Login
	Headless bool
	Stealth  bool
	Args     []string
}

// Launch starts a browser and connects to it, over a pipe if it can take one.
func Launch(ctx context.Context, options LaunchOptions) (*Browser, error) {
	executable, err := chrome.Find(options.Executable, options.Brand, options.Fallbacks...)
	if err != nil {
		return nil, err
	}
	profile := chrome.Profile{Dir: options.ProfileDir, Movable: options.UsualProfile}
	process, err := chrome.Start(executable, profile, options.switches())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	transport, err := transportTo(ctx, process)
	if err != nil {
		process.Stop(0)
		return nil, launchFailure(process, err)
	}
	b := newBrowser(transport)
	b.process = process
	b.adopt(options)
	b.start()
	b.tasks.Go(process.SweepProfiles)
	if err := b.greet(ctx); err != nil {
		process.Stop(time.Second)
		b.Close()
		return nil, launchFailure(process, err)
	}
	return b, nil
}

func (b *Browser) adopt(options LaunchOptions) { b.stealth, b.proxy = options.Stealth, options.Proxy }

func transportTo(ctx context.Context, process *chrome.Process) (chromedp.Transport, error) {
	if process.Replies != nil {
		return chromedp.NewPipeConn(process.Replies, process.Commands), nil
	}
	socket, err := process.Socket(ctx)
	if err != nil {
		return nil, err
	}
	return remote.DialContext(ctx, socket)
}

func launchFailure(process *chrome.Process, err error) error {
	if _, old := errors.AsType[TooOldError](err); old || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(process.Failure())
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
