package test

import (
	"net/http"
	"testing"

	"agentweb/internal/harness"
)

const postScript = `<script>const post = (item, more) => fetch('/order?item=' + item, {method: 'POST', ...more})</script>`

func TestAReplyListsTheWritesThatItsActionCaused(t *testing.T) {
	a := start(t)
	serveOrders(a.Site)
	a.HandleFunc("/refuse", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusConflict) })
	a.Handle("/onward", http.RedirectHandler("/plain.html", http.StatusSeeOther))
	page := a.Page(postScript + `<script>setInterval(() => post('poll'), 20)</script>
<button onclick="post('a').then(() => fetch('/refuse', {method: 'DELETE'}))">Chain</button>
<button onclick="const r = new XMLHttpRequest(); r.open('PUT', '/order'); r.send()">Put</button>
<button onclick="navigator.sendBeacon('/order'); post('stats', {keepalive: true}); fetch('/order')">Quiet</button>
<button onclick="post('kept', {keepalive: true}).then(r => r.text())">Keep</button>
<button onclick="for (const n of [1, 2, 3]) post('same')">Thrice</button>
<button onclick="for (let n = 0; n < 12; n++) post(n)">Many</button>
<button onclick="post('first').then(() => confirm('More?'))">Ask</button>
<form method="post" action="/order" target="_blank"><button>Popup</button></form>
<form method="post" action="/onward"><button>Form</button></form>`)
	a.Do("navigate", "url", page).Lacks("<sent")
	a.Click("btn-chain").Has(`<sent method="POST" url="/order?item=a" status="200"/>`, `<sent method="DELETE" url="/refuse" status="409"/>`).Lacks("poll")
	a.Click("btn-put").Has(`<sent method="PUT" url="/order" status="200"/>`).Lacks("DELETE")
	a.Click("btn-quiet").Lacks("<sent")
	a.Click("btn-keep").Has(`<sent method="POST" url="/order?item=kept" status="200"/>`)
	a.Click("btn-thrice").Has(`status="200" times="3"/>`)
	a.Do("click", "eid", "btn-many", "response", "none").Has("item=7", "4 more were sent")
	a.Click("btn-ask").Has("item=first", `type="confirm"`)
	a.Do("dialog", "accept", false).Lacks("<sent")
	a.Eval(`void post('script')`).Has(`<sent method="POST" url="/order?item=script" status="200"/>`)
	a.Refused("invalid_argument", "evaluate", "script", `await post('thrown'); throw 1`).Has("item=thrown")
	a.Do("batch", "steps", []any{step("click", "eid", "btn-put"), step("click", "eid", "btn-quiet")}).Match(`(?s)<step n="1".*<sent method="PUT".*<step n="2"`)
	a.More("route", "action", "mock", "url_pattern", "item=fake", "status", 201)
	a.Eval(`void post('fake')`).Has(`status="201" mocked="true"/>`)
	a.Click("btn-popup").Has(`<sent method="POST" url="/order"`)
	a.Click("btn-form").Has(`<sent method="POST" url="/onward" status="303"/>`)
}

func TestAWriteThatComesAfterTheReplyIsInTheNext(t *testing.T) {
	a := start(t, withDefaultCap)
	serveOrders(a.Site)
	a.Open(postScript + `<button onclick="setTimeout(() => post('mail'), 4000)">Send</button>`)
	a.Click("btn-send").Lacks("<sent")
	a.Await("POST mail")
	a.Do("snapshot").Match(`<sent method="POST" url="/order\?item=mail" status="\w+" when="prior"/>`)
	a.Do("snapshot").Lacks("<sent")
}

func TestALoadingPagesOwnWritesAreListedAndItsThirdPartiesAreNot(t *testing.T) {
	a := start(t)
	serveOrders(a.Site)
	a.Open(postScript + `<script>post('own'); fetch('` + harness.CrossSite(a.URL) + `/order?item=ad', {method: 'POST', mode: 'no-cors'})</script>`).Has("item=own").Lacks("item=ad")
	a.Expect("POST own", "POST ad")
}

func TestAWriteThroughAServiceWorkerIsListedOnce(t *testing.T) {
	a := start(t)
	serveOrders(a.Site)
	a.Serve("/relay.js", "text/javascript", `onactivate = e => e.waitUntil(clients.claim()); onfetch = e => e.respondWith(fetch(e.request))`)
	a.Open(postScript + `<script>navigator.serviceWorker.register('/relay.js'); navigator.serviceWorker.oncontrollerchange = () => note('ready')</script>
<button onclick="post('tea')">Buy</button><form method="post" action="/order"><button>Form</button></form>`)
	a.Await("ready")
	a.Click("btn-buy").Has(`<sent method="POST" url="/order?item=tea" status="200"/>`)
	a.Click("btn-form").Has(`<sent method="POST" url="/order" status="200"/>`)
	a.Do("reload").Has(`type="resubmit"`)
	a.Do("dialog", "accept", false)
	a.ExpectNoMore("ready", "POST tea", "POST ")
}
