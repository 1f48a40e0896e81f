package test

import (
	"fmt"
	"strings"
	"testing"
)

func TestACodeFillsItsBoxes(t *testing.T) {
	a := start(t)
	a.Visit("/cases/code-in-six-boxes.html")
	a.Type("role=textbox:Digit 1", "481926").Lacks("differs")
	a.ExpectNoMore("481926")
}

func TestLettersBeyondASCIIAreKeys(t *testing.T) {
	a := start(t)
	a.Visit("/cases/keys-beyond-ascii.html")
	for _, town := range []string{"Омск", "Tromsø"} {
		a.Type("inp-town", town, "clear", true)
		a.Await(town)
	}
}

func TestTextGoesWhereItIsTold(t *testing.T) {
	for name, field := range map[string]string{
		"input":     `<input aria-label="Note" value="bd">`,
		"rich text": `<div contenteditable aria-label="Note">bd</div>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			a.Open(field)
			a.Refused("not_editable", "type", "text", "x").Has("Nothing has the focus")
			a.Type("inp-note", "a", "at", "start").Has(`val="abd"`)
			a.Do("press", "key", "ArrowRight")
			a.Type("inp-note", "c", "at", "caret").Has(`val="abcd"`)
			a.Type("inp-note", "e").Has(`val="abcde"`)
			a.Do("type", "text", "f").Has(`val="abcdef"`).Lacks("differs")
		})
	}
}

func TestAFrameInDesignModeIsTypedInto(t *testing.T) {
	a := start(t)
	state := a.Open(`<iframe title="Letter" srcdoc="<p>Dear</p>" onload="this.contentDocument.designMode = 'on'"></iframe>`)
	a.Type(state.Match(`<inp id="([^"]+)"`), " Ida").Lacks("differs")
	a.Eval(`frames[0].document.body.innerText.replace(/\s/g, ' ')`).Has("Dear Ida")
}

func TestOnlyALossIsCalledADifference(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Short" maxlength="4">
<input aria-label="Card" oninput="this.value = this.value.replace(/ /g, '').replace(/(...)(?=.)/g, '$1 ')">
<textarea aria-label="Terminal" style="opacity:0" oninput="screen1.append(this.value); this.value = ''"></textarea>
<pre id="screen1">$ </pre>`)
	a.Type("inp-card", "123456789").Has(`val="123 456 789"`).Lacks("differs")
	a.Type("inp-terminal", "ls").Has("$ ls").Lacks("differs")
	a.Type("inp-short", "abcdef").Has("differs")
}

func TestAFormIsNotSentWithoutAValueThatItDropped(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="note('sent'); return false"><input aria-label="City" role="combobox" onblur="this.value = ''">
<button>Send</button></form>`)
	a.Refused("not_found", "fill_form", "fields", fields("inp-city", "Oslo"), "submit", true).Has("nothing was submitted")
	a.ExpectNoMore()
}

func TestALongFormIsDescribed(t *testing.T) {
	a := start(t)
	var page strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&page, `<label>Answer %d <input></label><input type="radio" name="r%d" aria-label="Yes">`, i, i/2)
	}
	a.Open(`<form>` + page.String() + `</form>`)
	a.Do("get_form", "offset", 1490).Has("Answer 999", `options="Yes|Yes"`)
}

func TestANumberIsTypedIntoAFieldThatIsNeverEmpty(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Guests" value="5" oninput="this.value = Math.max(5, this.value)">`)
	a.Type("inp-guests", "12", "clear", true).Has(`val="12"`).Lacks("differs")
}
