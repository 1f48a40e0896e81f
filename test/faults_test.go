package test

import (
	"net/http"
	"sync"
	"syscall"
	"testing"

	"agentweb/internal/harness"
)

func kill(pids ...int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

func TestAKilledRendererIsReportedAndTheNextNavigationWorks(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Visit("/plain.html")
	kill(harness.Group(t, a.BrowserPID(), "--type=renderer")...)
	a.Refused("crashed", "click", "eid", "btn-save").Has("plain.html", "lost")
	a.Do("reload").Has("btn-save")
	a.Click("btn-save")
	a.Expect("saved")
}

func TestAKilledBrowserIsReportedAndPageIDsAreNotReused(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Visit("/plain.html")
	browser := a.BrowserPID()
	if len(harness.Group(t, browser, "--type=")) == 0 {
		t.Fatal("the browser's helpers cannot be seen, so this test would prove nothing")
	}
	kill(browser)
	a.Refused("crashed", "click", "eid", "btn-save").Has("p1 (", "plain.html")
	a.Visit("/plain.html").Has(`page="p2"`)
	a.Refused("not_found", "snapshot", "page_id", "p1")
	a.Click("btn-save")
	a.Expect("saved")
	harness.Eventually(t, "the old browser's helpers ended", func() bool { return len(harness.Group(t, browser, "")) == 0 })
}

func TestABrowserKilledDuringACallEndsTheCall(t *testing.T) {
	a := start(t, harness.OwnBrowser, withEndlessCap)
	a.Open(`<button onclick="fetch('/hang'); note('waiting')">Go</button>`)
	browser := a.BrowserPID()
	go func() {
		a.Await("waiting")
		kill(browser)
	}()
	a.Refused("crashed", "click", "eid", "btn-go")
	a.Visit("/plain.html").Has("btn-save")
}

func TestAFrozenBrowserGivesAnErrorAndCanBeRestarted(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Visit("/plain.html")
	_ = syscall.Kill(a.BrowserPID(), syscall.SIGSTOP)
	a.Refused("unresponsive", "click", "eid", "btn-save")
	a.More("browser", "action", "restart")
	a.Visit("/plain.html").Has("btn-save")
}

// Each page's request is answered only once the other's has arrived.
func TestDifferentPagesRunInParallel(t *testing.T) {
	a := start(t, withEndlessCap)
	var arrived, clicks sync.WaitGroup
	arrived.Add(2)
	a.HandleFunc("/meet", func(http.ResponseWriter, *http.Request) { arrived.Done(); arrived.Wait() })
	page := a.Page(`<button onclick="fetch('/meet', {method: 'POST'}).then(() => note('met'))">Meet</button>`)
	a.Do("navigate", "url", page)
	a.Do("navigate", "url", page, "new_page", true)
	for _, id := range []string{"p1", "p2"} {
		clicks.Go(func() { a.Call("click", "eid", "btn-meet", "page_id", id) })
	}
	clicks.Wait()
	a.Expect("met", "met")
}

func TestCancellationReleasesKeysAndButtons(t *testing.T) {
	a := start(t)
	release := make(chan struct{})
	a.HandleFunc("/hold", func(http.ResponseWriter, *http.Request) { a.Note("held"); <-release })
	a.Open(`<button onmousedown="const x = new XMLHttpRequest(); x.open('GET', '/hold', false); x.send()">Tile</button><p>Slot</p><script>
onmouseup = () => note('button up'); onkeyup = e => note(e.key + ' up')</script>`)
	drag := a.Begin("drag", "eid", "btn-tile", "to_eid", "text=Slot", "modifiers", []string{"Shift"})
	a.Await("held")
	drag.Cancel()
	close(release)
	a.Expect("held", "button up", "Shift up")
}

func TestLeavingABusyPageKeepsItsHistory(t *testing.T) {
	a := start(t)
	a.Open(`<h1>Busy</h1>`)
	a.Eval(`void setTimeout(() => { navigator.sendBeacon('/log?m=busy'); for (const until = Date.now() + 2000; Date.now() < until; ); }, 50)`)
	a.Await("busy")
	a.Visit("/plain.html").Lacks("replaced")
	a.Do("go_back").Has("hd-busy")
}
