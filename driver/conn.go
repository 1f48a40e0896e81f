// Package driver finds, launches and attaches to Chrome, and speaks CDP to it.
// It is the only importer of CDP packages, and knows nothing of element ids or XML.
package driver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"agentweb/internal/panics"
)

// Why a call ended without its answer.
var (
	ErrBrowserGone = errors.New("the browser has closed")
	ErrPageClosed  = errors.New("the page has closed")
	ErrCrashed     = errors.New("the page has crashed")
	ErrDialog      = errors.New("a dialog is open")
	ErrNoAnswer    = errors.New("no answer in time")
	// ErrDocumentGone also covers a document that is about to be replaced.
	ErrDocumentGone = errors.New("the document was replaced")
)

const (
	// callTimeout applies to a call whose context has no deadline of its own.
	callTimeout = 10 * time.Second
	maxUnsent   = 16384
)

// conn multiplexes flat sessions over one transport. Events and replies are handled in the
// order they arrive, on one goroutine, so a caller that has its reply has seen all earlier
// events. Handlers may send but never wait.
type conn struct {
	transport chromedp.Transport
	outbox    chan *cdproto.Message
	closed    chan struct{}
	closeOnce sync.Once

	mu      sync.Mutex
	lastID  int64
	waiting map[int64]waiter
}

type waiter struct {
	session target.SessionID
	deliver func(*cdproto.Message)
}

func newConn(transport chromedp.Transport) *conn {
	return &conn{
		transport: transport,
		outbox:    make(chan *cdproto.Message, maxUnsent),
		closed:    make(chan struct{}),
		waiting:   map[int64]waiter{},
	}
}

// run reads until the transport ends.
func (c *conn) run(onEvent func(*cdproto.Message)) {
	var writer sync.WaitGroup
	writer.Go(c.write)
	defer writer.Wait()
	defer c.close()
	for {
		message := new(cdproto.Message)
		if err := c.transport.Read(context.Background(), message); err != nil {
			slog.Debug("browser connection ended", "cause", err)
			return
		}
		// A handler that fails loses its one message, and Catch has logged that.
		_ = panics.Catch("the handler of "+string(message.Method), func() { c.handle(message, onEvent) })
	}
}

func (c *conn) handle(message *cdproto.Message, onEvent func(*cdproto.Message)) {
	if message.ID == 0 {
		onEvent(message)
	} else if w, ok := c.forget(message.ID); ok {
		w.deliver(message)
	}
}

func (c *conn) write() {
	for {
		select {
		case message := <-c.outbox:
			if err := c.transport.Write(context.Background(), message); err != nil {
				c.close()
			}
		case <-c.closed:
			return
		}
	}
}

func (c *conn) close() {
	c.closeOnce.Do(func() {
		close(c.closed)
		_ = c.transport.Close() // the other end may be gone already
	})
}

func (c *conn) enqueue(
	session target.SessionID,
	method string,
	params any,
	deliver func(*cdproto.Message),
) (int64, error) {
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", method, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	select {
	case c.outbox <- &cdproto.Message{ID: c.lastID, SessionID: session, Method: cdproto.MethodType(method), Params: encoded}:
	default:
		return 0, ErrNoAnswer
	}
	if deliver != nil {
		c.waiting[c.lastID] = waiter{session, deliver}
	}
	return c.lastID, nil
}

func (c *conn) forget(id int64) (waiter, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w, ok := c.waiting[id]
	delete(c.waiting, id)
	return w, ok
}

// abandon drops the calls of a session that will never answer.
func (c *conn) abandon(session target.SessionID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, w := range c.waiting {
		if w.session == session {
			delete(c.waiting, id)
		}
	}
}

// cdpSession is one attached target, or the browser itself when id is empty.
type cdpSession struct {
	browser  *Browser
	id       target.SessionID
	page     *Page
	kind     string
	detached chan struct{}

	intercepting                      interception
	dutiesScript                      page.ScriptIdentifier
	lastChallenge, lastProxyChallenge fetch.RequestID
	// agent is the user agent that it was last given.
	agent string

	known      scriptList
	scriptTrap debugger.SetInstrumentationBreakpointInstrumentation
	sheets     map[cdp.StyleSheetID]*css.StyleSheetHeader
}

