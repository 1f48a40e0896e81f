package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func edit(a *harness.Agent, eid, old, replacement string) harness.Reply {
	return a.Do("edit", "eid", eid, "old", old, "new", replacement)
}

func refusedEdit(a *harness.Agent, code, eid, old, replacement string) harness.Reply {
	return a.Refused(code, "edit", "eid", eid, "old", old, "new", replacement)
}

func TestEditChangesOnePlaceInAPlainField(t *testing.T) {
	a := start(t)
	a.Open(`<body onchange="note(event.target.value)"><textarea aria-label="Notes">` + repeat(500, "line %d;\n") + `</textarea>
<input aria-label="Mail" type="email" value="ada@old.test"><input aria-label="Mood" value="aaa 👍🏻 ok" maxlength="12">`)
	edit(a, "inp-notes", "line 400;\nline 401;", "one\r\n  two")
	edit(a, "inp-mail", "old", "new")
	edit(a, "inp-mood", "👍🏻", "👍🏿")
	edit(a, "inp-mood", " ok", "")
	refusedEdit(a, "ambiguous", "inp-mood", "aa", "b")
	refusedEdit(a, "not_found", "inp-notes", "line 7; line 8;", "b").Has("other spaces")
	refusedEdit(a, "not_editable", "inp-mood", "aaa", "far too long")
	refusedEdit(a, "invalid_argument", "inp-mood", "aaa", "a\nb")
	refusedEdit(a, "invalid_argument", "inp-mood", "", "b")
	a.Expect(strings.Replace(repeat(500, "line %d;\n"), "line 400;\nline 401;", "one\n  two", 1), "ada@new.test", "aaa 👍🏿 ok", "aaa 👍🏿")
}

func TestEditFailsWhereTheChangeDoesNotHold(t *testing.T) {
	a := start(t)
	a.Open(`<input aria-label="Town" value="Brest" onblur="value = 'Brest'"><input aria-label="Code" value="AB" oninput="value = value.toUpperCase()">
<input aria-label="Password" type="password" value="hunter22"><input aria-label="Fixed" readonly value="Brest"><button>Brest</button>`)
	refusedEdit(a, "not_editable", "inp-town", "est", "ive").Has("as it was")
	refusedEdit(a, "not_editable", "inp-code", "B", "c").Has("not as asked")
	refusedEdit(a, "blocked", "inp-password", "hunter", "x")
	refusedEdit(a, "not_editable", "inp-fixed", "est", "x")
	refusedEdit(a, "not_editable", "btn-brest", "est", "x")
}

func TestEditKeepsTheFormattingAroundIt(t *testing.T) {
	a := start(t)
	a.Open(`<div id="story" contenteditable aria-label="Story">
  <h2>A plan</h2>
  <p>Meet <em>Ada</em> at <a href="/port">the old port</a> by noon. <span contenteditable="false">@Bo</span> comes.</p>
  <ul><li>Bread <img src="/bread.png" width="9" height="9"> and salt</li><li>Tea</li></ul></div>`)
	edit(a, "inp-story", "Meet Ada at the old port by noon", "Call Eve at the new port before noon")
	edit(a, "inp-story", "A plan", "A better plan")
	edit(a, "inp-story", "Tea", "Green tea")
	refusedEdit(a, "not_editable", "inp-story", "Bo", "Cy")
	refusedEdit(a, "not_found", "inp-story", "Bread and salt", "Nothing")
	a.Eval(`note(story.innerHTML.replace(/\n */g, ''))`)
	a.Expect(`<h2>A better plan</h2><p>Call <em>Eve</em> at <a href="/port">the new port</a> before noon. <span contenteditable="false">@Bo</span> comes.</p>` +
		`<ul><li>Bread <img src="/bread.png" width="9" height="9"> and salt</li><li>Green tea</li></ul>`)
}

func TestEditWorksInAFrameThatIsInTheClear(t *testing.T) {
	a := start(t)
	a.Open(`<iframe srcdoc="<body contenteditable aria-label=Letter><p>Dear <b>Ada</b>,</p>"></iframe>
<div id="cover" style="position:fixed;inset:0;background:#eee"></div>`)
	refusedEdit(a, "covered", "inp-letter", "Dear", "Hello")
	a.Eval("cover.remove()")
	edit(a, "inp-letter", "Dear", "Hello")
	a.Eval("note(frames[0].document.body.innerHTML)")
	a.Expect("<p>Hello <b>Ada</b>,</p>")
}

