package released

import (
	"net/http"
	"testing"

	"agentweb/internal/harness"
)

// Stored files name their site, and a toolkit's approval covers that name. So the shop has a fixed one, which the
// browser maps to a port on loopback.
const (
	shopHost = "shop.test"
	shopURL  = "http://" + shopHost
)

const signInPage = `<title>Sign in</title>
<form onsubmit="note(['signed in', ...new FormData(this).values()].join('|')); location = '/orders'; return false">
<label>Email <input name="email"></label>
<label>Password <input name="password" type="password"></label>
<label>Branch <select name="branch"><option>Oslo<option>Zürich</select></label>
<label><input name="remember" type="checkbox"> Remember me</label>
<button>Sign in</button></form>`

const ordersPage = `<title>Orders</title><h1>Open orders</h1>
<table><tr><th>Customer<th>Action
<tr><td>Ann<td><button onclick="confirm('Cancel it?') && note('canceled Ann')">Cancel</button>
<tr><td>Bob<td><button onclick="confirm('Cancel it?') && note('canceled Bob')">Cancel</button></table>
<label>Remark <input onkeydown="event.key == 'Enter' && note('remark ' + value)"></label>`

const rememberPage = `<p>Remembered<script>
document.cookie = 'theme=dark; max-age=9999';
localStorage.basket = '["Crème brûlée", "東京"]'</script>`

// newShop serves the pages that the stored files were made on. Those files rely on them, so only add to them.
func newShop(t *testing.T) *harness.Site {
	shop := harness.NewSite(t)
	shop.PageAt("/sign-in", signInPage)
	shop.PageAt("/orders", ordersPage)
	shop.PageAt("/remember", rememberPage)
	shop.PageAt("/recall", `<script>note('cookies ' + document.cookie); note('basket ' + localStorage.basket)</script>`)
	shop.PageAt("/browser", `<script>note([navigator.userAgent, innerWidth, navigator.webdriver].join('|'))</script>`)
	shop.HandleFunc("/start-session", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: "v-2031", HttpOnly: true})
		http.Redirect(w, r, "/remember", http.StatusFound)
	})
	shop.HandleFunc("/resume-session", func(w http.ResponseWriter, r *http.Request) {
		for _, cookie := range r.CookiesNamed("visit") {
			shop.Note("visit " + cookie.Value)
		}
		http.Redirect(w, r, "/recall", http.StatusFound)
	})
	return shop
}
