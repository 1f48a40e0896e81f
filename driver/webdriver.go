package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"agentweb/driver/internal/chrome"
)

const (
	// A grid queues a request until a node is free.
	gridTimeout = 5 * time.Minute
	// A grid takes back a browser that has had no WebDriver command for five minutes.
	keepAliveEvery = time.Minute
)

// https://www.w3.org/TR/webdriver2/#new-session
type newSessionReply struct {
	Value struct {
		SessionID    string `json:"sessionId"`
		Message      string `json:"message"`
		Capabilities struct {
			GridSocket string                           `json:"se:cdp"`
			Chrome     struct{ DebuggerAddress string } `json:"goog:chromeOptions"`
			Edge       struct{ DebuggerAddress string } `json:"ms:edgeOptions"`
		} `json:"capabilities"`
	} `json:"value"`
}

// Borrow takes a browser from Selenium Grid or ChromeDriver. Closing it gives it back.
func Borrow(ctx context.Context, address string, headers http.Header, options LaunchOptions) (*Browser, error) {
	server, err := url.Parse(address)
	if err != nil || server.Host == "" {
		return nil, errors.New("webdriver-url is no URL. Give one such as http://localhost:4444")
	}
	ctx, cancel := context.WithTimeout(ctx, gridTimeout)
	defer cancel()
	var reply newSessionReply
	sessions := server.JoinPath("session")
	if err := exchangeJSON(ctx, http.MethodPost, sessions, headers, options.capabilities(), &reply); err != nil {
		cause, _, _ := strings.Cut(cmp.Or(reply.Value.Message, err.Error()), "\n")
		return nil, fmt.Errorf(
			"the WebDriver server at %s gave no browser: %s. Check the address and the server's log",
			server.Host,
			cause,
		)
	}
	lease := server.JoinPath("session", reply.Value.SessionID)
	command := func(method string, address *url.URL) {
		ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
		defer cancel()
		if err := exchangeJSON(ctx, method, address, headers, nil, new(any)); err != nil {
			slog.Warn("the WebDriver server refused a command", "method", method, "cause", err)
		}
	}
	got := reply.Value.Capabilities
	var b *Browser
	if strings.Contains(got.GridSocket, "/session/") {
		b, err = connect(ctx, throughGrid(*server, got.GridSocket), headers, false)
	}
	if b == nil {
		b, err = connect(ctx, cmp.Or(got.GridSocket, got.Chrome.DebuggerAddress, got.Edge.DebuggerAddress), headers, false)
	}
	if err != nil {
		command(http.MethodDelete, lease)
		return nil, err
	}
	b.adopt(options)
	b.onClose = func() { command(http.MethodDelete, lease) }
	b.tasks.Go(func() {
		for {
			select {
			case <-b.conn.closed:
				return
			case <-time.After(keepAliveEvery):
				command(http.MethodGet, lease.JoinPath("timeouts"))
			}
		}
	})
	return b, nil
}

// throughGrid returns a session's socket at the grid's own address and with its credentials.
// The grid names the host by which it knows itself, which may be one inside a container.
func throughGrid(grid url.URL, named string) string {
	socket, err := url.Parse(named)
	if err != nil {
		return named
	}
	socket.Scheme, socket.Host, socket.User = strings.Replace(grid.Scheme, "http", "ws", 1), grid.Host, grid.User
	prefix := strings.TrimSuffix(strings.TrimSuffix(grid.Path, "/"), "/wd/hub")
	if !strings.HasPrefix(socket.Path, prefix) {
		socket.Path = prefix + socket.Path
	}
	return socket.String()
}

func (o LaunchOptions) capabilities() map[string]any {
	name, key := "chrome", "goog:chromeOptions"
	if o.Brand == "msedge" {
		name, key = "MicrosoftEdge", "ms:edgeOptions"
	}
	own := map[string]any{
		"args":            append(chrome.WorkingArgs(), o.switches()...),
		"excludeSwitches": []string{"enable-automation"},
	}
	return map[string]any{
		"capabilities": map[string]any{
			"alwaysMatch": map[string]any{"browserName": name, "unhandledPromptBehavior": "ignore", key: own},
		},
	}
}
