package mcp

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"agentweb/bridge"
	"agentweb/internal/address"
	"agentweb/internal/fault"
)

const (
	// clientHeader is how a client with no session names its pages.
	clientHeader    = "Agentweb-Client"
	namePrefix      = "named:"
	maxClientName   = 200
	maxRequestBytes = 8 << 20
	readTimeout     = 30 * time.Second
	shutdownGrace   = 10 * time.Second
)

// ListenHTTP opens the port. Off loopback it needs a token.
func (s *Server) ListenHTTP() (net.Listener, error) {
	host := strings.Trim(s.settings.Host, "[]")
	if !address.IsLoopback(host) && s.settings.Token == "" {
		return nil, fmt.Errorf(
			"on %s other machines could drive the browser. Set AGENTWEB_TOKEN to a long random text, or use --host 127.0.0.1",
			s.settings.Host,
		)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(s.settings.Port)))
	if err != nil {
		return nil, fmt.Errorf("%w. Choose another --port or --host", err)
	}
	return listener, nil
}

// ServeOn serves /mcp, /health and the live views until ctx is canceled, then lets running calls finish.
func (s *Server) ServeOn(ctx context.Context, listener net.Listener) error {
	all := &clients{server: s, idle: time.Duration(s.settings.IdleSeconds) * time.Second, seats: map[string]*seat{}}
	defer all.removeAll()
	s.clientOf = all.clientOf
	streamable := server.NewStreamableHTTPServer(
		s.protocol,
		server.WithSessionIdManager(all),
		server.WithDisableLocalhostProtection(true),
		server.WithMaxRequestBodyBytes(maxRequestBytes),
		server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
			return withCaller(bridge.WithLiveViewBase(ctx, baseOf(r)), r)
		}),
	)
	routes := http.NewServeMux()
	routes.Handle("/mcp", s.guardHost(s.guardToken(all.admit(ctx, streamable))))
	views := s.engine.LiveViews("http://"+listener.Addr().String(), s.settings.Token)
	routes.Handle(bridge.LiveViewPath, s.guardHost(views))
	routes.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]any{"status": "ok", "version": s.version, "clients": all.count()})
	})
	web := &http.Server{Handler: routes, ReadHeaderTimeout: readTimeout, IdleTimeout: 4 * readTimeout}
	web.ConnContext = withConnection
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		return web.Close()
	}
	return nil
}

func (all *clients) clientOf(ctx context.Context, request protocol.CallToolRequest) (visit, error) {
	from, _ := ctx.Value(callerKey{}).(caller)
	switch {
	case !server.IsModernRequest(ctx):
		return all.enter(server.ClientSessionFromContext(ctx).SessionID(), false)
	case needsHandle(ctx):
		return all.enterByHandle(ctx, request)
	case len(from.name) > maxClientName:
		return visit{}, fault.Invalid("The header %s may have up to %d characters.", clientHeader, maxClientName)
	}
	return all.enter(namePrefix+from.name, true)
}

// baseOf is the scheme and host by which a client reached the server, and so by which its person can.
func baseOf(r *http.Request) string {
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// guardHost keeps out web pages, which a browser lets reach any port.
func (s *Server) guardHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		origin, err := url.Parse(r.Header.Get("Origin"))
		// The live view's own page sends its address as the Origin.
		knowsOrigin := err == nil && (s.knowsHost(origin.Hostname()) || origin.Host == r.Host)
		switch {
		// A name can be pointed at this machine by anybody; a number cannot.
		case !s.knowsHost(host) && net.ParseIP(host) == nil:
			refuse(w, http.StatusForbidden, "The Host is not this server's. Add it to --allowed-hosts.")
		case r.Header.Get("Origin") != "" && !knowsOrigin:
			refuse(w, http.StatusForbidden, "The Origin is not allowed. Add its host to --allowed-hosts.")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) guardToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		given := strings.EqualFold(scheme, "Bearer") &&
			subtle.ConstantTimeCompare([]byte(token), []byte(s.settings.Token)) == 1
		if s.settings.Token != "" && !given {
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, http.StatusUnauthorized, "Send the server's token as Authorization: Bearer TOKEN.")
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) knowsHost(host string) bool {
	same := func(known string) bool { return strings.EqualFold(known, host) }
	return address.IsLoopback(host) || same(s.settings.Host) || slices.ContainsFunc(s.settings.AllowedHosts, same)
}

// admit refuses what is too large and a client too many, and ends idle streams when the server is stopping.
func (all *clients) admit(stopping context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout)) // HTTP/1 always supports it
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
		var message struct{ Method string }
		_ = json.Unmarshal(body, &message) // mcp-go reports what is no JSON
		switch {
		case err != nil:
			refuse(w, http.StatusRequestEntityTooLarge, "A request must be at most 8 MB, and arrive within 30 seconds.")
			return
		case message.Method == "initialize" && !all.makeRoom():
			w.Header().Set("Retry-After", "10")
			refuse(w, http.StatusServiceUnavailable, all.errFull().Error())
			return
		case r.Method == http.MethodGet || message.Method == "subscriptions/listen":
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(stopping, cancel)()
			r = r.WithContext(ctx)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

func refuse(w http.ResponseWriter, status int, message string) {
	writeJSON(
		w,
		status,
		map[string]any{"jsonrpc": "2.0", "id": nil, "error": map[string]any{"code": -32000, "message": message}},
	)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the caller may have gone
}
