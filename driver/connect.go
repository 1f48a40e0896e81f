package driver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"agentweb/driver/internal/chrome"
)

const (
	connectTimeout = 30 * time.Second
	// consentTimeout is how long a person has to answer Chrome's question about a new connection.
	consentTimeout = 2 * time.Minute
	maxJSONReply   = 1 << 20
)

// ErrNotDebuggable means that the everyday browser is not running with remote debugging switched on.
var ErrNotDebuggable = chrome.ErrNotDebuggable

// Connect attaches to a running browser by its http or ws address. Others may be using it, so it is treated as theirs.
func Connect(ctx context.Context, address string, headers http.Header) (*Browser, error) {
	return connect(ctx, address, headers, true)
}

func connect(ctx context.Context, address string, headers http.Header, shared bool) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return dial(ctx, address, headers, shared)
}

// ConnectToUser attaches to the everyday browser, whose profile is in dir or in its usual place.
// Chrome asks the person about each connection, so exactly one is made.
func ConnectToUser(ctx context.Context, brand, dir string) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, consentTimeout)
	defer cancel()
	for _, socket := range chrome.DebugSockets(brand, dir) {
		b, err := dial(ctx, socket, nil, true)
		// The file outlives a browser that has closed.
		if !isRefusedConnection(err) {
			if err != nil {
				err = fmt.Errorf("%w. Choose Allow when Chrome asks about remote debugging", err)
			}
			return b, err
		}
	}
	return nil, ErrNotDebuggable
}

func isRefusedConnection(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial"
}

func dial(ctx context.Context, address string, headers http.Header, shared bool) (*Browser, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	given, err := url.Parse(address)
	if err != nil || given.Host == "" {
		return nil, errors.New("the browser's address is no URL. Give one such as http://localhost:9222")
	}
	headers = withLogin(headers, given.User)
	given.User = nil
	transport, err := openSocket(ctx, *given, headers)
	if err != nil {
		// Chrome refuses a Host that is a name. A proxy in front of it needs the name, which is why that comes first.
		for _, numeric := range byNumber(ctx, *given) {
			if other, failed := openSocket(ctx, numeric, headers); failed == nil {
				transport, err = other, nil
				break
			}
		}
	}
	if err != nil {
		return nil, err
	}
	b := newBrowser(transport)
	b.shared = shared
	b.start()
	if err := b.greet(ctx); err != nil {
		b.Close()
		if _, old := errors.AsType[TooOldError](err); old {
			return nil, err
		}
		return nil, fmt.Errorf("the browser at %s does not answer: %w", given.Host, err)
	}
	return b, nil
}

// withLogin turns a URL's credentials into a header, which a WebSocket does not get by itself.
func withLogin(headers http.Header, login *url.Userinfo) http.Header {
	request := http.Request{Header: http.Header{}}
	if login != nil {
		password, _ := login.Password()
		request.SetBasicAuth(login.Username(), password)
	}
	maps.Copy(request.Header, headers)
	return request.Header
}

// byNumber returns an unencrypted address with each IP address of its host in place of the name.
func byNumber(ctx context.Context, named url.URL) (all []url.URL) {
	host := named.Hostname()
	if host == "localhost" || net.ParseIP(host) != nil || (named.Scheme != "http" && named.Scheme != "ws") {
		return nil
	}
	numbers, _ := net.DefaultResolver.LookupHost(ctx, host) // the first failure has told of this
	for _, number := range numbers {
		numeric := named
		numeric.Host = net.JoinHostPort(number, cmp.Or(named.Port(), "80"))
		all = append(all, numeric)
	}
	return all
}

func openSocket(ctx context.Context, given url.URL, headers http.Header) (chromedp.Transport, error) {
	socket, err := socketAddress(ctx, &given, headers)
	if err != nil {
		return nil, err
	}
	transport, err := remote.DialContext(ctx, socket.String(), remote.WithConnHTTPHeader(headers))
	if err != nil {
		return nil, fmt.Errorf("the browser at %s took no connection: %w", socket.Host, withoutAddress(err))
	}
	return transport, nil
}

// socketAddress asks an http address for its WebSocket.
func socketAddress(ctx context.Context, given *url.URL, headers http.Header) (*url.URL, error) {
	if given.Scheme == "ws" || given.Scheme == "wss" {
		return given, nil
	}
	given.Path = strings.TrimSuffix(strings.TrimSuffix(given.Path, "/"), "/json/version")
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if err := exchangeJSON(ctx, http.MethodGet, given.JoinPath("json", "version"), headers, nil, &version); err != nil {
		return nil, fmt.Errorf(
			"no browser answers at %s: %w. Start it with --remote-debugging-port, or correct the address",
			given.Host,
			err,
		)
	}
	socket, err := url.Parse(version.Socket)
	if err != nil || socket.Host == "" {
		return nil, fmt.Errorf("%s named no WebSocket. Give its ws:// address", given.Host)
	}
	// Behind a proxy or in a container, Chrome names a host that only it can reach.
	socket.Scheme, socket.Host = strings.Replace(given.Scheme, "http", "ws", 1), given.Host
	if socket.RawQuery == "" {
		socket.RawQuery = given.RawQuery
	}
	return socket, nil
}

// exchangeJSON decodes the answer even when its status is an error, since that holds the cause.
func exchangeJSON(ctx context.Context, method string, address *url.URL, headers http.Header, body, into any) error {
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), &sent)
	if err != nil {
		return withoutAddress(err)
	}
	maps.Copy(request.Header, headers)
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return withoutAddress(err)
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxJSONReply)).Decode(into)
	if response.StatusCode != http.StatusOK {
		return errors.New("HTTP " + response.Status)
	}
	return err
}

// withoutAddress drops the URL from an error, since a hosted browser's holds its key.
func withoutAddress(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}
