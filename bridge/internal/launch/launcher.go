// Package launch owns the browser: it starts or attaches to one when it is first needed, and ends it.
package launch

import (
	"cmp"
	"context"
	"errors"
	"time"

	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/settings"
)

// frozenAfter is how long a browser that has already failed a call has to answer a ping.
const frozenAfter = 3 * time.Second

var defaultScreen = driver.Screen{Width: 1280, Height: 720, Scale: 1}

// Launcher holds at most one browser at a time.
type Launcher struct {
	settings settings.Settings
	lifetime context.Context
	end      context.CancelFunc
	// starting is the turn to start or stop the browser, and to use what follows. A caller can give up waiting for it.
	starting chan struct{}

	browser Browser
	// defaultContext is opened once for each browser, since its pages belong to it.
	defaultContext *driver.Context
	// mode overrides the settings once an agent has asked for one.
	mode string
}

// New returns a launcher that has started nothing.
func New(s settings.Settings) *Launcher {
	l := &Launcher{settings: s, starting: make(chan struct{}, 1)}
	l.lifetime, l.end = context.WithCancel(context.Background())
	return l
}

// Close ends a browser that was launched, or is being launched, and leaves any other running.
func (l *Launcher) Close() {
	l.end()
	l.starting <- struct{}{}
	defer func() { <-l.starting }()
	l.stop()
}

// Restart ends the browser. The next one is in this mode, if one is given.
func (l *Launcher) Restart(ctx context.Context, mode string) error {
	return l.alone(ctx, func(context.Context) error {
		l.mode = cmp.Or(mode, l.mode)
		l.stop()
		return nil
	})
}

// Open returns a context in the running browser, which it starts if there is none.
func (l *Launcher) Open(ctx context.Context, options driver.ContextOptions) (*driver.Context, Browser, error) {
	var browser Browser
	var opened *driver.Context
	err := l.alone(ctx, func(ctx context.Context) (err error) {
		browser, err = l.running(ctx)
		if err == nil && !options.Isolated {
			opened, err = l.openDefault(browser, options)
		}
		return err
	})
	if err == nil && options.Isolated {
		opened, err = l.openIn(browser, options)
	}
	return opened, browser, err
}

func (l *Launcher) alone(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.lifetime, cancel)()
	select {
	case l.starting <- struct{}{}:
		defer func() { <-l.starting }()
	case <-ctx.Done():
	}
	if l.lifetime.Err() != nil {
		return fault.New(fault.NoBrowser, "The server is shutting down.")
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return work(ctx)
}

func (l *Launcher) running(ctx context.Context) (Browser, error) {
	if l.browser.Browser != nil && !l.browser.Gone() {
		return l.browser, nil
	}
	l.stop()
	s := l.settings
	s.BrowserMode = cmp.Or(l.mode, s.BrowserMode)
	browser, err := obtain(ctx, s)
	if err != nil {
		return Browser{}, cmp.Or(ctx.Err(), error(fault.New(fault.NoBrowser, "%s", fault.Sentence(err))))
	}
	l.browser = browser
	return browser, nil
}

func (l *Launcher) stop() {
	if l.browser.Browser != nil {
		l.browser.Close()
	}
	l.browser, l.defaultContext = Browser{}, nil
}

func (l *Launcher) openDefault(browser Browser, options driver.ContextOptions) (*driver.Context, error) {
	if l.defaultContext != nil {
		return l.defaultContext, nil
	}
	opened, err := l.openIn(browser, options)
	if err == nil && browser.ProcessID() != 0 {
		_, err = opened.FirstPage(l.lifetime)
	}
	if err != nil {
		// Its pages would belong to a context that nobody has.
		l.stop()
		return nil, err
	}
	l.defaultContext = opened
	return opened, nil
}

// openIn does not heed the caller's context, since half a set-up could be neither used nor undone.
func (l *Launcher) openIn(browser Browser, options driver.ContextOptions) (*driver.Context, error) {
	if browser.Headless && options.Emulation.Screen.Width == 0 {
		options.Emulation.Screen = defaultScreen
	}
	// Another's downloads stay where they go, and a remote browser cannot reach this machine's folders.
	if browser.ProcessID() == 0 {
		options.DownloadDir = ""
	}
	return browser.Open(l.lifetime, options)
}

// DropIfFrozen ends the browser, or leaves one that was attached to, if its own process does not answer.
func (l *Launcher) DropIfFrozen(ctx context.Context) (dropped bool) {
	_ = l.alone(ctx, func(ctx context.Context) error { // a caller that gave up has dropped nothing
		if l.browser.Browser == nil {
			return nil
		}
		bounded, cancel := context.WithTimeout(ctx, frozenAfter)
		defer cancel()
		dropped = errors.Is(l.browser.Ping(bounded), driver.ErrNoAnswer) && ctx.Err() == nil
		if dropped {
			l.stop()
		}
		return nil
	})
	return dropped
}
