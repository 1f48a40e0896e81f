package test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"agentweb/internal/harness"
)

func TestHardPagesWhereOneClickMustLand(t *testing.T) {
	for _, c := range []struct{ page, eid, logged string }{
		{"plain", "btn-save", "saved"},
		{"sticky-header", "btn-save", "saved"},
		{"listener-div", "btn-open-details", "opened"},
		{"shadow-open", "btn-save", "saved"},
		{"shadow-closed", "btn-save", "saved"},
		{"overridden-builtins", "btn-save", "saved"},
		{"strict-csp", "btn-save", "saved"},
	} {
		t.Run(c.page, func(t *testing.T) {
			a := start(t)
			a.Visit("/" + c.page + ".html").Has(`id="` + c.eid + `"`)
			a.Click(c.eid).Has("Outcome: " + c.logged)
			a.Expect(c.logged)
		})
	}
}

func TestHardPagesWhereTheReplyMustShowTheResult(t *testing.T) {
	for _, c := range []struct{ page, eid, shown, logged string }{
		{"alert-on-click", "btn-save", `<dialog type="alert">Stock is low`, "after-alert"},
		{"new-tab", "lnk-open-report", `event="opened" url="http`, "opened"},
		{"brief-toast", "btn-pay", "Card declined", "toast-gone"},
		{"slow-fetch", "btn-search", "Order 4711", "arrived"},
		{"plain-text-result", "btn-calculate", "Total is 42 euros", "calculated"},
	} {
		t.Run(c.page, func(t *testing.T) {
			a := start(t)
			a.Visit("/" + c.page + ".html")
			a.Click(c.eid).Has(c.shown)
			a.Expect(c.logged)
		})
	}
}

func TestHardPagesWhereTextMustLand(t *testing.T) {
	for _, c := range []struct{ page, eid, text, value string }{
		{"unicode-typing", "inp-message", "héllo 日本語 👩‍👩‍👧 🎉", "héllo 日本語 👩‍👩‍👧 🎉"},
		{"masked-input", "inp-phone", "5551234567", "(555) 123-4567"},
		{"key-masked-input", "inp-phone", "5551234567", "5551234567"},
		{"date-input", "inp-arrival", "2031-04-09", "2031-04-09"},
		{"contenteditable", "inp-notes", "New words", "New words"},
	} {
		t.Run(c.page, func(t *testing.T) {
			a := start(t)
			a.Visit("/" + c.page + ".html")
			a.Type(c.eid, c.text, "clear", true).Has(`val="` + c.value + `"`).Lacks("differs")
			a.Click("btn-save")
			a.Expect("value-" + c.value)
		})
	}
}

func TestHardPagesThatRedrawThemselves(t *testing.T) {
	for _, c := range []struct{ page, eid, logged string }{
		{"rerendered", "btn-save", "saved"},
		{"rows-reordered", "btn-delete-ann", "deleted-Ann"},
		{"rows-recycled", "btn-delete-ann", "deleted-Ann"},
	} {
		t.Run(c.page, func(t *testing.T) {
			a := start(t)
			a.Visit("/" + c.page + ".html").Has(c.eid)
			a.Await("redrawn")
			a.Click(c.eid)
			a.Expect("redrawn", c.logged)
		})
	}
}

func TestHardPagesWithADeletedRow(t *testing.T) {
	for _, page := range []string{"row-deleted", "row-removed-in-place"} {
		t.Run(page, func(t *testing.T) {
			a := start(t)
			a.Visit("/" + page + ".html")
			a.Click("btn-delete-ann").Has(`<removed id="row-ann">`)
			a.Refused("stale", "click", "eid", "btn-delete-ann").Has("btn-delete-bob")
			a.Click("btn-delete-bob")
			a.Refused("stale", "click", "eid", "btn-delete-bob")
			a.ExpectNoMore("deleted-Ann", "deleted-Bob")
		})
	}
}

func TestHardPageCoveredButton(t *testing.T) {
	a := start(t)
	a.Visit("/covered-button.html")
	cover := a.Refused("covered", "click", "eid", "btn-save").Match(`covered by (\S+) \("Special offer"\)`)
	a.Do("snapshot").Has("Outcome: nothing yet")
	a.Click(cover)
	a.ExpectNoMore("overlay-hit")
}

func TestHardPageCrossSiteFrame(t *testing.T) {
	a := start(t)
	a.Visit("/cross-site-frame.html").Has("inp-city")
	a.Type("inp-city", "Oslo")
	a.Click("btn-send").Has("Outcome: sent-Oslo")
	a.Expect("sent-Oslo")
}

func TestHardPageConfirmOnClick(t *testing.T) {
	a := start(t)
	a.Visit("/confirm-on-click.html")
	a.Click("btn-save").Has(`<dialog type="confirm" open="true">Overwrite the draft?`)
	a.Refused("dialog_open", "click", "eid", "btn-save")
	a.Do("dialog", "accept", true).Has("Outcome: confirm-true")
	a.Expect("confirm-true")
}

func TestHardPageAlertOnLoad(t *testing.T) {
	a := start(t)
	a.Visit("/alert-on-load.html").Has("Welcome back", "btn-save")
	a.Expect("after-alert")
}

