// Package harness runs agentweb against pages on loopback, for tests. No product code imports it.
package harness

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Patience bounds every wait for a condition. It is reached only when a test fails.
const Patience = 30 * time.Second

// The script that each page of Site.Page starts with.
const prelude = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
const note = m => void fetch('/log?m=' + encodeURIComponent(m), {keepalive: true}).then(r => r.text());
const $ = s => document.querySelector(s);
</script>`

// Site is a web server whose pages report what happened to them through /log?m=TEXT or /log?TEXT.
type Site struct {
	*http.ServeMux
	URL string

	t       testing.TB
	mu      sync.Mutex
	log     []string
	pages   int
	apps    sync.Map
	changed chan struct{}
}

// Root returns the project's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// NewSite serves the hard pages, and the routes that they need.
func NewSite(t testing.TB) *Site {
	s := &Site{ServeMux: http.NewServeMux(), t: t, changed: make(chan struct{})}
	ended := make(chan struct{})
	hold := func(r *http.Request, release <-chan time.Time) {
		select {
		case <-r.Context().Done():
		case <-ended:
		case <-release:
		}
	}
	hardPages := filepath.Join(Root(), "test", "testdata", "hard-pages")
	s.Handle("/", withSocket(http.FileServer(http.Dir(hardPages)), ended))
	s.Handle("/cases/", http.FileServer(http.Dir(filepath.Dir(hardPages))))
	s.servePushes(ended)
	s.HandleFunc("/log", func(_ http.ResponseWriter, r *http.Request) {
		bare, _ := url.QueryUnescape(r.URL.RawQuery)
		if r.URL.Query().Has("m") || bare == "" {
			bare = r.FormValue("m")
		}
		s.Note(bare)
	})
	s.HandleFunc("/signin", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "ok") })
	s.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) { hold(r, nil) })
	s.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		ms, _ := strconv.Atoi(r.FormValue("ms"))
		hold(r, time.After(time.Duration(ms)*time.Millisecond))
		fmt.Fprint(w, "RESULT")
	})
	s.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		page, _ := os.ReadFile(filepath.Join(hardPages, "endless-response.html"))
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write(page)
		w.(http.Flusher).Flush()
		hold(r, nil)
	})
	s.HandleFunc("/attachment", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="figures.csv"`)
		fmt.Fprint(w, "year,total\n2031,42\n")
	})
	server := httptest.NewServer(s)
	s.URL = server.URL
	t.Cleanup(func() {
		close(ended)
		server.CloseClientConnections()
		server.Close()
	})
	return s
}

// Page serves some HTML, in which note(m) logs and $(css) finds an element, and returns its address.
func (s *Site) Page(html string) string {
	s.mu.Lock()
	s.pages++
	path := fmt.Sprintf("/page%d", s.pages)
	s.mu.Unlock()
	return s.PageAt(path, html)
}

// PageAt is Page with a chosen path.
func (s *Site) PageAt(path, html string) string {
	return s.Serve(path, "text/html; charset=utf-8", prelude+html)
}

// Serve answers a path with fixed content, and returns its address.
func (s *Site) Serve(path, contentType, content string) string {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, content)
	})
	return s.URL + path
}

// CrossSite returns the same address on a host that the browser takes for another site.
func CrossSite(address string) string { return strings.Replace(address, "127.0.0.1", "localhost", 1) }

// Note adds to the log.
func (s *Site) Note(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, message)
	close(s.changed)
	s.changed = make(chan struct{})
}

// Log returns what has been logged so far.
func (s *Site) Log() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// Await waits until a message has been logged.
func (s *Site) Await(message string) {
	s.t.Helper()
	s.awaitLog(fmt.Sprintf("%q", message), func(log []string) bool { return slices.Contains(log, message) })
}

// Expect waits until as many messages have been logged as are given, and requires exactly those, in any order.
// It takes at least one, since waiting for none proves nothing. See Agent.ExpectNoMore.
func (s *Site) Expect(first string, more ...string) {
	s.t.Helper()
	messages := append([]string{first}, more...)
	log := s.awaitLog(fmt.Sprintf("%q", messages), func(log []string) bool { return len(log) >= len(messages) })
	if !slices.Equal(slices.Sorted(slices.Values(log)), slices.Sorted(slices.Values(messages))) {
		s.t.Fatalf("the page logged %q, want %q", log, messages)
	}
}

func (s *Site) awaitLog(wanted string, met func([]string) bool) []string {
	s.t.Helper()
	deadline := time.After(Patience)
	for {
		s.mu.Lock()
		log, changed := slices.Clone(s.log), s.changed
		s.mu.Unlock()
		if met(log) {
			return log
		}
		select {
		case <-changed:
		case <-deadline:
			s.t.Fatalf("the page logged %q, and never %s", log, wanted)
		}
	}
}

// Eventually waits for a condition that sends no signal.
func Eventually(t testing.TB, what string, met func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}
