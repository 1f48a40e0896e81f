package test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"agentweb/internal/harness"
)

// newShell is a program whose daemon is its own, and is ended with the test.
func newShell(t *testing.T) *program {
	p := newProgram(t)
	p.env = append(p.env, "XDG_RUNTIME_DIR="+p.temp, "AGENTWEB_ISOLATED=true")
	t.Cleanup(func() { p.do("close", "--all") })
	return p
}

func (p *program) do(args ...string) string {
	p.t.Helper()
	out, _ := p.run(0, args...)
	return out
}

// daemonPID is the parent of the browser.
func (p *program) daemonPID() int {
	var status struct{ Items []struct{ PID int } }
	if err := json.Unmarshal([]byte(p.do("status", "--json")), &status); err != nil {
		p.t.Fatal(err)
	}
	parent, err := exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(status.Items[0].PID)).Output()
	pid, _ := strconv.Atoi(strings.TrimSpace(string(parent)))
	if err != nil || pid <= 1 {
		p.t.Fatalf("the browser has the parent %q: %v", parent, err)
	}
	return pid
}

func (p *program) awaitNoProcess(daemon int) {
	p.t.Helper()
	harness.Eventually(p.t, "the daemon and its browser were gone", func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(daemon)).Output()
		return len(p.browserProcesses()) == 0 && (len(state) == 0 || state[0] == 'Z')
	})
}

func serveMarket(site *harness.Site) {
	var mu sync.Mutex
	var order string
	site.HandleFunc("/market", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		user := r.FormValue("user")
		if cookie, err := r.Cookie("user"); err == nil {
			user = cookie.Value
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if user == "" {
			fmt.Fprint(w, `<form method="post"><label>User <input name="user"></label><button>Sign in</button></form>`)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "user", Value: user})
		if item := r.FormValue("item"); item != "" {
			order = item + " for " + user
		} else if r.FormValue("ship") != "" {
			site.Note(user + " shipped " + order)
		}
		fmt.Fprintf(w, `<h1>Hello %s</h1><form method="post"><label>Item <input name="item"></label><button>Order</button></form>
<form method="post"><p>Open: %s</p><button name="ship" value="1">Ship</button></form>`, user, order)
	})
}

func TestTwoUsersPassAnOrderFromTheShell(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	serveMarket(site)
	for _, user := range []string{"buyer", "seller"} {
		p.do("navigate", site.URL+"/market", "-s", user)
		p.do("type", "inp-user", user, "-s", user)
		contains(t, p.do("click", "btn-sign-in", "--session", user), "Hello "+user)
	}
	p.do("type", "inp-item", "Zoë's tea", "--submit", "-s", "buyer")
	contains(t, p.do("navigate", site.URL+"/market", "-s", "seller"), "Open: Zoë's tea for buyer")
	p.do("click", "btn-ship", "-s", "seller")
	site.Expect("seller shipped Zoë's tea for buyer")
	contains(t, p.do("navigate", site.URL+"/market"), "btn-sign-in")
	contains(t, p.do("list_pages"), `session="buyer"`, `session="seller"`, `session="default"`)
	p.run(1, "click", "btn-ship", "-s", "sellre")

	p.do("close", "-s", "buyer")
	if sessions := p.do("sessions"); strings.Contains(sessions, `"buyer"`) || !strings.Contains(sessions, `name="seller"`) {
		t.Errorf("got %s", sessions)
	}
	daemon := p.daemonPID()
	p.do("close", "--all")
	if left := p.browserProcesses(); len(left) > 0 {
		t.Errorf("close left %q", left)
	}
	p.awaitNoProcess(daemon)
	contains(t, p.do("sessions"), `count="0"`)
}