// pendingCall is a command that was sent and may be waited for. Sending several before waiting pipelines them.
type pendingCall[R any] struct {
	session *cdpSession
	method  string
	id      int64
	answer  chan *cdproto.Message
	err     error
}

func send[P, R any](s *cdpSession, command cdp.Command[P, R], params P) pendingCall[R] {
	answer := make(chan *cdproto.Message, 1)
	id, err := s.browser.conn.enqueue(s.id, command.Method, params, func(m *cdproto.Message) { answer <- m })
	return pendingCall[R]{s, command.Method, id, answer, err}
}

// post sends a command whose outcome changes nothing for the sender.
func post[P, R any](s *cdpSession, command cdp.Command[P, R], params P) {
	if _, err := s.browser.conn.enqueue(s.id, command.Method, params, nil); err != nil {
		slog.Debug("command not sent", "method", command.Method, "cause", err)
	}
}

// then sends a command and applies its result in order with the events, under the browser's lock.
func then[P, R any](s *cdpSession, command cdp.Command[P, R], params P, apply func(R)) {
	_, err := s.browser.conn.enqueue(s.id, command.Method, params, func(m *cdproto.Message) {
		if result, err := decodeReply[R](command.Method, m); err == nil {
			s.browser.update(func() { apply(result) })
		}
	})
	if err != nil {
		slog.Debug("command not sent", "method", command.Method, "cause", err)
	}
}

// callRenderer sends a command that the page's renderer must answer.
func callRenderer[P, R any](ctx context.Context, s *cdpSession, command cdp.Command[P, R], params P) (R, error) {
	return send(s, command, params).wait(ctx, nil)
}

// callBrowser sends a command that is answered though the page is halted: by the browser itself, or by a paused page.
func callBrowser[P, R any](ctx context.Context, s *cdpSession, command cdp.Command[P, R], params P) (R, error) {
	return send(s, command, params).race(ctx, nil, nil)
}

// wait ends early when the page is halted by a dialog or a crash, or when gone closes.
func (r pendingCall[R]) wait(ctx context.Context, gone <-chan struct{}) (R, error) {
	var halted <-chan struct{}
	if page := r.session.page; page != nil {
		halted = page.haltSignal()
	}
	return r.race(ctx, halted, gone)
}

func (r pendingCall[R]) race(ctx context.Context, halted, gone <-chan struct{}) (result R, err error) {
	if r.err != nil {
		return result, r.err
	}
	ctx, cancel := withDefaultDeadline(ctx)
	defer cancel()
	s := r.session
	select {
	case message := <-r.answer:
		return decodeReply[R](r.method, message)
	case <-ctx.Done():
		err = contextError(ctx)
	case <-s.browser.conn.closed:
		err = ErrBrowserGone
	case <-halted:
		err = s.page.haltCause()
	case <-gone:
		err = ErrDocumentGone
	case <-s.detached:
		if err = ErrDocumentGone; s.kind == "page" {
			err = ErrPageClosed
		}
	}
	s.browser.conn.forget(r.id)
	select {
	case message := <-r.answer:
		return decodeReply[R](r.method, message)
	default:
		return result, err
	}
}

func withDefaultDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, has := ctx.Deadline(); has {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, callTimeout)
}

func contextError(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return ErrNoAnswer
	}
	return ctx.Err()
}

func decodeReply[R any](method string, message *cdproto.Message) (result R, err error) {
	if message.Error != nil {
		return result, protocolError(method, message.Error.Message)
	}
	if err := decode(message.Result, &result); err != nil {
		return result, fmt.Errorf("%s: %w", method, err)
	}
	return result, nil
}

// decode tolerates the lone surrogates that page text may hold.
func decode(raw []byte, into any) error {
	return jsonv2.Unmarshal(raw, into, chromedp.DefaultUnmarshalOptions)
}
