package test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func withWindow(t *testing.T) harness.Option {
	return func(s *settings.Settings) { s.Headless, s.BrowserArgs = new(false), s.BrowserArgs+harness.Display(t) }
}

func TestInputStillArrivesAfterTheBrowsersPrompts(t *testing.T) {
	t.Parallel()
	for _, window := range []bool{false, true} {
		t.Run(fmt.Sprint("window=", window), func(t *testing.T) {
			var options []harness.Option
			if window {
				options = append(options, withWindow(t))
			}
			a := start(t, options...)
			a.Visit("/cases/phone-link.html")
			a.Click("lnk-call-the-shop || text=Call the shop").Has(`<dialog type="app">tel:+15550100 `)
			a.Click("btn-order-online")
			a.Do("navigate", "url", harness.CrossSite(a.URL)+"/cases/passkey-fallback.html")
			a.Click("btn-use-passkey").Has(`<dialog type="passkey">`)
			a.Click("text=Use a code")
			a.Visit("/cases/print-dialog.html")
			a.Click("btn-print-receipt").Has(`<dialog type="print">`)
			a.Click("btn-next-order")
			a.Expect("order", "code", "next")
		})
	}
}

const nextButton = `<button onclick="note('next')">Next</button>`

func TestEveryWayToAnotherApplicationIsReported(t *testing.T) {
	a := start(t)
	framed := harness.CrossSite(a.Page(`<a href="chatapp://room" target="_top">Go</a>`))
	ways := []string{
		`<a href="sms:+15550100">Go</a>`,
		`<a href="chatapp://room" target="_blank">Go</a>`,
		`<a href="chatapp://room" onclick="event.stopPropagation()">Go</a>`,
		`<button onclick="setTimeout(() => location = 'chatapp://room', 50)">Go</button>`,
		`<button onclick="window.open('chatapp://room')">Go</button>`,
		`<iframe hidden></iframe><button onclick="$('iframe').src = 'chatapp://room'">Go</button>`,
		`<script>var URL = 'chatapp://room'</script><button onclick="window.open(window.URL)">Go</button>`,
		`<form action="chatapp://room"><button>Go</button></form>`,
		`<iframe src="` + framed + `"></iframe>`,
	}
	var want []string
	for _, way := range ways {
		a.Open(way + nextButton)
		a.Click("text=Go").Has(`<dialog type="app">`).Lacks("<page")
		a.Click("btn-next")
		want = append(want, "next")
	}
	a.Open(`<a href="chatapp://room" onclick="note('handled'); return false">Go</a>`)
	a.Click("lnk-go").Lacks("<dialog")
	a.ExpectNoMore(append(want, "handled")...)
}

func TestAPromptThatCouldNotBeKeptFromOpeningIsAnOpenDialog(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ kind, html string }{
		"redirect": {"app", `<a href="/to-app">Go</a>`},
		"markup":   {"app", `<p></p><button onclick="$('p').innerHTML = '<iframe src=chatapp://room></iframe>'">Go</button>`},
		"password": {"auth", `<button onclick="fetch('/private')">Go</button>`},
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t, harness.OwnBrowser, withDefaultCap)
			a.Handle("/to-app", http.RedirectHandler("chatapp://room", http.StatusFound))
			a.HandleFunc("/private", func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("WWW-Authenticate", `Basic realm="staff"`)
				w.WriteHeader(http.StatusUnauthorized)
			})
			a.Open(c.html + nextButton)
			// A slow machine shows the prompt after the reply, and the next call then finds it.
			harness.Eventually(t, "the prompt was found", func() bool {
				reply := a.Call("click", "eid", "text=Go")
				return strings.Contains(reply.Text, `<dialog type="`+c.kind+`" open="true">`)
			})
			a.Refused("dialog_open", "click", "x", 20, "y", 20)
			a.Refused("dialog_open", "press", "key", "a")
			a.Do("dialog", "accept", false)
			if name != "markup" {
				a.Click("text=Go").Has(`<dialog type="` + c.kind + `">`)
			}
			a.Click("btn-next")
			a.ExpectNoMore("next")
		})
	}
}

