package test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func withNoBudget(s *settings.Settings) { s.MaxTokens = 0 }

// eachSeed runs a property on a few fixed seeds, or on as many as SEEDS says.
func eachSeed(t *testing.T, property func(t *testing.T, a *harness.Agent, seed int)) {
	a := start(t, withNoBudget)
	seeds, err := strconv.Atoi(os.Getenv("SEEDS"))
	if err != nil {
		seeds = 3
	}
	for seed := 1; seed <= seeds && !t.Failed(); seed++ {
		t.Logf("seed %d", seed)
		property(t, a, seed)
	}
}

var (
	history    = regexp.MustCompile(` (id|focused)="[^"]*"`)
	regionTags = regexp.MustCompile(`(?m)^</?region.*\n`)
)

// regions returns a state from its first region on.
func regions(state harness.Reply) string {
	_, rest, _ := strings.Cut(state.Text, "<region ")
	if rest == "" {
		return ""
	}
	return "<region " + strings.TrimSuffix(rest, "</state>")
}

// requireContent keeps a property from holding because nothing was read.
func requireContent(t *testing.T, state harness.Reply) harness.Reply {
	t.Helper()
	if len(linesOf(state)) == 0 {
		t.Fatalf("nothing was read:\n%s", state.Text)
	}
	return state
}

// The fresh extraction is of a second tab that replays the same changes before anything has read it.
func TestTheLiveModelEqualsAFreshExtraction(t *testing.T) {
	eachSeed(t, func(t *testing.T, a *harness.Agent, seed int) {
		size := []string{"large&reaching", "reaching", "large"}[seed%3]
		page := fmt.Sprintf("%s?seed=%d&%s", a.App("mutator.js", ""), seed, size)
		a.Do("navigate", "url", page)
		var live []string
		rounds := 6
		if strings.Contains(size, "large") {
			rounds = 3
		}
		for range rounds {
			for range 8 {
				a.Eval("mutate()")
				a.Do("snapshot", "diff", true)
			}
			live = append(live, regions(requireContent(t, a.Do("snapshot"))))
		}
		if live[0] == live[len(live)-1] {
			t.Fatal("the page did not change")
		}
		for i, was := range live {
			fresh := regions(a.Do("navigate", "url", fmt.Sprintf("%s&steps=%d", page, 8*(i+1)), "response", "full"))
			if was, fresh = history.ReplaceAllString(was, ""), history.ReplaceAllString(fresh, ""); was != fresh {
				t.Fatalf("after %d changes the live model is\n%s\nand a fresh one is\n%s", 8*(i+1), was, fresh)
			}
		}
	})
}

var (
	firstID   = regexp.MustCompile(`^<\w+ id="([^"]+)"|^<text>.*?<\w+ id="([^"]+)"`)
	removal   = regexp.MustCompile(`<removed(?: id="([^"]+)")?(?: under="[^"]*")?(?:/>|>([^<]*)</removed>)`)
	diffMarks = regexp.MustCompile(` (focused|under)="[^"]*"`)
)

func linesOf(state harness.Reply) []string {
	return slices.DeleteFunc(strings.Split(diffMarks.ReplaceAllString(regionTags.ReplaceAllString(regions(state), ""), ""), "\n"), func(line string) bool { return line == "" })
}

// keyOf is a line's first id, or else the line itself.
func keyOf(line string) string {
	if ids := firstID.FindStringSubmatch(line); ids != nil {
		return ids[1] + ids[2]
	}
	return line
}

func TestABaselinePlusItsDiffsEqualsTheNextBaseline(t *testing.T) {
	eachSeed(t, func(t *testing.T, a *harness.Agent, seed int) {
		known := map[string]string{}
		learn := func(state harness.Reply) {
			if strings.Contains(state.Text, "<baseline") {
				clear(known)
			}
			for _, gone := range removal.FindAllStringSubmatch(state.Text, -1) {
				delete(known, gone[1])
				delete(known, "<text>"+gone[2]+"</text>")
			}
			for _, line := range linesOf(state) {
				// An id is in one line only.
				for _, id := range regexp.MustCompile(` id="[^"]+"`).FindAllString(line, -1) {
					maps.DeleteFunc(known, func(_, old string) bool { return strings.Contains(old, id) })
				}
				known[keyOf(line)] = line
			}
		}
		learn(a.Do("navigate", "url", fmt.Sprintf("%s?reaching&seed=%d", a.App("mutator.js", ""), seed+100)))
		for range 8 {
			for range 5 {
				a.Eval("mutate()")
				learn(a.Do("snapshot", "diff", true))
			}
			told := slices.Sorted(maps.Values(known))
			next := requireContent(t, a.Do("snapshot"))
			if shown := slices.Compact(slices.Sorted(slices.Values(linesOf(next)))); !slices.Equal(told, shown) {
				t.Fatalf("the diffs add up to\n%s\nand the baseline is\n%s", strings.Join(told, "\n"), strings.Join(shown, "\n"))
			}
		}
	})
}

