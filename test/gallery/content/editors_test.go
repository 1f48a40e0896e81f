package content

import (
	"fmt"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

var (
	codeEditors = []string{"codemirror.js", "monaco.js"}
	richEditors = []string{"tiptap.js", "lexical.js"}
)

// sourceCode is the document of pages/page.js.
func sourceCode() string {
	lines := make([]string, 500)
	for i := range lines {
		lines[i] = fmt.Sprintf(`%scall%d("a < b", [%d]);`, strings.Repeat("  ", i%3), i+1, i)
	}
	return strings.Join(lines, "\n")
}

func sourceStory(format string) string {
	var story strings.Builder
	for line := 1; line <= 500; line++ {
		fmt.Fprintf(&story, format, line)
	}
	return story.String()
}

func requireText(t *testing.T, got, want string) {
	t.Helper()
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	if from := max(0, same-40); got != want {
		t.Fatalf("at %d it reads %.120q, want %.120q", same, got[from:], want[from:])
	}
}

func edit(a *harness.Agent, eid, old, replacement string) harness.Reply {
	return a.Do("edit", "eid", eid, "old", old, "new", replacement)
}

func TestALongProgramIsReadAppendedToAndEdited(t *testing.T) {
	each(t, codeEditors, func(t *testing.T, page string) {
		a, want := open(t, page, "call3"), sourceCode()
		eid := a.Do("snapshot").Match(`<inp id="([^"]+)" type="code"[^>]* partial="true"`)
		requireText(t, a.Do("read_page", "eid", eid, "max_tokens", 0).Content(), want)
		cursor := a.Do("read_page", "eid", eid).Match(`cursor="([^"]+)"`)
		a.Do("read_page", "cursor", cursor).Match(`^<result type="editor"[^>]*>\n *call\d+\(`)

		a.Do("find", "regex", `call40\d\(`, "offset", 2, "limit", 3).Has(`count="3" total="10"`, `line="402"`, "call404(", "offset=5")

		const added = "\nif (done) {\n    finish([1, 'two']);\n}"
		a.Type(eid, added).Lacks("differs", "clipboard")
		edit(a, eid, `call250("a < b"`, "first(é);\n\tsecond(\"(\"").Has("second")
		edit(a, eid, "call3(\"a < b\", [2]);\n", "")
		want = strings.NewReplacer(`call250("a < b"`, "first(é);\n\tsecond(\"(\"", "call3(\"a < b\", [2]);\n", "").Replace(want + added)
		a.Refused("ambiguous", "edit", "eid", eid, "old", "call40", "new", "x")
		a.Refused("not_found", "edit", "eid", eid, "old", "call501", "new", "x")
		requireText(t, held(t, a, "app.text()"), want)

		a.Type(eid, "let a;", "clear", true)
		a.Type(eid, "// top\n", "at", "start")
		requireText(t, held(t, a, "app.text()"), "// top\nlet a;")
		a.Do("snapshot").Lacks("partial")
	})
}

func TestALockedEditorIsReadAndNotChanged(t *testing.T) {
	each(t, codeEditors, func(t *testing.T, page string) {
		a := open(t, page+"?locked=1", "call3")
		eid := a.Do("snapshot").Match(`<inp id="([^"]+)" type="code"`)
		a.Refused("not_editable", "edit", "eid", eid, "old", "call499", "new", "x")
		a.Refused("not_editable", "type", "eid", eid, "text", "x", "clear", true)
		requireText(t, a.Do("read_page", "eid", eid, "max_tokens", 0).Content(), sourceCode())
	})
}

func TestNoReadingToolPresentsTheDrawnLinesAsTheWhole(t *testing.T) {
	each(t, append([]string{"xterm.js", "xterm.js?webgl=1"}, codeEditors...), func(t *testing.T, page string) {
		a, far := open(t, page, "<inp"), "call400("
		eid := a.Do("snapshot").Match(`<inp id="([^"]+)"`)
		if strings.HasPrefix(page, "xterm") {
			a.Type(eid, "seq 100", "submit", true)
			far = "number 17\n"
		}
		a.Do("snapshot").Has(`partial="true"`)
		a.Do("find", "label", far).Has(`total="1"`, `<text eid="`+eid+`" line="`, strings.TrimSpace(far)).Lacks("partial")
		a.Do("find", "label", "nowhere").Has(`total="0"`, "were searched too")
		a.Do("find", "label", far, "deep", true).Has(`total="1"`)
		a.Do("find", "label", far, "kind", "textbox").Has(`count="0"`, "partial", "read_page")
		a.Do("read_page", "max_tokens", 0).Has(far)
		a.Do("screenshot", "fullPage", true).Has("partial")
		a.More("get_field", "eid", eid).Has("partial")
		a.More("get_html").Has("partial", "read_page")
		a.More("pdf").Has("partial", "read_page")
	})
}

func TestALongStoryIsReadAppendedToAndEdited(t *testing.T) {
	each(t, richEditors, func(t *testing.T, page string) {
		a := open(t, page, "Line 3")
		read := a.Do("read_page", "eid", "inp-story", "max_tokens", 0).Content()
		requireText(t, read+"\n\n", sourceStory("Line %d has **bold** words.\n\n"))

		a.Type("inp-story", " The end.")
		edit(a, "inp-story", "Line 400 has bold words.", "Row 400 has bold terms!")
		edit(a, "inp-story", "300 has bold", "300 has brave")
		edit(a, "inp-story", "200 has bold words", "200 has words")
		edit(a, "inp-story", "Line 100 has", "Line 100.\nIt has")
		edit(a, "inp-story", "words.\nLine 51 ", "words, and 51 ")
		a.Refused("ambiguous", "edit", "eid", "inp-story", "old", "has bold", "new", "x")
		a.Refused("not_found", "edit", "eid", "inp-story", "old", "7 has **bold**", "new", "x").Has("Markdown")
		want := strings.NewReplacer(
			"500 has <strong>bold</strong> words.", "500 has <strong>bold</strong> words. The end.",
			"Line 400 has <strong>bold</strong> words.", "Row 400 has <strong>bold</strong> terms!",
			"300 has <strong>bold", "300 has <strong>brave",
			"200 has <strong>bold</strong> words", "200 has words",
			"Line 100 has", "Line 100.</p><p>It has",
			"words.</p><p>Line 51 ", "words, and 51 ",
		).Replace(sourceStory("<p>Line %d has <strong>bold</strong> words.</p>"))
		requireText(t, held(t, a, "app.text()"), want)
	})
}
