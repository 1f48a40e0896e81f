package test

import (
	"testing"

	"agentweb/internal/harness"
)

func TestOptionsAreListedAsTheOpenListShowsThem(t *testing.T) {
	a := start(t)
	a.Open(`<label>Account <select onchange="note(value)"><option hidden value="">Choose<optgroup label="Own"><option value="own">Savings<option>Cash</optgroup>
<optgroup label="Firm"><option value="firm">Savings</optgroup><option hidden>Closed</select></label>`).
		Has(`options="Choose|Own &gt; Savings|Cash|Firm &gt; Savings"`)
	a.Refused("disabled", "select", "eid", "sel-account", "value", "Closed").Has("hidden")
	a.Do("select", "eid", "sel-account", "value", "Firm > Savings").Has(`val="Firm &gt; Savings"`)
	a.ExpectNoMore("firm")
}

func TestAFieldThatTakesItsFirstSuggestionStopsAFormIfOthersFit(t *testing.T) {
	a := start(t)
	a.Open(`<form onsubmit="note(from.value); return false"><label>From <input id="from"></label><button>Search</button>
<div id="list" style="position:absolute;background:#fff"></div></form><style>#list>*{cursor:pointer}</style><script>
const places = ['Paris, TX (PRX)', 'Paris Orly (ORY)', 'London (LHR)', 'Londonderry (LDY)'];
from.oninput = () => list.innerHTML = places.filter(one => one.includes(from.value)).map(one => '<div>' + one + '</div>').join('');
from.onblur = () => { from.value = list.firstChild?.textContent ?? from.value; list.innerHTML = '' }</script>`)
	fields := func(value string) []any { return []any{args("eid", "inp-from", "value", value)} }
	a.Refused("ambiguous", "fill_form", "fields", fields("Paris"), "submit", true).Has("Paris Orly (ORY)")
	a.Do("fill_form", "fields", fields("London"), "submit", true).Has(`"London (LHR)" was chosen`)
	a.ExpectNoMore("London (LHR)")
}

func TestANumberInOtherDigitsIsTheSameNumber(t *testing.T) {
	a := start(t)
	a.Open(`<label>Sum <input onblur="value = value.replace(/\d/g, digit => '٠١٢٣٤٥٦٧٨٩'[digit])"></label>
<label>Count <input onblur="value = '٢٥'"></label>`)
	a.Do("fill_form", "fields", []any{args("eid", "inp-sum", "value", "250")}).Has(`val="٢٥٠"`)
	a.Refused("not_editable", "fill_form", "fields", []any{args("eid", "inp-count", "value", "250")})
}

func TestAControlThatLetsThePointerThroughIsRefusedAsDisabled(t *testing.T) {
	a := start(t)
	a.Open(`<button style="pointer-events:none" onclick="note('booked')">Book</button>`)
	a.Refused("disabled", "click", "eid", "btn-book").Has("lets no click reach")
	a.ExpectNoMore()
}

func TestAFileOfAnotherKindThanAskedForIsNoted(t *testing.T) {
	p := newProgram(t)
	a, _ := p.serve(harness.NewSite(t), "--isolated")
	a.Open(`<label>Scan <input type="file" accept=".pdf, image/*"></label>`)
	a.Do("upload", "eid", "inp-scan", "paths", p.write("list.html", "x")).Has("which list.html is not")
	for _, name := range []string{"March.PDF", "boat.png"} {
		a.Do("upload", "eid", "inp-scan", "paths", p.write(name, "x")).Has(name).Lacks("<note")
	}
}
