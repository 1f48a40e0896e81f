package driver

import (
	"log/slog"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/cdproto/tracing"
)

type handler func(*cdpSession, []byte)

// handlers lists every event that the driver heeds, by name, so that an unknown one is harmless.
var handlers = map[string]handler{}

func init() {
	on(target.TargetCreated, (*cdpSession).onTargetCreated)
	on(target.TargetInfoChanged, (*cdpSession).onTargetChanged)
	on(target.TargetDestroyed, (*cdpSession).onTargetDestroyed)
	on(target.AttachedToTarget, (*cdpSession).onAttached)
	on(target.DetachedFromTarget, (*cdpSession).onDetached)
	on(browser.DownloadWillBegin, (*cdpSession).onDownloadBegins)
	on(browser.DownloadProgress, (*cdpSession).onDownloadProgress)
	on(fetch.RequestPaused, (*cdpSession).onRequestPaused)
	on(fetch.AuthRequired, (*cdpSession).onAuthRequired)

	onPage(inspector.TargetCrashed, (*cdpSession).onCrashed)
	onPage(page.FrameAttached, (*cdpSession).onFrameAttached)
	onPage(page.FrameDetached, (*cdpSession).onFrameDetached)
	onPage(page.FrameRequestedNavigation, (*cdpSession).onNavigationRequested)
	onPage(page.FrameStartedNavigating, (*cdpSession).onNavigationStarted)
	onPage(page.FrameNavigated, (*cdpSession).onNavigated)
	onPage(page.NavigatedWithinDocument, (*cdpSession).onNavigatedWithin)
	onPage(page.FrameStoppedLoading, (*cdpSession).onStoppedLoading)
	onPage(page.DomContentEventFired, (*cdpSession).onParsed)
	onPage(page.ScreencastFrame, (*cdpSession).onScreencastFrame)
	onPage(page.WindowOpen, (*cdpSession).onWindowOpen)
	onPage(page.JavascriptDialogOpening, (*cdpSession).onDialogOpening)
	onPage(page.JavascriptDialogClosed, (*cdpSession).onDialogClosed)
	onPage(page.FileChooserOpened, (*cdpSession).onFileChooser)
	onPage(input.DragIntercepted, (*cdpSession).onDragIntercepted)
	onPage(runtime.ExecutionContextCreated, (*cdpSession).onContextCreated)
	onPage(runtime.BindingCalled, (*cdpSession).onBindingCalled)
	onPage(runtime.ConsoleAPICalled, (*cdpSession).onConsole)
	onPage(runtime.ExceptionThrown, (*cdpSession).onException)
	onPage(network.RequestWillBeSent, (*cdpSession).onRequest)
	onPage(network.ResponseReceived, (*cdpSession).onResponse)
	onPage(network.RequestWillBeSentExtraInfo, (*cdpSession).onRawRequest)
	onPage(network.ResponseReceivedExtraInfo, (*cdpSession).onRawResponse)
	onPage(network.LoadingFinished, (*cdpSession).onFinished)
	onPage(network.LoadingFailed, (*cdpSession).onFailed)
	onPage(network.WebSocketCreated, (*cdpSession).onSocketCreated)
	onPage(network.WebSocketHandshakeResponseReceived, (*cdpSession).onSocketAnswered)
	onPage(network.WebSocketFrameSent, (*cdpSession).onSocketSent)
	onPage(network.WebSocketFrameReceived, (*cdpSession).onSocketReceived)
	onPage(network.WebSocketFrameError, (*cdpSession).onSocketError)
	onPage(network.WebSocketClosed, (*cdpSession).onSocketClosed)
	onPage(network.EventSourceMessageReceived, (*cdpSession).onServerEvent)
	onPage(debugger.ScriptParsed, (*cdpSession).onScriptParsed)
	onPage(debugger.Paused, (*cdpSession).onPaused)
	onPage(debugger.Resumed, (*cdpSession).onResumed)
	onPage(css.StyleSheetAdded, (*cdpSession).onStyleSheetAdded)
	onPage(tracing.TracingComplete, (*cdpSession).onTraceEnded)
}

func on[E any](event cdp.Event[E], handle func(*cdpSession, *E)) {
	handlers[event.Method] = func(s *cdpSession, params []byte) {
		var decoded E
		if len(params) > 0 {
			if err := decode(params, &decoded); err != nil {
				slog.Warn("unreadable browser event", "event", event.Method)
				return
			}
		}
		s.browser.update(func() { handle(s, &decoded) })
	}
}

func onPage[E any](event cdp.Event[E], handle func(*cdpSession, *E)) {
	on(event, func(s *cdpSession, decoded *E) {
		if s.page != nil {
			handle(s, decoded)
		}
	})
}

func (b *Browser) dispatch(message *cdproto.Message) {
	handle, heeded := handlers[string(message.Method)]
	if !heeded {
		return
	}
	if s := locked(b, func() *cdpSession { return b.sessions[message.SessionID] }); s != nil {
		handle(s, message.Params)
	}
}