func TestOlderCodeEditorsAreReadWholeAndEdited(t *testing.T) {
	a := start(t)
	a.Do("navigate", "url", a.App("code-editors.js", "<style>.CodeMirror{height:150px;overflow:hidden}.CodeMirror-scroll{height:100%;overflow:auto}</style>"))
	program := repeat(500, "  step(%d);\n")
	for _, eid := range []string{"inp-query", "inp-script"} {
		a.Type(eid, program, "clear", true).Has(`partial="true"`).Lacks("differs")
		edit(a, eid, "step(20);", "a(\nb")
		a.Type(eid, "end")
		a.Do("read_page", "eid", eid, "max_tokens", 0).Has("\n  step(1);", "  a(\nb\n", "step(250)", "step(500);\nend")
	}
	a.Click("btn-save")
	want := strings.Replace(program, "step(20);", "a(\nb", 1) + "end"
	a.Expect(want, want)
}

func TestAnUnknownEditorThatDrawsAWindowIsNotEdited(t *testing.T) {
	a := start(t)
	a.Open(`<div contenteditable aria-label="Log" style="height:200px;overflow:auto">` + repeat(12, "<div>entry %d</div>") +
		`<div contenteditable="false" style="height:9000px"></div></div>`).Has(`partial="true"`)
	a.Do("read_page", "eid", "inp-log").Has("entry 12", "Only the drawn lines")
	a.Do("find", "label", "entry 400").Has(`total="0"`, "Only the drawn lines")
	refusedEdit(a, "not_editable", "inp-log", "entry 7", "x")
}

func TestTypingInACellIsReadBack(t *testing.T) {
	a := start(t)
	a.Open(`<table><tr><th>Title<th>Fee<th>Shelf<th>Note<tbody id="rows"><tr><td>Dune<td>$1.00<td>A<td><input><tr><td>Emma<td>$2.00<td>A<td><input></table><script>
rows.ondblclick = ({ target: cell }) => {
  if (cell.cellIndex !== 1 && cell.cellIndex !== 2) return;
  const before = cell.textContent;
  cell.innerHTML = cell.cellIndex === 1 ? '<input>' : '<select><option>A<option>B</select>';
  const editor = cell.firstChild;
  editor.focus();
  editor.onblur = () => {
    cell.textContent = cell.cellIndex === 2 ? editor.value : isNaN(editor.value) ? before : '$' + (+editor.value).toFixed(2);
    rows.append(cell.parentNode);
    note(cell.parentNode.textContent);
  };
}</script>`)
	a.Type("cell=row-dune:Fee", "12.5").Has(`now reads "$12.50"`)
	a.Type("cell=row-emma:Shelf", "B")
	a.Refused("not_editable", "type", "eid", "cell=row-emma:Fee", "text", "much").Has("still reads", "$2.00")
	a.Expect("Dune$12.50A", "Emma$2.00B", "Emma$2.00B")
	a.Eval(`rows.rows[0].cells[1].textContent = 'on request'`)
	a.Do("snapshot")
	a.Refused("not_editable", "type", "eid", "cell=row-dune:Fee", "text", "request").Has("still reads")
	a.Do("snapshot")
	a.Type("cell=row-dune:Note", "torn").Has(`val="torn"`)
}

func TestAnEditorsSearchBoxIsShownAndALatePasteIsAwaited(t *testing.T) {
	a := start(t)
	a.Open(`<div class="monaco-editor" style="height: 200px"><textarea aria-label="Source"></textarea><div class="view-lines"><div class="view-line"></div></div>
<div><div role="dialog" aria-hidden="true" id="box"><input aria-label="Find"> No results</div></div></div>
<button onclick="box.ariaHidden = 'false'">Search</button><script>
$('textarea').onpaste = event => {
  const text = event.clipboardData.getData('text/plain');
  event.preventDefault();
  setTimeout(() => $('.view-line').textContent = text, 300);
}</script>`).Lacks("No results")
	a.Type("inp-source", "let a;").Has(`val="let a;"`).Lacks("differs")
	a.Click("btn-search").Has("inp-find", "No results")
}
