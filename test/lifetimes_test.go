package test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"agentweb/bridge"
	"agentweb/driver"
	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestExtractClosesOnlyTheTabsThatItOpened(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	mail, draft := site.Page(`<title>Mail</title>`), site.Page(`<title>Draft</title>`)
	person := harness.StartBrowser(t, mail, "--headless --disable-popup-blocking")
	person.See(mail, fmt.Sprintf("!!open(%q)", draft))
	person.Tab(draft)
	advert := site.Page(`<h1>News</h1><script>open('/plain.html')</script>`)

	for _, attach := range [][]string{
		{"--cdp-url", "127.0.0.1:" + person.Port},
		{"--browser-mode", "user", "--user-data-dir", person.Profile},
	} {
		stdout, _ := p.run(0, append([]string{"extract", advert, site.URL + "/plain.html"}, attach...)...)
		contains(t, stdout, "hd-news", `event="opened"`, "btn-save")
		harness.Eventually(t, "the person's two tabs were all that was left", func() bool {
			return slices.Equal(person.Tabs(), []string{mail, draft})
		})
	}
}

// heldLaunch is a browser that does not start until it is released.
type heldLaunch struct {
	t   *testing.T
	dir string
}

func holdLaunch(t *testing.T) heldLaunch {
	held := heldLaunch{t, t.TempDir()}
	script := fmt.Sprintf("#!/bin/sh\ntouch '%[1]s/begun'\nuntil [ -e '%[1]s/released' ]; do sleep 0.05; done\nexec '%s' \"$@\"\n",
		held.dir, harness.Executable())
	if err := os.WriteFile(filepath.Join(held.dir, "browser"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return held
}

func (h heldLaunch) use(s *settings.Settings) { s.ExecutablePath = filepath.Join(h.dir, "browser") }

func (h heldLaunch) awaitBeginning() {
	harness.Eventually(h.t, "the launch began", func() bool {
		_, err := os.Stat(filepath.Join(h.dir, "begun"))
		return err == nil
	})
}

func (h heldLaunch) release() { writeFile(h.t, h.dir, "released", "") }

func newEngine(t *testing.T, options ...harness.Option) *bridge.Engine {
	t.Helper()
	engine, err := bridge.NewEngine(harness.Settings(t, options...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func navigateIn(ctx context.Context, session *bridge.Session, url string) error {
	return session.With(ctx, bridge.Which{Leaving: true}, func(p *bridge.Page) error {
		_, err := p.Act(ctx, bridge.Diff, func() error { return p.Navigate(ctx, url) })
		return err
	})
}

func TestAClosedSessionStaysClosed(t *testing.T) {
	t.Parallel()
	site, launch := harness.NewSite(t), holdLaunch(t)
	session := newEngine(t, launch.use).NewSession(true)
	onItsWay := make(chan error)
	go func() { onItsWay <- navigateIn(t.Context(), session, site.URL+"/plain.html") }()
	launch.awaitBeginning()
	session.Close()
	launch.release()

	for _, err := range []error{<-onItsWay, navigateIn(t.Context(), session, site.URL+"/plain.html")} {
		if err == nil {
			t.Fatal("a call went through after the session had closed")
		}
		contains(t, err.Error(), "session has closed")
	}
	if session.HasPage() {
		t.Error("the closed session has a page")
	}
}

func TestStatusAnswersDuringALaunch(t *testing.T) {
	launch := holdLaunch(t)
	a := start(t, launch.use)
	navigated := a.Begin("navigate", "url", a.URL+"/plain.html")
	launch.awaitBeginning()
	a.More("status").Has(`running="false"`)
	launch.release()
	navigated.Reply().Has("btn-save")
}

func TestANavigationThatWasCanceledLeavesAWorkingPage(t *testing.T) {
	// A page that went on waiting for the server would outlast the call's timeout.
	a := start(t, func(s *settings.Settings) { s.NavigationTimeoutMs = 600_000 })
	a.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) {
		a.Note("asked")
		<-r.Context().Done()
	})
	a.Visit("/plain.html")
	navigation := a.Begin("navigate", "url", a.URL+"/silent")
	a.Await("asked")
	navigation.Cancel()
	a.Do("snapshot").Has("btn-save")
	a.Open(`<h1>Next</h1>`).Has("hd-next")
}

// cancelAtDeadline is canceled as soon as a call to the browser has given it a deadline so many times,
// which puts the cancellation at one step of the set-up after another.
type cancelAtDeadline struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int32
}

func (c *cancelAtDeadline) Deadline() (time.Time, bool) {
	if c.left.Add(-1) == 0 {
		c.cancel()
	}
	return c.Context.Deadline()
}

func TestAFirstNavigationThatWasCanceledLeavesAWorkingBrowser(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t)
	for step := range int32(4) {
		engine := newEngine(t)
		session := engine.NewSession(false)
		ctx := &cancelAtDeadline{}
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(step + 1)
		if err := navigateIn(ctx, session, site.URL+"/hang"); err == nil || ctx.Err() == nil {
			t.Fatal("the navigation was not canceled")
		}
		if err := navigateIn(t.Context(), session, site.URL+"/plain.html"); err != nil {
			t.Fatalf("after a cancellation at step %d: %v", step+1, err)
		}
		engine.Close()
	}
}

func TestNavigateReplacesAFrozenBrowser(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Visit("/plain.html")
	frozen := a.BrowserPID()
	_ = syscall.Kill(frozen, syscall.SIGSTOP)
	a.Open(`<h1>Next</h1>`).Has("hd-next", `event="crashed"`, "plain.html")
	harness.Eventually(t, "the frozen browser ended", func() bool { return len(harness.Group(t, frozen, "")) == 0 })
}

// The race detector is the judge of this test.
func TestCallsThatQueueOnAStuckPageShareNoState(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Open(`<p>Stuck`)
	a.Eval(`void setTimeout(() => { navigator.sendBeacon('/log?m=stuck'); for (;;); }, 50)`)
	a.Await("stuck")
	var calls sync.WaitGroup
	for range 3 {
		calls.Go(func() { a.Refused("unresponsive", "find", "label", "Stuck") })
	}
	calls.Wait()
	a.Visit("/plain.html").Has("btn-save")
}

func TestAPanicInAJobEndsOnlyThatJob(t *testing.T) {
	t.Parallel()
	session := newEngine(t).NewSession(false)
	defer session.Close()
	heard := make(chan string, 2)
	session.OnFired(func(xml string) {
		heard <- xml
		panic("the listener broke")
	})
	if _, err := session.StartTimer("tea", time.Millisecond, true); err != nil {
		t.Fatal(err)
	}
	contains(t, <-heard, `label="tea"`)
	err := session.With(t.Context(), bridge.Which{}, func(p *bridge.Page) error {
		_, err := p.StartMonitor(t.Context(), bridge.Watch{Condition: bridge.Condition{URL: "blank"}, Longest: time.Hour})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	contains(t, <-heard, `<monitor id="m2"`)
	timers, err := session.Jobs(t.Context(), "timer", "", false, harness.Patience)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, timers, `state="failed"`, "the listener broke")
}

func TestAPanicInAnEventHandlerLosesOnlyThatEvent(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t)
	owner := harness.StartBrowser(t, site.URL+"/plain.html", "--headless")
	tab := owner.Tab(site.URL)
	tab.Context().SetRoutes([]driver.Route{{Matches: func(_, _ string) bool {
		site.Note("asked")
		panic("the route broke")
	}}})
	owner.See(site.URL, "!!fetch('/signin')")
	site.Await("asked")
	if err := tab.Probe(t.Context()); err != nil {
		t.Errorf("the tab no longer answers: %v", err)
	}
}