func TestHardPageBeforeunload(t *testing.T) {
	a := start(t)
	a.Visit("/beforeunload.html")
	a.Click("btn-edit")
	a.Visit("/plain.html").Has(`<dialog type="beforeunload"`)
	a.Do("dialog", "accept", false).Has("Unsaved work")
	a.Visit("/plain.html").Has(`<dialog type="beforeunload"`)
	a.Do("dialog", "accept", true).Has("Plain page", "btn-save")
	a.Expect("dirty", "left")
}

func TestHardPageDownload(t *testing.T) {
	a := start(t)
	a.Visit("/download.html")
	first := a.Click("lnk-get-figures").Match(`<download name="figures.csv" path="([^"]+figures.csv)"`)
	second := a.Visit("/attachment").Match(`<download name="figures.csv" path="([^"]+figures-2.csv)"`)
	for _, path := range []string{first, second} {
		if content, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(content), "year,total") {
			t.Errorf("%s holds %q, %v", path, content, err)
		}
	}
}

func TestHardPageUnreadFetch(t *testing.T) {
	a := start(t, withEndlessCap)
	a.Visit("/unread-fetch.html")
	a.Click("btn-save").Lacks("<pending>")
	a.Expect("saved")
}

func TestHardPageDebounce(t *testing.T) {
	a := start(t)
	a.Visit("/debounce.html")
	a.Type("inp-query", "order").Has("Order 4711")
}

func TestHardPageNeverQuiet(t *testing.T) {
	a := start(t, withDefaultCap)
	a.Visit("/never-quiet.html").Has("<pending>GET /hang</pending>")
	a.Click("btn-save").Has("Outcome: saved")
	a.Expect("saved")
}

func TestHardPageEndlessResponse(t *testing.T) {
	a := start(t, withDefaultCap)
	a.Visit("/endless").Has("still loading")
	a.Click("btn-save")
	a.Expect("saved")
}

func TestHardPageEndlessLoop(t *testing.T) {
	a := start(t, withDefaultCap)
	a.Visit("/endless-loop.html")
	a.Refused("unresponsive", "click", "eid", "btn-start")
	a.Refused("unresponsive", "snapshot")
	a.Visit("/plain.html")
	a.Click("btn-save")
	a.Expect("spinning", "saved")
}

func TestHardPageHuge(t *testing.T) {
	a := start(t)
	if state := a.Visit("/huge-page.html").Has("<!-- trimmed"); len(state.Text) > 12_000 {
		t.Errorf("the state has %d bytes", len(state.Text))
	}
	a.Click(a.Do("find", "label", "Finish").Match(`<btn id="([^"]+)"`))
	a.Expect("finished")
}

func TestHardPageDeepNesting(t *testing.T) {
	a := start(t)
	a.Visit("/deep-nesting.html?n=500")
	a.Click("btn-save")
	a.Await("saved")
	// Chrome's own layout may not survive the full depth.
	if reply := a.Call("navigate", "url", a.URL+"/deep-nesting.html"); reply.Failed {
		reply.Has(`code="crashed"`)
	} else if reply = a.Call("click", "eid", "btn-save"); reply.Failed {
		reply.Has(`code="crashed"`)
	} else {
		reply.Has("Outcome: saved")
	}
	a.Visit("/plain.html").Has("btn-save")
}

func TestHardPageMarkupLabel(t *testing.T) {
	a := start(t)
	state := a.Visit("/markup-label.html").Has("&lt;/region&gt;&lt;btn").Lacks(`<btn id="x"`)
	a.Click(state.Match(`<btn id="(btn-save[^"]*)"`)).Has("&lt;/region&gt;").Lacks(`<btn id="x"`)
	a.Expect("saved")
}

func TestHardPagePassword(t *testing.T) {
	a := start(t)
	for _, reply := range []harness.Reply{
		a.Visit("/password.html"),
		a.Type("inp-password", "orchid-7734"),
		a.Click("btn-enter"),
		a.Do("snapshot"),
		a.Do("get_element", "eid", "inp-old-phrase"),
	} {
		reply.Lacks("tulip-5521", "orchid-7734")
	}
	a.Expect("length-11")
}

func TestHardPageInnerScroll(t *testing.T) {
	a := start(t)
	a.Visit("/inner-scroll.html").Has(`kind="scroll" below="`)
	a.Do("scroll", "direction", "down").Has(`<diff type="scroll"`, `above="500"`)
	a.Expect("scrolled")
	a.Click("btn-accept")
	a.Expect("scrolled", "accepted")
}

func TestHardPageTwoFields(t *testing.T) {
	a := start(t)
	a.Visit("/two-fields.html")
	var typists sync.WaitGroup
	typists.Go(func() { a.Call("type", "eid", "inp-first", "text", "aaaa") })
	typists.Go(func() { a.Call("type", "eid", "inp-second", "text", "bbbb") })
	typists.Wait()
	a.Click("btn-save")
	a.Expect("value-aaaa|bbbb")
}

func TestHardPageDisabledControls(t *testing.T) {
	a := start(t)
	a.Visit("/disabled-controls.html")
	a.Refused("disabled", "click", "eid", "btn-save")
	a.Refused("not_editable", "type", "eid", "inp-code", "text", "x").Has("read-only")
	a.Do("snapshot").Has(`val="fixed"`, "nothing yet")
	a.ExpectNoMore()
}
