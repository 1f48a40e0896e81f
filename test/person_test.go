package test

import (
	"bytes"
	"image/png"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

// beside starts a person's browser with a window, and an agent that works in it.
func beside(t *testing.T) (*harness.Agent, *harness.Person) {
	t.Parallel()
	person := harness.StartBrowser(t, "about:blank", "--window-size=1000,800"+harness.Display(t))
	return harness.NewAgent(t, func(s *settings.Settings) { s.BrowserMode, s.UserDataDir = "user", person.Profile }), person
}

// meanwhile calls a tool through more while the person acts.
func meanwhile(a *harness.Agent, act func(), tool string, pairs ...any) harness.Reply {
	replies := make(chan harness.Reply, 1)
	go func() {
		defer close(replies)
		replies <- a.Call("more", "tool", tool, "args", args(pairs...))
	}()
	act()
	return <-replies
}

func TestAHighlightIsSeenByThePersonAndNotByTheAgent(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.Headless, s.BrowserArgs = new(false), s.BrowserArgs+harness.Display(t) })
	a.Open(`<button style="position:absolute;left:100px;top:100px;width:80px;height:30px" onclick="note('paid')">Pay</button>`)
	a.More("highlight", "eid", "btn-pay", "caption", "<b>This one</b>")
	picture, err := png.Decode(bytes.NewReader(a.Do("screenshot").Images[0]))
	if err != nil {
		t.Fatal(err)
	}
	if red, green, _, _ := picture.At(96, 115).RGBA(); red>>8 != 0xd6 || green != 0 {
		t.Errorf("beside the button the picture has %v, and no outline", picture.At(96, 115))
	}
	a.Do("snapshot", "diff", true).Has(`<diff type="none"/>`)
	a.Do("snapshot").Lacks("This one")
	a.Do("read_page").Lacks("This one")
	a.Click("btn-pay")
	a.Expect("paid")
	a.MoreRefused("not_found", "highlight", "eid", "btn-nothing")
}

func TestThePersonPicksAnElementWithoutWorkingIt(t *testing.T) {
	a, person := beside(t)
	frame := harness.CrossSite(a.Page(`<button style="position:fixed;inset:0;width:100%" onclick="note('framed')">Framed</button>`))
	url := a.Page(`<ul><li>Ada <button onclick="note('ada')">Delete</button><li>Bob <button id="bob" onclick="note('bob')"><b>Delete</b></button></ul><p>Total 12</p><iframe src="` + frame + `"></iframe>`)
	a.Do("navigate", "url", url)
	pick := func(css string) harness.Reply {
		return meanwhile(a, func() {
			person.SeeOverlay(url)
			person.Click(url, css)
		}, "pick_element")
	}
	pick("#bob").Has(`eid="btn-delete-bob"`)
	a.Do("get_element", "eid", pick("p").Match(`eid="([^"]+)"`)).Has("Total 12")
	pick("iframe").Has(`eid="btn-framed"`)
	meanwhile(a, func() { person.Answer(url) }, "pick_element").Has(`code="blocked"`, "Cancel")
	a.MoreRefused("timeout", "pick_element", "timeout_ms", 1)
	// A button that was never picked, so that a pick that clicked cannot pass for this click.
	person.Click(url, "li:first-child button")
	a.Expect("ada")
}

func TestAHandOverLastsThroughASignIn(t *testing.T) {
	a, person := beside(t)
	home := a.PageAt("/home", `<h1>Welcome</h1><dialog><p>Tips</p></dialog><script>$('dialog').showModal()</script>`)
	url := a.Page(`<form action="/home" method="post"><label>Password <input type="password"></label></form>`)
	a.Do("navigate", "url", url)
	meanwhile(a, func() {
		person.SeeOverlay(url)
		person.Click(url, "input")
		person.Type(url, "orchid-77\n")
		person.Answer(home)
	}, "hand_over", "message", "Please sign in").Has(`<baseline reason="navigation"`, "Tips", "done").Lacks("Please sign in")
	person.See(home, "!document.querySelector('div')")
}

func TestWithNoWindowAndNoViewerTheAgentGetsAnAddressToPassOn(t *testing.T) {
	a := start(t)
	a.Visit("/plain.html")
	url := a.MoreRefused("blocked", "hand_over", "message", "Sign in").Has("no window").Match(`http://127\.0\.0\.1:\d+/live/\w{26}/`)
	a.MoreRefused("blocked", "highlight", "eid", "btn-save").Has(url)
	a.MoreRefused("blocked", "recording", "action", "start", "source", "person").Has(url)
	a.MoreRefused("timeout", "pick_element", "timeout_ms", 1).Has(url)
	a.More("live_view").Has(url)
}

func TestACaptchaIsReportedWhileItShows(t *testing.T) {
	a := start(t)
	a.PageAt("/recaptcha/api2/anchor", "<p>Challenge")
	a.Open(`<iframe src="/recaptcha/api2/anchor?size=invisible"></iframe><p>An article about CAPTCHA design`).Lacks("<captcha")
	a.Open(`<iframe title="Check" src="/recaptcha/api2/anchor"></iframe><button onclick="$('iframe').remove()">Skip</button>`).Has(`<captcha eid="elt-check"`, "hand_over")
	a.Click("btn-skip").Lacks("<captcha")
	a.Open(`<p>Type the letters: <input name="captcha_answer">`).Has("<captcha")
}

func TestAPersonsWorkIsRecordedAndReplayed(t *testing.T) {
	a, person := beside(t)
	list := a.PageAt("/list", `<ul><li>Ada <button>Delete</button><li>Bob <button id="bob" onclick="confirm('Sure?') && note('deleted bob')">Delete</button></ul>`)
	last := a.PageAt("/last", `<label><input type="checkbox" hidden onchange="note('agreed')">Agree</label>`)
	url := a.Page(`<form action="/list" method="post" onsubmit="note([$('#user').value, $('#pin').value, $('select').value].join())">
<label>User <input id="user"></label><label>Team <select><option>Red<option>Blue</select></label><label>PIN <input id="pin"></label><button>Enter</button></form>`)
	a.Do("navigate", "url", url)
	a.More("recording", "action", "start", "source", "person")
	person.Click(url, "#user")
	person.Type(url, "ada")
	person.See(url, "!document.querySelector('select').focus()")
	person.Type(url, "B")
	person.Click(url, "#pin")
	person.Type(url, "4711\n")
	person.SeeOverlay(list)
	person.Click(list, "#bob")
	harness.Eventually(t, "the person was asked", func() bool { return person.Tab(list).Info().Dialog != nil })
	_ = person.Tab(list).Answer(t.Context(), true, "")
	a.Await("deleted bob")
	_ = person.Tab(list).Navigate(t.Context(), last)
	person.SeeOverlay(last)
	person.Click(last, "label")
	a.Await("agreed")
	a.Do("snapshot").Lacks("Recording")
	a.More("recording", "action", "stop", "name", "tidy", "params", args("user", "ada")).Has(`steps="9" params="PIN* user"`)
	a.More("recording", "action", "read", "name", "tidy").Has("btn-delete-bob").Lacks("4711")

	a.More("recording", "action", "replay", "name", "tidy", "params", args("user", "eve", "PIN", "1234"))
	a.Expect("ada,4711,Blue", "deleted bob", "agreed", "eve,1234,Blue", "deleted bob", "agreed")
}
