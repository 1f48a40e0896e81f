package content

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

const terminal = "inp-terminal-input"

var terminals = []string{"xterm.js", "xterm.js?webgl=1"}

func run(a *harness.Agent, command string) harness.Reply {
	return a.Type(terminal, command, "submit", true)
}

func numbers(count int) (lines string) {
	for n := 1; n <= count; n++ {
		lines += fmt.Sprintln("number", n)
	}
	return lines
}

func TestACommandsOutputIsInItsReply(t *testing.T) {
	each(t, terminals, func(t *testing.T, page string) {
		a := open(t, page, "Welcome")
		if strings.Contains(page, "webgl") {
			a.Eval(`document.querySelector('.xterm-rows')`).Has("null")
		}
		for range 2 {
			requireText(t, run(a, "seq 30").Lacks("differs", "pending", "val=").Content(), "$ seq 30\n"+numbers(30)+"$")
		}
		run(a, "sleep 1300").Has("woke up").Lacks("number", "pending")
		run(a, "repeat 100").Has(strings.Repeat("ab", 100))
		long := strings.Repeat("long", 30)
		a.Type(terminal, long).Lacks("not found")
		a.Do("press", "key", "Enter").Has(long + ": not found")
		run(a, "seq 600").Has(`partial="true"`, "read_page", "number 600").Lacks("number 17\n")
		a.Do("read_page", "eid", terminal, "max_tokens", 0).Has("Welcome\n$ seq 30\n", "$ seq 600\n"+numbers(600)).Lacks("no longer")
		requireText(t, held(t, a, "app.commands.join()"), "seq 30,seq 30,sleep 1300,repeat 100,"+long+",seq 600")

		run(a, "seq 1100").Has("number 1100")
		a.Do("read_page", "eid", terminal).Has("no longer kept").Lacks("Welcome")
		requireText(t, run(a, "seq 2").Content(), "$ seq 2\n"+numbers(2)+"$")
	})
}

func TestACommandThatRunsOnIsSaidTo(t *testing.T) {
	t.Parallel()
	a := open(t, "xterm.js?webgl=1", "Welcome", func(s *settings.Settings) { s.SettleMs = 1000 })
	run(a, "sleep 6000").Has("<pending>the terminal").Lacks("woke up")
	a.Do("wait", "text", "woke up").Has("<output", "woke up")
}

func TestASecretThatATerminalWrapsIsMasked(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "secrets")
	if err := os.WriteFile(file, []byte("KEY=walnut-4242-quince\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	a := open(t, "xterm.js?webgl=1", "Welcome", func(s *settings.Settings) { s.Secrets = file })
	replies := []harness.Reply{run(a, strings.Repeat("x", 68)+" {{KEY}}"), run(a, "seq 16")}
	for _, reply := range append(replies, a.Do("snapshot"), a.Do("read_page", "eid", terminal)) {
		reply.Lacks("walnut", "quince")
	}
	run(a, "seq 1").Has("number 1")
	a.Eval("app.commands[0].length").Has(">87<")
}
