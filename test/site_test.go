package test

import (
	"os"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestASitesOwnSearch(t *testing.T) {
	a := start(t)
	a.PageAt("/find", `<h1>Results</h1><script>note(new URLSearchParams(location.search).get('q'))</script>`)
	a.Open(`<label>Email <input></label><form action="/find" role="search"><input type="hidden" name="in" value="all"><input name="q" value="old" aria-label="Find books"></form>`)
	a.More("find_search").Has(`<inp id="inp-find-books"`, "/find?in=all&amp;q={query}")
	a.More("search_site", "query", "dune & more").Has("hd-results")
	a.Open(`<form action="/find" hidden><input type="search" name="q"></form><p>Closed`)
	a.More("search_site", "query", "c++ #1").Has("hd-results")
	a.Open(`<script type="application/ld+json">{"potentialAction": {"@type": "SearchAction", "target": "` + a.URL + `/find?q={search_term_string}"}}</script><p>Declared`)
	a.More("search_site", "query", "東京")
	a.Open(`<label>Email <input></label>`)
	a.MoreRefused("not_found", "search_site", "query", "x")
	a.ExpectNoMore("dune & more", "c++ #1", "東京")
}

func TestToolsThatAPageOffers(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.BrowserArgs += " --enable-features=WebMCP" })
	const shop = `<p>Cart: empty</p><script>document.modelContext?.registerTool({name: 'add_to_cart', description: 'Adds a <book>',
inputSchema: {type: 'object', properties: {title: {type: 'string'}}}, execute({title}) { note(title.trim()); $('p').textContent = 'Cart: ' + title; return {items: 1} }})</script>`
	a.Open(shop)
	if a.Eval("typeof document.modelContext?.getTools").Content() != "function" {
		t.Skip("this browser has no WebMCP")
	}
	a.More("site_tools").Has(`name="add_to_cart"`, "Adds a &lt;book", `"title"`)
	a.More("site_tools", "name", "add_to_cart", "args", args("title", "Dune")).Has(`{"items":1}`, "Cart: Dune")
	a.MoreRefused("invalid_argument", "site_tools", "name", "add_to_cart").Has("failed")
	a.MoreRefused("not_found", "site_tools", "name", "pay").Has("add_to_cart")
	a.ExpectNoMore("Dune")
}

func TestWithoutWebMCPTheRemedyIsNamed(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.BrowserArgs += " --disable-features=WebMCP" })
	a.Visit("/plain.html")
	a.MoreRefused("not_found", "site_tools").Has("--enable-features=WebMCP")
	a.MoreRefused("blocked", "toolkit", "action", "list").Has("--allow-toolkits")
}

func TestAToolkitIsBoundToItsSiteAndRunsOnVisitsOnlyAsApproved(t *testing.T) {
	p, site, person := newProgram(t), harness.NewSite(t), &approver{}
	p.client = append(p.client, client.WithElicitationHandler(person))
	orders, blog := site.PageAt("/shop/orders", "<p>Two orders"), site.PageAt("/blog/news", "<p>News")
	a, _ := p.serve(site, "--isolated", "--allow-toolkits")
	a.Do("navigate", "url", orders)
	a.MoreRefused("invalid_argument", "toolkit", "action", "install", "name", "shop", "functions", args("bad", "() => {"))
	a.More("toolkit", "action", "install", "name", "shop", "functions", args("text", "() => $('p').textContent", "mark", "function ({by = 'visit'}) { note(by); $('p').append('!'); return this.text() }"))
	a.Do("navigate", "url", blog)
	a.More("toolkit", "action", "call", "name", "shop", "function", "mark", "args", args("by", `"agent"`)).Has(`<result type="toolkit">News!`, "<text>News!")
	a.MoreRefused("not_found", "toolkit", "action", "call", "name", "shop", "function", "nothing").Has("mark, text")
	a.Do("navigate", "url", harness.CrossSite(orders))
	a.MoreRefused("not_found", "toolkit", "action", "call", "name", "shop", "function", "text")

	a.Do("navigate", "url", orders)
	a.MoreRefused("blocked", "toolkit", "action", "save", "name", "shop", "on_visit", "mark")
	contains(t, person.decide(true), "every visit to "+site.URL+"/shop", "note(by)")
	path := a.More("toolkit", "action", "save", "name", "shop", "on_visit", "mark").Match(`path="([^"]+)"`)

	later, _ := p.serve(site, "--isolated", "--allow-toolkits")
	later.Do("navigate", "url", blog).Lacks("News!")
	later.Do("navigate", "url", orders).Has("<text>Two orders!", "ran mark")
	later.Do("press", "key", "Shift").Lacks("ran mark")
	_ = os.WriteFile(path, []byte(strings.Replace(string(readFile(t, path)), "'!'", "'?'", 1)), 0o600)
	later.Do("reload").Has("<text>Two orders<")
	later.More("toolkit", "action", "list").Has("edited since")
	later.More("toolkit", "action", "remove", "name", "shop").Has(`count="0"`)
	site.Expect(`"agent"`, "visit")
}