func TestAKilledDaemonLeavesNothingAndIsReplaced(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	p.do("navigate", site.Page("<p>First"))
	daemon := p.daemonPID()
	if err := syscall.Kill(daemon, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	p.awaitNoProcess(daemon)
	contains(t, p.do("navigate", site.Page("<p>Second")), "Second")
}

func TestAnIdleDaemonEndsWithItsBrowser(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	p.do("navigate", site.Page("<p>First"), "--idle-seconds", "5")
	p.awaitNoProcess(p.daemonPID())
}

func TestFirstCommandsAtOnceStartOneDaemon(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	var commands sync.WaitGroup
	for i := range 4 {
		page := site.Page("<p>Hello")
		commands.Go(func() {
			if out, err := p.command("navigate", page, "-s", fmt.Sprint("agent", i)).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	commands.Wait()
	contains(t, p.do("sessions"), `count="4"`)
	if info, err := os.Stat(filepath.Join(p.temp, "agentweb")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is open to others: %v", err)
	}
}

func TestALaterCommandCannotLoosenAGuard(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	p.do("navigate", site.Page(payForm), "--read-only")
	refusal, _ := p.run(1, "click", "btn-pay", "--read-only=false")
	contains(t, refusal, "--read-only", "close --all")
	p.run(1, "click", "btn-pay")

	// Nor does a new version of the binary, which replaces the daemon.
	// The copy is in the home, which outlasts the cleanup that runs it.
	old, newer := p.daemonPID(), filepath.Join(p.temp, "newer")
	if out, err := exec.Command("cp", p.path, newer).CombinedOutput(); err != nil {
		t.Fatal(string(out))
	}
	p.path = newer
	_, warning := p.run(0, "navigate", site.Page(payForm))
	contains(t, warning, "another version")
	if p.daemonPID() == old {
		t.Error("the old daemon is still in use")
	}
	refusal, _ = p.run(1, "click", "btn-pay")
	contains(t, refusal, "read-only")
}

func TestConfirmRefusesWithNobodyToAsk(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	p.do("navigate", site.Page(payForm), "--confirm", "submit")
	cmd := p.command("click", "btn-pay")
	cmd.Stdin = strings.NewReader("y\n")
	out, _ := cmd.Output()
	contains(t, string(out), `code="blocked"`, "no terminal")
	p.do("click", "btn-help")
	site.Expect("help")
}

func TestPathsAreThoseOfTheCallingCommand(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	first, second := t.TempDir(), t.TempDir()
	in := func(folder string, args ...string) (string, error) {
		cmd := p.command(args...)
		cmd.Dir = folder
		out, err := cmd.Output()
		return string(out), err
	}
	earlier := writeFile(t, first, "a.txt", "a")
	writeFile(t, second, "b.txt", "b")
	if out, err := in(first, "navigate", site.Page(payForm)); err != nil {
		t.Fatal(out, err)
	}
	out, _ := in(second, "upload", "inp-receipt", earlier)
	contains(t, out, `code="blocked"`)
	out, _ = in(second, "upload", "inp-receipt", "b.txt")
	contains(t, out, `val="b.txt"`)
	out, _ = in(second, "upload", "inp-receipt", earlier, "--upload-root", first)
	contains(t, out, `val="a.txt"`)
	out, _ = in(second, "screenshot", "--path", "shot.png")
	if len(readFile(t, filepath.Join(second, "shot.png"))) == 0 {
		t.Error(out)
	}
	contains(t, p.do("screenshot"), `path="`)
}

func TestTheShellsArgumentsAndStatuses(t *testing.T) {
	p, site := newShell(t), harness.NewSite(t)
	for _, wrong := range [][]string{{"click", "a", "b"}, {"navigate"}, {"click", "--nonesuch"}, {"scroll", "sideways"}, {"clik"}} {
		p.run(2, wrong...)
	}
	if _, err := os.Stat(filepath.Join(p.temp, "agentweb", "daemon.sock")); err == nil {
		t.Error("wrong usage started a daemon")
	}
	contains(t, p.do("type", "--help"), "agentweb type [EID] TEXT", `agentweb type inp-name "Zoë Berg"`, "--clear")
	contains(t, p.do("__complete", "scroll", ""), "down")

	p.do("navigate", site.Page(`<textarea aria-label="Note"></textarea><select aria-label="Size"><option>S<option>L</select>`))
	cmd := p.command("type", "inp-note", "-")
	cmd.Stdin = strings.NewReader("\ufeffline one\nline two\n")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatal(string(out))
	}
	p.do("select", "sel-size", "L")
	contains(t, p.do("evaluate", "[$('textarea').value, $('select').value]", "--json"), `"value":["line one\nline two","L"]`)
	contains(t, p.do("snapshot", "--json", "--max-tokens", "0"), `"regions":[`, `"id":"inp-note"`)
	refusal, _ := p.run(1, "click", "btn-none", "--json")
	contains(t, refusal, `"code":"not_found"`)
}

func TestTheSkillIsShort(t *testing.T) {
	skill := readFile(t, filepath.Join(harness.Root(), "internal", "install", "SKILL.md"))
	if count := harness.Tokens(string(skill)); count >= 600 {
		t.Errorf("it has %d tokens", count)
	}
}

func TestNavigateNamesASession(t *testing.T) {
	a := start(t)
	serveMarket(a.Site)
	market := a.URL + "/market"
	buyer := a.Do("navigate", "url", market+"?user=buyer", "session", "Buyer")
	buyer.Has("Hello buyer")
	a.Do("navigate", "url", market+"?user=seller", "session", "seller").Has("Hello seller")
	a.Do("navigate", "url", market).Has("Hello seller")
	a.Do("navigate", "url", market, "session", "default").Has("btn-sign-in")
	page := a.Do("list_pages").Has(`count="3"`).Match(`id="(p\d+)"[^>]*session="buyer"`)
	a.Do("navigate", "url", market, "page_id", page).Has("Hello buyer")
	a.Refused("invalid_argument", "navigate", "url", market, "page_id", page, "session", "seller")
	a.Refused("invalid_argument", "navigate", "url", market, "session", "../up")
}
