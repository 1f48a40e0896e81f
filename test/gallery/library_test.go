// Package gallery gives agentweb everyday tasks on real component libraries, and judges by the application's state.
//
//	go test ./test/gallery -run TestTasks -v
//	go test ./test/gallery -run TestTasks/ant/cascader -v
//	go test ./test/gallery -run TestControls/mui
package gallery

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"agentweb/internal/harness"
)

var libraries = []library{
	mui, ant, radix, reactSelect, shoelace, elementPlus, mantine, reactAria, primeVue, carbon,
	sortable, dndKit, imask, flatpickr,
}

type library struct {
	name string
	// script is the file under pages that draws all of the library's pages.
	script string
	// popups gives, for a page, what to click to open its popup.
	popups map[string]string
	tasks  []task
}

// bundles holds each script's bundle, which takes seconds to make, for the whole run.
var bundles sync.Map

func (l library) bundle(t *testing.T) string {
	if made, found := bundles.Load(l.script); found {
		return made.(string)
	}
	made := harness.Bundle(t, galleryPath("pages", l.script))
	bundles.Store(l.script, made)
	return made
}

func galleryPath(parts ...string) string {
	return filepath.Join(harness.Root(), "test", "gallery", filepath.Join(parts...))
}

// visitor is an agent whose site serves the pages of one library.
type visitor struct {
	*harness.Agent
	current *currentTest
}

// currentTest lets one agent report to each subtest in turn.
type currentTest struct{ testing.TB }

func newVisitor(t *testing.T, l library, options ...harness.Option) visitor {
	script := l.bundle(t)
	current := &currentTest{t}
	agent := harness.NewAgent(current, options...)
	agent.HandleFunc("/gallery.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		// A cached script is not compiled again for each task.
		w.Header().Set("Cache-Control", "max-age=3600")
		_, _ = w.Write([]byte(script))
	})
	agent.Serve("/gallery", "text/html; charset=utf-8", `<!doctype html><html lang="en"><title>Gallery</title>
		<link rel="icon" href="data:,"><main id="app"></main><script src="/gallery.js"></script>`)
	icons := http.Dir(galleryPath("node_modules", "@shoelace-style", "shoelace", "dist"))
	agent.Handle("/shoelace/", http.StripPrefix("/shoelace/", http.FileServer(icons)))
	return visitor{agent, current}
}

// run runs a subtest that shares the visitor's browser.
func (v visitor) run(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(sub *testing.T) {
		v.current.TB = sub
		defer func() { v.current.TB = t }()
		test(sub)
	})
}

// open loads a page afresh, and reads its state as an agent would before acting.
func (v visitor) open(page string) {
	v.Do("navigate", "url", v.URL+"/gallery?page="+page, "response", "none")
	v.Eval("app.drawn()")
	v.Do("snapshot")
}

// read decodes the value of an expression. It travels reversed and encoded, since a reply masks secrets.
func (v visitor) read(expression string, into any) {
	v.current.Helper()
	reply := v.Eval("btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(" + expression + ")).reverse()))")
	text, err := base64.StdEncoding.DecodeString(strings.Trim(reply.Content(), `"`))
	if err == nil {
		slices.Reverse(text)
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		v.current.Fatalf("%s gave %s: %v", expression, reply.Text, err)
	}
}
