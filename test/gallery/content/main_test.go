// Package content reads and edits real grids, editors, a terminal, a calendar and charts, and compares what it gets
// with the data that each page was given.
package content

import (
	"encoding/base64"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"agentweb/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// bundles holds each script's bundle, which takes seconds to make, for the whole run.
var bundles sync.Map

func bundle(t testing.TB, script string) string {
	if made, found := bundles.Load(script); found {
		return made.(string)
	}
	made := harness.Bundle(t, filepath.Join(harness.Root(), "test", "gallery", "content", "pages", script))
	bundles.Store(script, made)
	return made
}

// open shows a page, given as a script of the folder pages and a query, and waits for a text that it draws.
func open(t testing.TB, page, drawn string, options ...harness.Option) *harness.Agent {
	t.Helper()
	script, query, _ := strings.Cut(page, "?")
	a := harness.NewAgent(t, options...)
	a.Serve("/page.js", "text/javascript; charset=utf-8", bundle(t, script))
	address := a.Page(`<html lang="en"><title>Gallery</title><main id="app"></main><script src="/page.js"></script>`)
	a.Do("navigate", "url", address+"?"+query, "response", "none")
	harness.Eventually(t, "the page drew "+drawn, func() bool {
		return strings.Contains(a.Do("snapshot", "max_tokens", 0).Text, drawn)
	})
	return a
}

// each runs a test in parallel for some pages.
func each(t *testing.T, pages []string, test func(t *testing.T, page string)) {
	t.Parallel()
	for _, page := range pages {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			test(t, page)
		})
	}
}

// held returns a text that the application holds. It travels encoded and in parts, to pass a reply unchanged.
func held(t testing.TB, a *harness.Agent, expression string) string {
	t.Helper()
	a.Eval("void (window.rest = btoa(String.fromCharCode(...new TextEncoder().encode(" + expression + "))))")
	var encoded strings.Builder
	for part := "first"; part != ""; encoded.WriteString(part) {
		part = strings.Trim(a.Eval("(([part]) => (rest = rest.slice(part.length), '_' + part))(/.{0,2000}/.exec(rest))").Content(), `"_`)
	}
	text, err := base64.StdEncoding.DecodeString(encoded.String())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
