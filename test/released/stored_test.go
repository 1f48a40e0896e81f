package released

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

const basketNote = `basket ["Crème brûlée", "東京"]`

func TestWhatUsersStoredOpensWhole(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) { checkStored(t, harness.Binary(t), release) })
}

// checkStored gives each check a home that holds the release's files where the release put them.
func checkStored(t *testing.T, binary, release string) {
	for name, check := range map[string]func(u *user, release string){
		"recording":     checkRecording,
		"toolkit":       checkToolkit,
		"storage state": checkStorageState,
		"config":        checkConfig,
		"secrets":       checkSecrets,
		"profile":       checkProfile,
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, binary)
			for folder, place := range u.folders() {
				must(t, os.CopyFS(place, os.DirFS(filepath.Join(release, "home", folder))))
			}
			check(u, release)
		})
	}
}

func checkRecording(u *user, _ string) {
	u.run("run", "cancel-order", "--set", "PASSWORD=walnut-42")
	const ada = "signed in|ada@example.com|walnut-42|Zürich|on"
	const canceled, remark = "canceled Bob", "remark Out of stock"
	u.shop.Expect(ada, canceled, remark)

	a, _ := u.serve("--isolated")
	values := harness.Args("email", "eve@example.com", "PASSWORD", "hazel-77")
	a.More("recording", "action", "replay", "name", "cancel-order", "params", values)
	u.shop.Expect(ada, canceled, remark, "signed in|eve@example.com|hazel-77|Zürich|on", canceled, remark)
}

func checkToolkit(u *user, _ string) {
	a, _ := u.serve("--isolated", "--allow-toolkits")
	a.Do("navigate", "url", shopURL+"/sign-in")
	a.Do("navigate", "url", shopURL+"/orders")
	a.More("toolkit", "action", "call", "name", "orders", "function", "report", "args", harness.Args("by", "agent"))
	u.shop.Expect("visit <sees> 2 orders", "agent <sees> 2 orders")
}

func checkStorageState(u *user, _ string) {
	path := filepath.Join(u.folders()["cache"], "agentweb", "output", "storage-state.json")
	u.run("extract", shopURL+"/resume-session", "--storage-state", path)
	// The page does not see the cookie that is HttpOnly, and the server does.
	u.shop.Expect("visit v-2031", "cookies theme=dark", basketNote)

	a, _ := u.serve("--isolated")
	a.Do("navigate", "url", shopURL+"/orders")
	a.More("storage", "action", "load", "path", path)
	a.Do("navigate", "url", shopURL+"/resume-session")
	u.shop.Expect("visit v-2031", "cookies theme=dark", basketNote, "visit v-2031", "cookies theme=dark", basketNote)
}

func checkConfig(u *user, _ string) {
	a, _ := u.serve("--config", "config.json")
	a.Do("navigate", "url", shopURL+"/browser")
	a.MoreRefused("blocked", "evaluate", "script", "1")
	a.Refused("blocked", "navigate", "url", "http://blocked.test")
	u.shop.Expect("Kiosk/2 (Zürich)|812|true")
}

func checkSecrets(u *user, _ string) {
	a, _ := u.serve("--isolated", "--secrets", "secrets.env")
	page := u.shop.Page(`<label>Text <textarea></textarea></label>
<button onclick="note($('textarea').value)">Send</button>`)
	a.Do("navigate", "url", strings.Replace(page, u.shop.URL, shopURL, 1))
	a.Type("inp-text", "{{PLAIN}}|{{DOUBLE}}|{{SINGLE}}|{{shop.key}}").Lacks("pa$$wörd")
	a.Click("btn-send")
	u.shop.Expect("pa$$wörd#1|say \"hi\" \\ #2\nnext|C:\\new $HOME|a=b c")
}

// A profile is too large to keep, and is Chrome's own format. What is ours to keep is where it lies.
func checkProfile(u *user, release string) {
	place := strings.TrimSpace(readCaptured(u.t, release, "profile.txt"))
	profile := filepath.Join(u.folders()["config"], place)
	earlier, stop := u.serve("--browser-mode", "persistent", "--user-data-dir", profile)
	earlier.Do("navigate", "url", shopURL+"/remember")
	stop()

	later, _ := u.serve()
	later.Do("navigate", "url", shopURL+"/recall")
	u.shop.Expect("cookies theme=dark", basketNote)
}
