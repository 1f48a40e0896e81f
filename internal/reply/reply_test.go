package reply_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"agentweb/internal/reply"
	"agentweb/internal/secrets"
)

const password = `Qz7"k<9&w\_vX41m`

// newExit returns an exit that knows the password, and the files that it saves.
func newExit() (reply.Exit, map[string]string) {
	vault, files := &secrets.Vault{}, map[string]string{}
	vault.Pin(password)
	return reply.Exit{Masker: vault, Save: func(name string, data []byte) (string, error) {
		files[name] = string(data)
		return "/out/" + name, nil
	}}, files
}

func TestXML(t *testing.T) {
	exit, _ := newExit()
	tree := reply.Result("demo").Int("count", 0).NonZero("dropped", 0).Flag("open", false).Attr("note", "a \"b\"\n").Add(
		reply.Leaf("text", "See ").Inline(reply.Leaf("link", "<rules>").Attr("id", "lnk-rules"), reply.Words(".")),
		nil,
		reply.Comment("%d%% --> %s", 40, reply.Cut("crème brûlée", 5)),
		reply.Element("empty").TextAttr("url", reply.Address("http://a.test/x", "http://a.test", 9)),
	)
	want := `<result type="demo" count="0" note="a &quot;b&quot;&#10;">
<text>See <link id="lnk-rules">&lt;rules&gt;</link>.</text>
<!-- 40% - -&gt; crème… -->
<empty url="/x"/>
</result>`
	if got := exit.XML(tree); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestASecretNamedLateIsMaskedEarlyButIDsAreNot(t *testing.T) {
	exit, _ := newExit()
	tree := reply.Result("call").Add(
		reply.Leaf("text", "key k-9915-ab").Attr("id", "rd-k-9915-ab"),
		reply.Leaf("body", reply.Data(`{"token":"k-9915-ab"}`, 0)),
		reply.Leaf("header", reply.Header("Cookie", "a=b", 0)),
	)
	want := `<result type="call">
<text id="rd-k-9915-ab">key ••••</text>
<body>{"token":"••••"}</body>
<header>••••</header>
</result>`
	if got := exit.XML(tree); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsTooLongIsSavedMasked(t *testing.T) {
	exit, files := newExit()
	long := password + strings.Repeat(" word", 500)
	excerpt := exit.XML(reply.Result("html").Excerpt(reply.Plain(long), 20, "page.txt"))
	whole := exit.XML(reply.Leaf("text", long).Within(20))
	if !strings.Contains(excerpt, `path="/out/page.txt">•••• word`) || !strings.Contains(excerpt, "of 2512 bytes") {
		t.Errorf("the excerpt is %s", excerpt)
	}
	masked := secrets.Mask + long[len(password):]
	if !strings.Contains(whole, `path="/out/reply.xml"`) || files["page.txt"] != masked || files["reply.xml"] != "<text>"+masked+"</text>" {
		t.Errorf("the reply is %s, and the files are %.60q", whole, files)
	}

	exit.Save = func(string, []byte) (string, error) { return "", errors.New("the disk is full") }
	if got := exit.XML(reply.Result("html").Excerpt(reply.Plain(long), 20, "page.txt")); !strings.Contains(got, "the disk is full") {
		t.Errorf("a failure to save gives %s", got)
	}
}

func TestPaging(t *testing.T) {
	exit, _ := newExit()
	var lines []*reply.Node
	for range 10 {
		lines = append(lines, reply.Leaf("row", strings.Repeat("word ", 2000)))
	}
	shown, more := reply.PageOf(lines, 2, 8)
	if len(shown) != 3 || exit.XML(more) != "<!-- 5 more. Repeat with offset=5 -->" {
		t.Errorf("%d lines are shown, then %s", len(shown), exit.XML(more))
	}
	if shown, more = reply.PageOf(lines, 9, 8); len(shown) != 1 || more != nil {
		t.Errorf("the last page has %d lines, then %s", len(shown), exit.XML(more))
	}
}

func randomText(random *rand.Rand, pieces []string) string {
	var text strings.Builder
	for range random.IntN(12) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func stateOf(lines ...*reply.Node) *reply.Node {
	return reply.Element("state").Add(reply.Element("region").Attr("name", "main").Add(lines...))
}

func TestNoCutShowsPartOfASecret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pieces := []string{"word ", "語", "<", "-", "https://a.test/", "\n"}
	masks := 0
	for range 500 {
		exit, files := newExit()
		text := randomText(random, pieces) + password + randomText(random, pieces)
		limit := 1 + random.IntN(len(text))
		state := stateOf(
			reply.Leaf("text", reply.Cut(text, limit)).TextAttr("val", reply.Data(text, limit)),
			reply.Leaf("text", reply.Around(text, regexp.MustCompile("word|9&"), limit)),
			reply.Comment("It holds %q or %q", reply.Cut(text, limit), text),
			reply.Leaf("text", reply.Address(text, "https://a.test", limit)).Within(limit),
			reply.Result("text").Excerpt(reply.Plain(text), limit/3+1, "all.txt"),
		)
		written := exit.XML(state) + exit.JSON(state) + exit.Markdown(state) + files["all.txt"] + files["reply.xml"]
		if strings.Contains(written, "Qz") || strings.Contains(written, "41m") {
			t.Fatalf("%q cut at %d gives %s", text, limit, written)
		}
		masks += strings.Count(written, secrets.Mask)
	}
	if masks == 0 {
		t.Fatal("nothing was written")
	}
}

func TestAnyTextComesBackFromXMLAndJSONAsItWent(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	pieces := []string{"<", ">", "&", `"`, "'", "]]>", "-->", "<!--", "</region>", "&amp;", "\r\n", "\t", "👩‍👧", " ", "word"}
	exit, _ := newExit()
	for range 500 {
		text := "a" + randomText(random, pieces)
		state := stateOf(reply.Leaf("btn", text).Attr("val", text), reply.Comment("%s", text))
		type item struct {
			Val  string `xml:"val,attr"`
			Text string `xml:",chardata"`
		}
		var fromXML struct {
			Items []item `xml:"region>btn"`
		}
		var fromJSON struct{ Regions []struct{ Items []item } }
		err := errors.Join(
			xml.Unmarshal([]byte(exit.XML(state)), &fromXML),
			json.Unmarshal([]byte(exit.JSON(state)), &fromJSON),
		)
		want := item{text, text}
		if err != nil || len(fromXML.Items) != 1 || fromXML.Items[0] != want || fromJSON.Regions[0].Items[0] != want {
			t.Fatalf("%q comes back as %+v and %+v, %v", text, fromXML, fromJSON, err)
		}
	}
}