func TestARequestForAPermissionIsReportedAndCanBeGranted(t *testing.T) {
	a := start(t, withWindow(t))
	a.Open(`<button onclick="navigator.geolocation.getCurrentPosition(p => note('at ' + p.coords.latitude), e => note(e.code === e.PERMISSION_DENIED))">Locate</button>
<button onclick="navigator.clipboard.readText().catch(e => note(e.name))">Paste</button>
<button onclick="navigator.mediaDevices.getDisplayMedia().catch(() => note('not shared'))">Share</button>`)
	a.Click("btn-locate").Has(`<dialog type="permission">The page asked for geolocation`)
	a.Click("btn-paste").Has(`<dialog type="permission">The page asked for clipboard-read`)
	a.Click("btn-share").Has(`<dialog type="permission">The page asked for screen sharing`)
	a.More("emulate", "latitude", 48.5, "longitude", 2, "permissions", []string{"geolocation"})
	a.Click("btn-locate").Lacks("<dialog")
	a.Expect("true", "NotAllowedError", "not shared", "at 48.5")
}

func TestAPersonKeepsTheirPromptsBetweenCalls(t *testing.T) {
	a, person := beside(t)
	url := harness.CrossSite(a.Page(`<button onclick="const c = new AbortController(); const asked = navigator.credentials.get({signal: c.signal, publicKey: {challenge: new Uint8Array(16)}});
c.abort(); asked.catch(e => note(e.name))">Passkey</button>`))
	a.Do("navigate", "url", url)
	a.Click("btn-passkey").Has(`<dialog type="passkey">`)
	a.Await("NotAllowedError")
	person.Click(url, "button")
	a.Expect("NotAllowedError", "AbortError")
}

// serveOrders logs each write to /order, and answers with a page.
func serveOrders(site *harness.Site) {
	site.HandleFunc("/order", func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.Query().Has("item") {
			site.Note(r.Method + " " + r.FormValue("item"))
		}
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, `<h1>Ordered</h1><button onclick="location.reload()">Refresh</button><button onclick="history.replaceState(null, '', '/plain.html')">Tidy</button>`)
	})
}

func TestAReloadAsksAfterThePageHasAskedWhetherToLeave(t *testing.T) {
	a := start(t)
	serveOrders(a.Site)
	a.Open(`<form method="post" action="/order?item=tea"><button>Buy</button></form>`)
	a.Click("btn-buy")
	a.Eval(`void (onbeforeunload = e => e.preventDefault())`)
	a.Do("reload").Has(`type="beforeunload"`)
	a.Do("dialog", "accept", true).Has(`type="resubmit"`)
	a.Do("dialog", "accept", false)
	a.Eval(`onbeforeunload = null`)
	// The page has made its history entry a plain visit, so there is nothing to ask.
	a.Click("btn-tidy")
	a.Do("reload").Has("Plain page").Lacks("<dialog")
	a.ExpectNoMore("POST tea")
}

func TestAReloadAsksBeforeItSendsAFormAgain(t *testing.T) {
	a := start(t)
	serveOrders(a.Site)
	a.Open(`<form method="post" action="/order"><input type="hidden" name="item" value="tea"><button>Buy</button></form>`)
	a.Click("btn-buy").Has(`<sent method="POST" url="/order" status="200"/>`)
	a.Do("reload").Has(`<dialog type="resubmit" open="true">`).Lacks("<sent")
	a.Do("dialog", "accept", false).Lacks("<sent", "<dialog")
	a.Click("btn-refresh").Has(`<dialog type="resubmit" open="true">`)
	a.Do("dialog", "accept", true).Has(`<sent method="POST" url="/order" status="200"/>`, "Ordered")
	a.Do("reload").Has(`type="resubmit"`)
	a.Do("dialog", "accept", false)
	a.Visit("/plain.html")
	a.Call("go_back").Lacks("<sent")
	a.Do("reload").Has(`type="resubmit"`)
	a.Visit("/order").Lacks("<dialog", "<sent")
	a.Do("reload").Lacks("<dialog")
	a.ExpectNoMore("POST tea", "POST tea")
}
