package driver

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"agentweb/driver/internal/chrome"
)

// Browser is one connection to Chrome.
type Browser struct {
	// worldName is this connection's own, since all that use one name in a page share one world.
	worldName string
	conn      *conn
	root      *cdpSession
	process   *chrome.Process
	// shared is set for a browser that a person is using, whose tabs are attached only on demand.
	shared  bool
	onClose func()
	tasks   sync.WaitGroup
	version browser.GetVersionResult
	stealth bool
	proxy   Login

	// mu guards what follows, and all state of contexts, pages and frames.
	mu        sync.Mutex
	changed   chan struct{}
	sessions  map[target.SessionID]*cdpSession
	pages     map[target.ID]*Page
	contexts  map[cdp.BrowserContextID]*Context
	downloads map[string]*Download
	// own is the default context, whose id Chrome does not tell.
	own *Context
	// allows is the guard on addresses, which holds for the whole connection.
	allows func(url string) bool
}

func newBrowser(transport chromedp.Transport) *Browser {
	b := &Browser{
		worldName: "agentweb-" + rand.Text()[:8],
		conn:      newConn(transport),
		changed:   make(chan struct{}),
		sessions:  map[target.SessionID]*cdpSession{},
		pages:     map[target.ID]*Page{},
		contexts:  map[cdp.BrowserContextID]*Context{},
		downloads: map[string]*Download{},
	}
	b.root = &cdpSession{browser: b, kind: "browser"}
	b.sessions[""] = b.root
	return b
}

func (b *Browser) start() {
	b.tasks.Go(func() {
		b.conn.run(b.dispatch)
		if b.process != nil {
			b.process.Stop(b.exitGrace())
		}
	})
}

func (b *Browser) exitGrace() time.Duration {
	if b.process.KeepsProfile() {
		return exitGrace
	}
	return 0
}

func (b *Browser) greet(ctx context.Context) (err error) {
	b.version, err = callBrowser(ctx, b.root, browser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	return checkVersion(b.version.Product)
}

// Ping returns once the browser's own process answers, whatever its pages are doing.
func (b *Browser) Ping(ctx context.Context) error {
	_, err := callBrowser(ctx, b.root, browser.GetVersion, cdp.Empty{})
	return err
}

// Product names the browser and its version.
func (b *Browser) Product() string { return b.version.Product }

// ProcessID is that of a launched browser, and 0 for one that was attached to.
func (b *Browser) ProcessID() int {
	if b.process == nil {
		return 0
	}
	return b.process.ID()
}

// Gone reports whether the connection has ended.
func (b *Browser) Gone() bool { return isClosed(b.conn.closed) }

// Close ends a launched browser, and only disconnects from any other.
func (b *Browser) Close() {
	if b.refuseHolds(func(*Page) bool { return true }) {
		// The answer comes once Chrome has had the refusals.
		_ = b.Ping(context.Background())
	}
	if b.process != nil && b.process.KeepsProfile() {
		ctx, cancel := context.WithTimeout(context.Background(), exitGrace)
		defer cancel()
		// A clean exit writes the cookies to disk. The reply may never come.
		_, _ = callBrowser(ctx, b.root, browser.Close, cdp.Empty{})
	}
	b.conn.close()
	b.tasks.Wait()
	if b.onClose != nil {
		b.onClose()
	}
}

// update changes state and wakes those who wait on it.
func (b *Browser) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	close(b.changed)
	b.changed = make(chan struct{})
}

// until waits for a condition on state, which it tests under the lock.
func (b *Browser) until(ctx context.Context, met func() bool) error {
	ctx, cancel := withDefaultDeadline(ctx)
	defer cancel()
	for {
		b.mu.Lock()
		done, changed := met(), b.changed
		b.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return contextError(ctx)
		case <-b.conn.closed:
			return ErrBrowserGone
		}
	}
}

func locked[T any](b *Browser, read func() T) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return read()
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// appendBounded drops the oldest entry of a full list, and reports whether it did.
func appendBounded[T any](list *[]T, entry T, limit int) bool {
	full := len(*list) >= limit
	if full {
		var zero T
		(*list)[0] = zero
		*list = (*list)[1:]
	}
	*list = append(*list, entry)
	return full
}
