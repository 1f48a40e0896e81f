package test

import (
	"testing"

	"agentweb/internal/harness"
)

// openWidget opens a field with a floating box under it. The script has offer(names, onPick) to fill that box.
func openWidget(a *harness.Agent, field, script string) {
	a.Open(`<style>#field{border:1px solid;width:300px;min-height:24px} .chip{display:inline-block;margin:2px}
#pop{position:absolute;width:300px;background:white} #pop div{cursor:pointer}</style>
<form onsubmit="return false">` + field + `<div id="pop"></div><p><button>Save</button></form><script>
const shut = () => pop.replaceChildren();
const offer = (names, onPick, role) => pop.replaceChildren(...names.map(name => {
  const row = Object.assign(document.createElement('div'), {textContent: name, onclick: () => onPick(name)});
  if (role) row.role = role;
  row.onmousedown = e => e.preventDefault();
  return row }));
addEventListener('keydown', e => e.key === 'Escape' && shut());` + script + `</script>`)
}

func TestASuggestionIsPickedInAFieldWithNoRole(t *testing.T) {
	a := start(t)
	openWidget(a, `<label>City <input id="city"></label>`, `city.onblur = shut;
city.oninput = () => offer(['Linz', 'Linz Land'], name => { city.value = name; note('picked ' + name); shut() })`)
	a.Do("fill_form", "fields", fields("inp-city", "Linz")).Lacks("Linz Land")
	a.Do("fill_form", "fields", fields("inp-city", "Lin")).Has(`val="Lin"`)
	a.ExpectNoMore("picked Linz")
}

const (
	skillsField = `<div id="field" role="combobox" tabindex="0" aria-label="Skills"></div>`
	skills      = `const chosen = new Set(['Legal']), all = ['Design', 'Legal', 'Sales'];
const toggle = name => { chosen.delete(name) || chosen.add(name); draw() };`
	chips = `const draw = () => field.innerHTML = [...chosen].map(name => '<span class="chip">' + name + '</span>').join('');
const open = () => offer(all.filter(name => !chosen.has(name)), name => { toggle(name); open() }, 'option');`
)

func TestOldValuesGoFromAListThatDoesNotSayItHoldsSeveral(t *testing.T) {
	for name, script := range map[string]string{
		"in one text": `const draw = () => field.textContent = [...chosen].join(', ');
field.onclick = () => offer(all, toggle, 'option');`,
		"with a highlight that reads as chosen": `pop.role = 'listbox'; pop.ariaMultiSelectable = true;
const draw = () => field.innerHTML = [...chosen].map(name =>
  '<span class="chip">' + name + '<button onclick="toggle(this.previousSibling.data)">×</button></span>').join('');
const open = () => { offer(all.filter(name => !chosen.has(name)), name => { toggle(name); open() }, 'option');
  pop.firstChild?.setAttribute('aria-selected', true) };
field.onclick = e => e.target === field && open();`,
		"as chips that a key deletes": chips + `field.onclick = e => e.target === field ? open() : e.target.id = 'marked';
field.onkeydown = e => e.key === 'Backspace' && toggle(marked.textContent);`,
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			openWidget(a, skillsField, skills+script+`draw()`)
			a.Do("select", "eid", "sel-skills", "values", []string{"Design", "Sales"})
			a.Eval(`[...chosen].join()`).Has(">Design,Sales<")
		})
	}
}

func TestAnOldValueThatStaysFailsTheCall(t *testing.T) {
	a := start(t)
	openWidget(a, skillsField, skills+chips+`field.onclick = open; draw()`)
	a.Refused("not_editable", "select", "eid", "sel-skills", "values", []string{"Design", "Sales"}).Has(`"Legal"`)
}

func TestACalendarIsTurnedByArrowsWhoseTextIsHidden(t *testing.T) {
	a := start(t)
	openWidget(a, `<label>Day <input id="day" readonly></label><style>table td{cursor:pointer}
a{display:inline-block;width:16px;height:16px;text-indent:-9999px;background:linear-gradient(red,red)}</style>`, `
let month = 10;
const draw = () => {
  const first = new Date(2030, month), days = new Date(2030, month + 1, 0).getDate();
  const cells = Array.from({length: days}, (_, i) => (i % 7 ? '' : '<tr>') + '<td>' + (i + 1)).join('');
  pop.innerHTML = '<a onclick="month--; draw()">Prev</a> ' + first.toLocaleString('en', {month: 'long', year: 'numeric'}) +
    ' <a onclick="month++; draw()">Next</a><table>' + cells + '</table>';
  pop.lastChild.onclick = e => { day.value = new Date(2030, month, e.target.textContent).toDateString(); note(day.value); shut() } };
day.onclick = draw`)
	a.Do("fill_form", "fields", fields("inp-day", "2031-02-04"))
	a.ExpectNoMore("Tue Feb 04 2031")
}

func TestACodeIsTypedIntoTheInputBehindItsCells(t *testing.T) {
	a := start(t)
	a.Open(`<div style="position:relative;width:200px;height:40px"><div style="height:40px">_ _ _ _</div>
<input autocomplete="one-time-code" aria-label="Code" oninput="this.value.length === 4 && note(this.value)"
style="position:absolute;top:0;width:1px;height:1px;opacity:0;pointer-events:none"></div>`)
	a.Type("inp-code", "4819")
	a.ExpectNoMore("4819")
}

func TestAListThatIsOnlyFadedOutIsOpenedFirst(t *testing.T) {
	a := start(t)
	a.Open(`<div id="c" role="combobox" tabindex="0" aria-label="Port" aria-controls="l" aria-expanded="false" onclick="show(true)">Hull</div>
<div id="l" role="listbox" style="position:absolute;opacity:0;transform:scaleY(0)"><div role="option">Hull</div><div role="option">Kiel</div></div>
<script>const show = on => { c.ariaExpanded = on; l.style.opacity = +on; l.style.transform = on ? 'none' : 'scaleY(0)' };
l.onclick = event => { note(c.textContent = event.target.textContent); show(false) }</script>`)
	a.Do("select", "eid", "sel-port", "value", "Kiel")
	a.ExpectNoMore("Kiel")
}

func TestACalendarIsTurnedByArrowsMadeOfBorders(t *testing.T) {
	a := start(t)
	a.Open(`<style>i{display:inline-block;padding:3px;margin:0 9px;border:solid;border-width:0 2px 2px 0;transform:rotate(-45deg)}
#c{position:absolute;width:250px;background:white}#c b{display:inline-block;width:30px;height:30px}</style>
<input id="d" aria-label="Day" readonly onclick="c.hidden = false"><div id="c" hidden></div><script>let month = 0;
const draw = () => { const last = new Date(2031, month + 1, 0);
c.innerHTML = '<p><i onclick="month--; draw()" style="rotate:180deg"></i><span style="display:inline-block">' + last.toLocaleString('en', {month: 'long', year: 'numeric'}) + '</span><i onclick="month++; draw()"></i></p>' +
Array.from({length: last.getDate()}, (_, i) => '<b onclick="pick(' + (i + 1) + ')">' + (i + 1) + '</b>').join('') }; draw();
const pick = day => { note(d.value = new Date(Date.UTC(2031, month, day)).toISOString().slice(0, 10)); c.hidden = true }</script>`)
	a.Do("fill_form", "fields", []any{map[string]any{"eid": "inp-day", "value": "2031-03-04"}})
	a.ExpectNoMore("2031-03-04")
}
