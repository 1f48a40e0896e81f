package test

import (
	"fmt"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestFieldsThatTakeAWholeValue(t *testing.T) {
	a := start(t)
	a.Open(`<form onchange="note(event.target.value)"><input type="time" aria-label="Start"><input type="number" aria-label="Count">
<input type="range" aria-label="Level"><input type="color" aria-label="Ink"><input type="datetime-local" aria-label="When"></form>`)
	a.Refused("invalid_argument", "type", "eid", "inp-start", "text", "noon").Has("HH:MM")
	a.Refused("invalid_argument", "type", "eid", "inp-count", "text", "many")
	a.Refused("invalid_argument", "type", "eid", "elt-level", "text", "400").Has("0 to 100")
	for _, pair := range [][2]string{{"inp-count", "3.5"}, {"inp-start", "14:30"}, {"elt-level", "70"}, {"inp-ink", "#ff8800"}, {"inp-when", "2031-04-09T08:15"}} {
		a.Type(pair[0], pair[1]).Has(`val="` + pair[1] + `"`)
	}
	a.Expect("3.5", "14:30", "70", "#ff8800", "2031-04-09T08:15")
}

func TestLongTextIsInsertedAndSlowTextIsKeyed(t *testing.T) {
	a := start(t)
	a.Open(`<textarea aria-label="Essay" onkeydown="keys++"></textarea><script>let keys = 0</script>`)
	a.Type("inp-essay", strings.Repeat("A long line.\n", 5000)+"End").Has("more characters").Lacks("differs")
	a.Eval(`[keys, $('textarea').value.length]`).Has("[0,65003]")
	a.Type("inp-essay", "abc", "clear", true, "slowly", true).Has(`val="abc"`)
	a.Eval("keys").Has(">4<")
}

func TestTheReplySaysWhenAValueDiffers(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Code" maxlength="3"><input aria-label="Digits" onbeforeinput="return /\d/.test(event.data)"><button>Send</button>`)
	a.Type("inp-code", "abcdef").Has(`val="abc">The value differs`)
	a.Refused("not_editable", "type", "eid", "inp-digits", "text", "abc").Has("took none")
	a.Refused("not_editable", "type", "eid", "btn-send", "text", "abc").Has("Use click")
}

func TestTextNeverGoesToAnotherField(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Name" oninput="if (this.value.length === 2) $('#chat').focus()"><input id="chat" aria-label="Chat">`)
	a.Refused("not_editable", "type", "eid", "inp-name", "text", "Grace").Has(`It now holds "Gr"`)
	a.Eval(`'[' + $('#chat').value + ']'`).Has("[]")
}

const autocomplete = `<input role="combobox" aria-label="City" aria-controls="list" aria-expanded="false" oninput="offer(this)"><ul id="list" role="listbox"></ul><script>
function offer(input) {
  clearTimeout(input.timer);
  input.timer = setTimeout(() => {
    const cities = ['Oslo', 'Osaka', 'Ottawa'].filter(city => input.value && city.startsWith(input.value));
    $('#list').innerHTML = cities.map(city => '<li role="option">' + city).join('');
    input.ariaExpanded = cities.length > 0;
  }, 150);
}
$('#list').onclick = e => { note($('input').value = e.target.textContent); $('#list').innerHTML = '' };
</script>`

func TestAnAutocompleteOffersItsOptionsInTheSameReply(t *testing.T) {
	a := start(t)
	a.Open(autocomplete)
	a.Type("inp-city", "Os").Has("elt-oslo", "elt-osaka").Lacks("Ottawa")
	a.Click("elt-osaka").Has(`val="Osaka"`)
	a.Do("select", "eid", "inp-city", "value", "Ottawa").Has(`val="Ottawa"`)
	a.Expect("Osaka", "Ottawa")
}

func TestSelect(t *testing.T) {
	a := start(t)
	a.Open(`<form onchange="note([...event.target.selectedOptions].map(o => o.value))">
<select aria-label="Size"><option value="s">Small<option value="m">Medium<option disabled>Large</select>
<select aria-label="Extras" multiple><option>Ham<option selected>Egg<option>Kale</select></form>`)
	a.Do("select", "eid", "sel-size", "value", "medium").Has(`val="Medium"`)
	a.Do("select", "eid", "sel-size", "index", 0).Has(`val="Small"`)
	a.Do("select", "eid", "sel-extras", "values", []string{"Ham", "Kale"}).Has(`val="Ham|Kale"`)
	a.Refused("not_found", "select", "eid", "sel-size", "value", "Tiny").Has("Small | Medium | Large")
	a.Refused("disabled", "select", "eid", "sel-size", "value", "Large")
	a.Refused("invalid_argument", "select", "eid", "sel-size")
	a.ExpectNoMore("m", "s", "Ham,Kale")
}

func TestPress(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="note('sent ' + this[0].value); return false"><input aria-label="First" value="old"><input aria-label="Second"><button>Send</button></form>`)
	a.Click("inp-second")
	a.Do("press", "key", "Shift+Tab").Has(`id="inp-first" val="old" focused="true"`)
	a.Do("press", "key", "a", "modifiers", []string{"Control"})
	a.Do("press", "key", "é").Has(`val="é"`)
	a.Refused("invalid_argument", "press", "key", "hello").Has("use type")
	a.Type("inp-first", "!", "submit", true)
	a.Expect("sent é!")
}

func TestFocusSelectionAndClipboard(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	a.Open(`<p>Order <b>AB-12</b> is ready</p><input aria-label="Reference" value="!"><input type="password" aria-label="Password" value="x">
<button onclick="navigator.clipboard.writeText('shared link')">Copy link</button>`)
	a.MoreRefused("not_found", "clipboard", "action", "copy")
	a.More("select_text", "text", "AB-12 is").Has("<selected>AB-12 is</selected>")
	a.More("clipboard", "action", "copy")
	a.More("focus", "eid", "inp-reference", "caret", "start").Has(`focused="true"`)
	a.More("clipboard", "action", "paste").Has(`val="AB-12 is!"`)
	a.MoreRefused("blocked", "clipboard", "action", "copy", "eid", "inp-password")
	a.MoreRefused("not_found", "select_text", "text", "nowhere")
	a.MoreRefused("not_editable", "focus", "eid", "text=Order")
	a.Click("btn-copy-link")
	a.More("clipboard", "action", "read").Has("<clipboard>shared link")
}

func TestAnAmountThatLosesItsPointIsNotKept(t *testing.T) {
	a := start(t)
	a.Open(`<label>Price <input oninput="value = value.replace(/\D/g, '')"></label>`)
	a.Refused("not_editable", "fill_form", "fields", fields("inp-price", "1,250.50")).Has("125050")
}

func TestKeysWaitForAFieldThatPlacesItsCaretAfterTheFocus(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Phone" onfocus="setTimeout(() => { value = ''; note('placed') }, 90)">
<input aria-label="Fax" onfocus="requestAnimationFrame(() => note('held ' + value.length))">`)
	a.Type("inp-phone", "2025550143").Lacks("differs")
	a.Type("inp-fax", "2025550199")
	a.Expect("placed", "held 0")
	a.Eval("$('input').value").Has("2025550143")
}

