package test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestARecordedCheckoutReplaysTwentyTimesAndAfterARedesign(t *testing.T) {
	a := start(t)
	const card = "4242424242424242"
	url := a.App("checkout.jsx", "")
	a.More("recording", "action", "start")
	a.Do("navigate", "url", url)
	a.Do("get_form")
	a.Type("css=.row:first-of-type .field input", "Ada Ito")
	a.Refused("not_found", "click", "eid", "btn-nothing")
	a.Do("batch", "steps", []any{
		step("fill_form", "fields", fields("inp-email", "ada@example.com", "inp-confirm-email", "ada@example.com"), "submit", true),
		step("fill_form", "fields", fields("sel-country", "Canada", "sel-province", "Quebec", "inp-postal-code", "H2X", "rad-standard", "Express", "inp-deliver-on", "2031-04-09")),
		step("click", "eid", "text=Continue"),
	})
	a.Do("fill_form", "fields", fields("inp-card-number", card, "chk-i-accept-the", true), "submit", true)
	a.Do("wait", "text", "Thank you")
	a.MoreRefused("invalid_argument", "recording", "action", "stop", "name", "checkout", "params", args("name", "Nobody"))
	saved := a.More("recording", "action", "stop", "name", "checkout", "params", args("name", "Ada Ito", "shop", url)).Has(`steps="7" params="CARD_NUMBER* name shop"`)
	if file := string(readFile(t, saved.Match(`path="([^"]+)"`))); strings.Contains(file, "4242") || strings.Contains(file, ".field") || !strings.Contains(file, `"version": 1`) {
		t.Fatalf("the file holds a secret or a class, or lacks its version:\n%s", file)
	}
	a.More("recording", "action", "list").Has(`name="checkout"`)
	a.MoreRefused("invalid_argument", "recording", "action", "replay", "name", "checkout").Has("CARD_NUMBER")
	a.MoreRefused("not_found", "recording", "action", "replay", "name", "chekout").Has(`name="checkout"`)

	const rest = "|ada@example.com|Canada|Quebec|H2X|Express|2031-04-09||16"
	orders := []string{"Ada Ito" + rest}
	for range 20 {
		for _, shop := range []string{url, url + "?redesign"} {
			name := fmt.Sprint("Buyer ", len(orders))
			a.More("recording", "action", "replay", "name", "checkout", "params", args("CARD_NUMBER", card, "name", name, "shop", shop)).Has("Thank you")
			orders = append(orders, name+rest)
		}
	}
	a.Expect(orders[0], orders[1:]...)
}

func TestAReplayFallsBackByNameAndNeverToAnotherRecord(t *testing.T) {
	a := start(t)
	page := func(save, rows string) string {
		return a.Page(`<button id="store" onclick="note('saved')">` + save + `</button><button onclick="note('wrong')">Save as</button><ul onclick="note(event.target.parentNode.firstChild.data.trim())">` + rows + `</ul>`)
	}
	const ada, bob = "<li>Ada <button>Delete</button>", "<li>Bob <button>Delete</button>"
	first := page("Save", ada+bob)
	a.Do("navigate", "url", first)
	a.More("recording", "action", "start")
	a.Click("btn-save")
	a.Click("btn-delete-bob")
	a.More("recording", "action", "stop", "name", "tidy", "params", args("url", first))
	a.MoreRefused("not_found", "recording", "action", "replay", "name", "tidy", "params", args("url", page("Keep", ada))).Has("Step 3 of 3")

	// Alone, Bob's button is btn-delete, and so is Ada's.
	alone := page("Save", bob)
	a.Do("navigate", "url", alone)
	a.More("recording", "action", "start")
	a.Click("btn-delete")
	a.More("recording", "action", "stop", "name", "alone", "params", args("url", alone))
	a.More("recording", "action", "replay", "name", "alone")
	a.More("recording", "action", "replay", "name", "alone", "params", args("url", first))
	a.MoreRefused("not_found", "recording", "action", "replay", "name", "alone", "params", args("url", page("Save", ada)))
	a.ExpectNoMore("saved", "Bob", "saved", "Bob", "Bob", "Bob")
}

