package driver

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// SocketRule allows or blocks the WebSockets whose addresses match a pattern in the syntax of URLPattern.
type SocketRule struct {
	Pattern string
	Block   bool
}

// linkParams is for a command that Chrome still serves and cdproto no longer lists.
type linkParams struct {
	Offline  bool    `json:"offline"`
	Latency  int     `json:"latency"`
	Download float64 `json:"downloadThroughput"`
	Upload   float64 `json:"uploadThroughput"`
}

var (
	emulateLink = cdp.Command[linkParams, cdp.Empty]{Method: "Network.emulateNetworkConditions"}
	// pretendLink changes only what navigator says.
	pretendLink = cdp.Command[linkParams, cdp.Empty]{Method: "Network.overrideNetworkState"}
)

func (l Link) params() linkParams {
	rate := -1.0
	if l.KBitsPS > 0 {
		rate = float64(l.KBitsPS) * 1000 / 8
	}
	return linkParams{l.Offline, l.LatencyMs, rate, rate}
}

func (s *cdpSession) setLink(link Link, batch *inputBatch) {
	if len(s.page.context.options.Sockets) == 0 {
		set(s, batch, emulateLink, link.params())
		return
	}
	// The plain command would replace the rules for sockets.
	s.guardSockets()
	set(s, batch, pretendLink, link.params())
}

// guardSockets takes blocked addresses offline, which is the one way in which Chrome stops a WebSocket's handshake.
func (s *cdpSession) guardSockets() {
	options := s.page.context.options
	if len(options.Sockets) == 0 {
		return
	}
	link := options.Emulation.Link.params()
	var all network.EmulateNetworkConditionsByRuleParams
	// The last rule has no pattern, and is for all other requests.
	for _, rule := range append(slices.Clone(options.Sockets), SocketRule{}) {
		all.MatchedNetworkConditions = append(all.MatchedNetworkConditions, &network.Conditions{
			URLPattern: rule.Pattern, Offline: rule.Block || link.Offline,
			Latency: float64(link.Latency), DownloadThroughput: link.Download, UploadThroughput: link.Upload,
		})
	}
	warnIfRejected := func(answer *cdproto.Message) {
		if answer.Error != nil && s.kind == "page" {
			slog.Warn("this browser cannot keep WebSockets to the allowed origins", "cause", answer.Error.Message)
		}
	}
	// It fails only with the connection.
	_, _ = s.browser.conn.enqueue(s.id, network.EmulateNetworkConditionsByRule.Method, all, warnIfRejected)
}

// redirectSockets sends a blocked socket to a port that Chrome refuses, so that it fails as any other does.
const redirectSockets = `given => {
  const rules = given.map(rule => ({pattern: new URLPattern(rule.Pattern), block: rule.Block}));
  const judged = address => {
    const url = new URL(address, location.href).href.replace(/^http/, "ws");
    return rules.find(rule => rule.pattern.test(url))?.block ? "wss://localhost:1/" : url;
  };
  for (const name of ["WebSocket", "WebSocketStream"].filter(name => self[name])) {
    const construct = (original, [address, ...rest], target) => Reflect.construct(original, [judged(address), ...rest], target);
    self[name] = self[name].prototype.constructor = new Proxy(self[name], {construct});
  }
}`

// guardSharedWorker sets up a worker that belongs to no one page, and lets it start. Chrome applies no rules
// to its sockets, so a script does.
func (s *cdpSession) guardSharedWorker(id cdp.BrowserContextID) {
	if c := s.browser.contextWith(id); c != nil {
		script := fmt.Sprintf("(%s)(%s)", redirectSockets, jsonArgument(c.options.Sockets).Value)
		post(s, runtime.Evaluate, runtime.EvaluateParams{Expression: script})
	}
	post(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}