func TestAnyPageTextStaysText(t *testing.T) {
	pieces := []string{"<", ">", "&", `\"`, "'", "]]>", "-->", "<!--", "</region>", `<btn id=\"forged\">`, "&amp;", "&#0;", `\u0000`, `\u0008`, `\ud83d`, `\udc00`, `\uffff`, `\u202e`, `\r\n`, "👩‍👩‍👧", "語", " ", "word"}
	eachSeed(t, func(t *testing.T, a *harness.Agent, seed int) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		a.Open(`<h1></h1><p></p><button></button><input><a></a><select><option></select><div role="status"></div><table><tr><th>A<tr><td></table>`)
		for range 6 {
			text := "word "
			for range 1 + random.IntN(400) {
				text += pieces[random.IntN(len(pieces))]
			}
			a.Eval(`const text = "` + text + `"; for (const e of document.querySelectorAll('h1,p,button,a,option,div,td')) e.textContent = text;
document.title = $('input').value = $('input').placeholder = $('a').href = text; console.log(text); text`)
			for _, reply := range []harness.Reply{
				a.Do("snapshot", "diff", true), a.Do("snapshot", "max_tokens", 300), a.Do("find", "label", "word"), a.Do("get_form"), a.Do("read_page", "max_tokens", 50),
				a.Do("console"), a.Do("list_pages"), a.More("get_html"), a.More("get_table"), a.Call("click", "eid", "btn-word-none"),
			} {
				// A reply that holds none of the text could not have been forged by it.
				reply.Has("word")
				for decoder := xml.NewDecoder(strings.NewReader(reply.Text)); ; {
					token, err := decoder.Token()
					if err != nil {
						break
					}
					if element, ok := token.(xml.StartElement); ok && len(element.Attr) > 0 && element.Attr[0].Value == "forged" {
						t.Fatal("page text became an element")
					}
				}
			}
		}
	})
}

func TestAnOldIDHitsItsOwnRecordOrIsRefused(t *testing.T) {
	button := regexp.MustCompile(`<btn id="([^"]+)"`)
	eachSeed(t, func(t *testing.T, a *harness.Agent, seed int) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		page := a.App("records.js", "")
		for i, shape := range []string{"table", "list", "cards", "long", "dialog", "detail"} {
			// meant holds each id's record as it was last shown, and latest the ids of the last state.
			meant := map[string]string{}
			var latest []string
			look := func(state harness.Reply) {
				latest = nil
				records := recordsOf(t, a.Eval("records()"))
				for n, found := range button.FindAllStringSubmatch(requireContent(t, state).Text, -1) {
					meant[found[1]], latest = records[n], append(latest, found[1])
				}
			}
			look(a.Do("navigate", "url", fmt.Sprintf("%s?seed=%d&shape=%s&language=%d", page, seed, shape, seed+i)))
			for range 8 {
				present := recordsOf(t, a.Eval("edit()"))
				ids := latest
				if random.IntN(4) == 0 {
					ids = slices.Sorted(maps.Keys(meant))
				}
				id := ids[random.IntN(len(ids))]
				reply, want := a.Call("click", "eid", id), meant[id]
				if reply.Failed {
					unchanged := slices.Contains(latest, id) && slices.Contains(present, meant[id])
					if want = "nobody"; reply.Code() != "stale" || unchanged {
						t.Fatalf("%s was refused, and the page has %q", id, present)
					}
				}
				if hit := a.Eval("takeHit()").Content(); hit != want {
					t.Fatalf("%s hit %s, want %s", id, hit, want)
				}
				look(a.Do("snapshot"))
			}
		}
	})
}

func recordsOf(t *testing.T, list harness.Reply) (records []string) {
	t.Helper()
	if err := json.Unmarshal([]byte(list.Content()), &records); err != nil {
		t.Fatal(err)
	}
	return records
}
