package live

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"agentweb/internal/address"
)

// Prefix starts the path of every view.
const Prefix = "/live/"

const requestTimeout = 30 * time.Second

// Server serves the views of all sessions of one engine. It listens once the first has been asked for.
type Server struct {
	port    int
	serving sync.WaitGroup

	mu    sync.Mutex
	views map[*View]string
	// base is the scheme and host of the addresses. web is nil if another server's listener is used.
	base   string
	web    *http.Server
	token  string
	closed bool
}

// NewServer takes the loopback port to listen on, or 0 for a free one.
func NewServer(port int) *Server { return &Server{port: port, views: map[*View]string{}} }

type baseKey struct{}

// WithBase returns a context in which addresses start with the scheme and host by which the caller came.
func WithBase(ctx context.Context, base string) context.Context {
	return context.WithValue(ctx, baseKey{}, base)
}

// Mount returns the handler for Prefix on another server, which checks the Host. A viewer must give the token, if any.
func (s *Server) Mount(base, token string) http.Handler {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.base, s.token = base, token
	return http.HandlerFunc(s.route)
}

// Close stops listening.
func (s *Server) Close() {
	s.mu.Lock()
	web := s.web
	s.closed = true
	s.mu.Unlock()
	if web != nil {
		_ = web.Close() // there is nothing more to do with it
	}
	s.serving.Wait()
}

// Serves reports whether an address is on the views' port. The agent's own pages are kept from there.
func (s *Server) Serves(webAddress string) bool {
	s.mu.Lock()
	base := s.base
	s.mu.Unlock()
	own, _ := url.Parse(base) // it was made from a listener's address
	other, err := url.Parse(address.Origin(webAddress))
	if base == "" || err != nil || other.Port() != own.Port() {
		return false
	}
	host := other.Hostname()
	return host == own.Hostname() || address.IsLoopback(host) || net.ParseIP(host).IsUnspecified()
}

func (s *Server) add(ctx context.Context, v *View) (key, base string, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || v.lifetime.Err() != nil {
		return "", "", errors.New("the session has ended")
	}
	if s.base == "" {
		if err := s.listen(); err != nil {
			return "", "", err
		}
	}
	if s.views[v] == "" {
		s.views[v] = strings.ToLower(rand.Text())
	}
	if given, ok := ctx.Value(baseKey{}).(string); ok {
		return s.views[v], given, nil
	}
	return s.views[v], s.base, nil
}

func (s *Server) remove(v *View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.views, v)
}

// listen is called with the lock held.
func (s *Server) listen() error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(s.port)))
	if err != nil {
		return err
	}
	web := &http.Server{
		Handler: http.HandlerFunc(s.routeOnLoopback), ReadHeaderTimeout: requestTimeout, IdleTimeout: requestTimeout,
	}
	s.base, s.web = "http://"+listener.Addr().String(), web
	s.serving.Go(func() { _ = web.Serve(listener) }) // it ends with Close
	return nil
}

// routeOnLoopback refuses any other name, since anybody can point one at this machine.
func (s *Server) routeOnLoopback(w http.ResponseWriter, r *http.Request) {
	if !address.IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		http.Error(w, "The live view answers only to localhost and 127.0.0.1.", http.StatusForbidden)
		return
	}
	s.route(w, r)
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	setHeaders(w)
	key, file, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	view, token := s.find(key)
	switch {
	case !isSameOrigin(r):
		http.Error(w, "The live view takes no request from another page.", http.StatusForbidden)
	case view == nil:
		http.Error(w, "There is no live view here. Its session may have ended: ask the agent for a new address.",
			http.StatusNotFound)
	case !hasSlash:
		http.Redirect(w, r, Prefix+key+"/", http.StatusFound)
	case !admits(w, r, key, token):
	case file == "socket":
		view.serveSocket(w, r)
	default:
		servePage(w, file)
	}
}

func (s *Server) find(key string) (found *View, token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for view, own := range s.views {
		if equalSecrets(key, own) {
			found = view
		}
	}
	return found, s.token
}

func equalSecrets(given, known string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(known)) == 1
}

func isSameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}