// openTags opens a form whose first field keeps a tag only on Enter, or if told to when it loses the focus.
func openTags(a *harness.Agent, keepsOnLeaving bool) {
	a.Open(`<form onsubmit="event.preventDefault(); note('sent ' + tags.textContent)"><div><div><div><span id="tags"></span>
<input id="to" aria-label="To"></div></div></div><input aria-label="Subject"><button type="button" onclick="keep(last)">Add</button><button>Send</button></form>
<script>let last; const keep = text => { tags.textContent = text; to.value = '' };
to.onkeydown = event => { if (event.key === 'Enter') event.preventDefault(), keep(to.value) };
to.onblur = () => { last = to.value; if (` + fmt.Sprint(keepsOnLeaving) + `) keep(last); to.value = '' }</script>`)
}

func TestAFormIsNotSentWithoutTextThatAFieldDropped(t *testing.T) {
	a := start(t)
	openTags(a, false)
	a.Type("inp-to", "lena")
	a.Refused("not_editable", "click", "eid", "btn-send").Has("inp-to dropped the typed text")
	a.Type("inp-to", "lena")
	a.Click("inp-subject")
	a.Refused("not_editable", "click", "eid", "btn-send")
	a.Click("btn-send")
	a.Type("inp-to", "ada", "submit", true)
	a.Click("btn-send")
	a.Type("inp-to", "ada")
	a.Click("btn-add")
	a.Click("btn-send")
	openTags(a, true)
	a.Type("inp-to", "omar")
	a.Click("btn-send")
	a.ExpectNoMore("sent ", "sent ada", "sent ada", "sent omar")
}

func TestAFieldThatItsFormResetHasDroppedNothing(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="event.preventDefault(); note('sent'); reset()"><input aria-label="Name"><input aria-label="Sum"><button>Send</button></form>`)
	a.Type("inp-name", "Ada")
	a.Type("inp-sum", "four", "submit", true)
	a.Click("btn-send")
	a.ExpectNoMore("sent", "sent")
}

func TestABriefBatchListsAFieldThatIsEmptyAgain(t *testing.T) {
	a := start(t, brief)
	openTags(a, false)
	a.Do("batch", "steps", []any{step("type", "eid", "inp-to", "text", "lena"), step("type", "eid", "inp-subject", "text", "Fees")}).
		Has(`<inp id="inp-to">To</inp>`)
}

func TestAnEditorThatPutsItsSelectionBackIsStillClearedOrAddedTo(t *testing.T) {
	a := start(t)
	page := `<div id="e" contenteditable aria-label="Message"><p>Old words</p><blockquote>Quote</blockquote></div>
<script>e.onfocus = () => setTimeout(() => getSelection().collapse(e.firstChild, 0), 20)</script>`
	a.Open(page)
	a.Type("inp-message", "New", "clear", true).Has(`val="New"`)
	a.Open(page)
	a.Type("inp-message", "d").Has(`Quoted"`)
}

func TestTypingFailsWhereTheOldTextCannotBeCleared(t *testing.T) {
	a := start(t)
	a.Open(`<div id="e" contenteditable aria-label="Message"><p>Old words</p></div><button onclick="note('sent')">Send</button>
<script>e.onkeydown = () => { if (!getSelection().isCollapsed) getSelection().collapse(e.firstChild, 0) }</script>`)
	a.Refused("not_editable", "batch", "steps", []any{
		step("type", "eid", "inp-message", "text", "New", "clear", true), step("click", "eid", "btn-send"),
	}).Has("kept its old text")
	a.Call("fill_form", "fields", []any{map[string]any{"eid": "inp-message", "value": "Newer"}}).Has("<error")
	a.ExpectNoMore()
}

func TestLinesThatAnEditorDoesNotTakeAsAPasteAreInsertedAtOnce(t *testing.T) {
	a := start(t)
	a.Open(`<div contenteditable aria-label="Letter" onkeydown="if (event.key.length == 1) note('key')"><p>Old</p></div>`)
	a.Type("inp-letter", "One\nTwo", "clear", true).Lacks("<note").Match(`val="One(&#10;)+Two"`)
	a.ExpectNoMore()
}
