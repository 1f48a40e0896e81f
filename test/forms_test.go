package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestACheckoutWithOnlyGetFormFillFormAndClick(t *testing.T) {
	a := start(t)
	a.Do("navigate", "url", a.App("checkout.jsx", ""), "response", "none")

	a.Do("get_form").Has(`purpose="email" required="true"`, `blocked_by="inp-full-name inp-email inp-confirm-email"`, `matches="inp-email"`, `<next eid="inp-full-name">`)
	a.Do("fill_form", "fields", fields("inp-full-name", "Ada Ito", "inp-email", "ada@", "inp-confirm-email", "ada@example.com"))
	a.Do("get_form").Match(`<next eid="inp-email">.*incomplete`)
	a.Click("btn-continue").Has(`role="validation"`)
	a.Do("fill_form", "fields", fields("inp-email", "ada@example.com"), "submit", true).Has("hd-delivery")

	a.Do("get_form").Has(`options="Norway|Canada"`, `options="Standard|Express"`).Lacks("sel-province")
	// The province comes first here, though only the country reveals it.
	a.Do("fill_form", "fields", fields("sel-province", "Quebec", "sel-country", "Canada", "rad-standard", "Express", "inp-postal-code", "000", "inp-deliver-on", "2031-04-09", "chk-gift", true)).Lacks("<failed")
	a.Click("btn-continue").Has("We do not deliver to 000")
	a.Do("get_form").Has(`reveals="sel-province"`, `enables="inp-gift-message"`, `<next eid="inp-postal-code">We do not deliver to 000`)
	a.Do("fill_form", "fields", fields("inp-postal-code", "H2X", "chk-gift", true, "inp-gift-message", "Enjoy"), "submit", true).Has("hd-payment")

	a.Do("get_form").Has(`purpose="cc-number"`, `enabled="false" blocked_by=`)
	a.Do("fill_form", "fields", fields("inp-card-number", "4242424242424242", "chk-i-accept-the", "yes")).Lacks("4242")
	a.Click(a.Do("get_form").Match(`<next eid="([^"]+)">Nothing required`)).Has("Thank you")
	a.Expect("Ada Ito|ada@example.com|Canada|Quebec|H2X|Express|2031-04-09|Enjoy|16")
}

func TestReadingAFormChangesNothing(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(`<form aria-label="Framed"><label>Coupon <input required></label></form>`))
	a.Open(`<div><label>Project name <input required pattern="[a-z]+"></label><label>Seats <input type="number" min="2" max="9"></label><button>Create</button></div>
<div id="host"></div><iframe src="` + frame + `"></iframe><script>
$('#host').attachShadow({mode: 'closed'}).innerHTML = '<form><select aria-label="Year">` + repeat(40, "<option>20%d") + `</select></form>';
let events = 0;
for (const type of ['invalid', 'focusin', 'input', 'change']) addEventListener(type, () => events++, true);
new MutationObserver(() => events++).observe(document.body, {subtree: true, attributes: true, childList: true})</script>`)
	a.Eval("events = 0")
	a.Do("get_form").Has(`count="3"`, "inp-coupon", `<submit id="btn-create" blocked_by="inp-project-name"`, "25 more: use get_field").Lacks("purpose=")
	a.Do("get_form", "form_id", "form-framed").Has("inp-coupon").Lacks("inp-seats")
	a.Do("get_field", "eid", "inp-seats").Has("<format>", "<suggestion>2</suggestion>")
	a.Do("get_field", "eid", "sel-year").Has("|2040<")
	a.Refused("invalid_argument", "get_field", "eid", "btn-create")
	a.Refused("not_found", "get_form", "form_id", "form-none")
	a.Eval("events").Has(">0<")
	a.Eval("$('input').checkValidity(), events").Has(">1<")
}

func TestFillFormNamesEachFieldThatFailedAndDoesNotSubmit(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="note('sent ' + this[0].value); return false"><label>Name <input required></label><label>Size <select><option>S</select></label><button>Send</button></form>`)
	a.More("submit_form", "eid", "inp-name").Has(`role="validation"`)
	reply := a.Do("fill_form", "fields", fields("inp-name", "Ada", "sel-size", "XL", "inp-age", "3"), "submit", true).Has(`val="Ada"`, "not submitted")
	if failed := strings.Count(reply.Text, `<failed type="field"`); failed != 2 {
		t.Errorf("%d fields are said to have failed", failed)
	}
	a.Refused("invalid_argument", "fill_form", "fields", []any{})
	a.MoreRefused("not_found", "submit_form", "eid", "form-none")
	a.More("submit_form", "eid", "inp-name")
	a.Expect("sent Ada")
}

func TestAFormThatOnlyDeletesIsSentByItsButton(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="note(event.submitter.textContent); done.hidden = false; return false"><label><input type="checkbox"> I am sure</label>
<button type="button">Cancel</button><button>Delete project</button></form><p id="done" class="positive flash-message" hidden>Gone</p>`)
	a.Do("fill_form", "fields", fields("chk-i-am-sure", true), "submit", true).Has(`role="status"`).Lacks("no submit button")
	a.ExpectNoMore("Delete project")
}