func TestAReplayFollowsAPopup(t *testing.T) {
	a := start(t)
	picker := a.Page(`<button onclick="opener.picked('Ada'); window.close()">Ada</button>`)
	a.Open(`<button onclick="window.open('` + picker + `')">Pick</button><script>picked = note</script>`)
	a.More("recording", "action", "start")
	a.Click("btn-pick")
	a.Do("select_page", "page_id", "p2")
	a.Click("btn-ada")
	a.More("recording", "action", "stop", "name", "pick")
	a.More("recording", "action", "replay", "name", "pick")
	a.Expect("Ada", "Ada")
}

func TestRunTellsTheOutcomeByItsStatus(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	url := site.Page(`<label>Name <input></label><label>PIN <input id="pin"></label><button onclick="note($('input').value + $('#pin').value); $('p').append('Hello ' + $('input').value)">Greet</button><p></p>`)
	p.write("keys.env", "PIN=4711")
	file := p.write("greet.json", "\ufeff"+`{"params": {"name": "Ada"}, "steps": [ // written by hand
{"tool": "navigate", "args": {"url": "`+url+`"}}, {"tool": "type", "args": {"eid": "inp-name", "text": "{{name}}"}},
{"tool": "type", "args": {"eid": "inp-pin", "text": "{{PIN}}"}}, {"tool": "click", "args": {"eid": "btn-greet"}},
{"tool": "wait", "args": {"text": "Hello Ada", "timeout_ms": 300}}, {"tool": "evaluate", "args": {"script": "6 * 7"}},
]}`)
	stdout, _ := p.run(0, "run", file, "--secrets", "keys.env")
	contains(t, stdout, "ok   1/6 navigate", "ok   5/6 wait", ">42<")

	stdout, stderr := p.run(1, "run", file, "--set", "name=Bob, Jr.", "--set", "PIN=0815")
	contains(t, stderr, "step 5 of 6 (wait) failed", "does not show")
	contains(t, stdout, "FAIL 5/6 wait", "Hello Bob, Jr.", `<btn id="btn-greet"`)
	decode(t, readFile(t, regexp.MustCompile(`path="([^"]+)"`).FindStringSubmatch(stdout)[1]), 1280, 720)
	if strings.Contains(stdout, "0815") || strings.Contains(stdout, "6/6") {
		t.Errorf("it showed a secret, or went on past the failure:\n%s", stdout)
	}
	for want, args := range map[string][]string{
		"need a value: PIN":   {file},
		`no parameter "nme"`:  {file, "--set", "nme=x"},
		"format version 2":    {p.write("a.json", `{"version": 2, "steps": {}}`)},
		`unknown field "arg"`: {p.write("b.json", `{"steps": [{"tool": "click", "arg": {}}]}`)},
		"Step 2":              {p.write("c.json", `{"steps": [{"tool": "navigate", "args": {"url": "`+site.URL+`/log?m=ran"}}, {"tool": "clik"}]}`)},
	} {
		_, stderr := p.run(1, append([]string{"run"}, args...)...)
		contains(t, stderr, want)
	}
	site.Expect("Ada4711", "Bob, Jr.0815")
}

func TestATraceShowsEveryCallAndKeepsPageTextAsText(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.SaveTrace = true })
	a.Open(`<title>Shop</title><p>&lt;/pre>&lt;img src=/log?m=forged>&lt;script>fetch('/log?m=forged')&lt;/script></p><label>Note <input></label><label>PIN <input></label>`)
	a.Do("batch", "steps", []any{step("type", "eid", "inp-note", "text", "</pre><h2>hello"), step("type", "eid", "inp-pin", "text", "4711")})
	a.Refused("not_found", "click", "eid", "btn-nothing")
	a.Refused("invalid_argument", "type", "text", "4711", "at", "nowhere")
	paths, _ := filepath.Glob(filepath.Join(a.Settings.OutputDir, "trace-*.html"))
	if len(paths) != 1 {
		t.Fatalf("the traces are %v, want one", paths)
	}
	viewer := harness.NewAgent(t, withNoBudget)
	viewer.Do("navigate", "url", a.Serve("/trace", "text/html", string(readFile(t, paths[0])))).Has("1. navigate", "4. batch", "5. click (failed)", "6. type (failed)", " ms", "hello").Lacks(`"4711`)
	viewer.Eval(`[document.querySelectorAll('h2').length, document.scripts.length, [...document.images].map(i => i.naturalWidth)]`).Has("[6,0,[960,960,960,960]]")
	viewer.Do("navigate", "url", a.Page(`<script>note('left the trace')</script>`))
	a.Expect("left the trace")
}
