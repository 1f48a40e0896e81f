package test

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

// expectLittleMemory holds the most that a process ever took to a cap, on systems that tell.
func expectLittleMemory(t *testing.T, pid int) {
	t.Helper()
	capMB := 250
	if harness.Races {
		capMB *= 4
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); peak != nil {
		kb, _ := strconv.Atoi(string(peak[1]))
		t.Logf("the server took %d MB", kb>>10)
		if kb>>10 > capMB {
			t.Errorf("that is over the cap of %d", capMB)
		}
	}
}

func TestHugeFilesAndValuesAreRefusedInLittleMemory(t *testing.T) {
	p := newProgram(t)
	a, server := p.serve(harness.NewSite(t), "--isolated")
	a.Visit("/plain.html")
	for content, limit := range map[string]string{
		strings.Repeat("[", 3<<20):                              "10000 deep",
		`// "` + "\n" + strings.Repeat(`{"a":`, 1<<19):          "50000 lists",
		`{"cookies": [` + strings.Repeat("{},", 3<<20) + "{}]}": "limit is 100000",
	} {
		a.MoreRefused("invalid_argument", "storage", "action", "load", "path", p.write("huge.json", content)).Has(limit)
	}
	for _, script := range []string{"'x'.repeat(1e8)", "const n = 1e8; 'x'.repeat(n)", "() => ['x'.repeat(1e8)]"} {
		a.Refused("invalid_argument", "evaluate", "script", script).Has("5 million characters")
	}
	for _, script := range []string{"throw 'x'.repeat(1e8)", "() => { throw Error('x'.repeat(1e8)) }"} {
		a.Refused("invalid_argument", "evaluate", "script", script).Has("script failed")
	}
	expectLittleMemory(t, server.Process.Pid)
}

func TestStatementsGiveTheirValueWhereAPageForbidsEval(t *testing.T) {
	a := start(t)
	for _, page := range []string{
		`<meta http-equiv="Content-Security-Policy" content="script-src 'none'; require-trusted-types-for 'script'">`,
		`<script>eval = () => { throw Error('no') }</script>`,
	} {
		a.Open(page)
		a.Eval("const n = 6; n * 7").Has(">42<")
	}
}

func TestAnOverlongMessageIsAnsweredAndTheNextIsServed(t *testing.T) {
	p := newProgram(t)
	server := p.command("--isolated")
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	p.start(server)
	answers := bufio.NewReader(out)
	ask := func(message string) string {
		fmt.Fprintln(in, message)
		answer, _ := answers.ReadString('\n')
		return answer
	}
	params := `"method":"tools/call","params":{"name":"type","arguments":{"id":1,"text":"` + strings.Repeat("x", 100<<20) + `","id":2}}`
	contains(t, ask(`{"jsonrpc":"2.0","id":"first",`+params+`}`), `"id":"first"`, "at most 8 MB")
	contains(t, ask(`{`+params+`,"jsonrpc":"2.0","id":7}`), `"id":7`, "at most 8 MB")
	contains(t, ask(`{"jsonrpc":"2.0","id":8,"method":"ping"}`), `"id":8`, "result")
	expectLittleMemory(t, server.Process.Pid)
}

func TestNoErrorRepeatsALongArgument(t *testing.T) {
	a := start(t, func(s *settings.Settings) { s.Tools, s.AllowToolkits = []string{"all"}, true })
	a.Open(`<label>Name <input></label>`)
	listed, err := a.Client.ListTools(t.Context(), protocol.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("long ", 40_000)
	for _, tool := range listed.Tools {
		for name, parameter := range tool.InputSchema.Properties {
			described := parameter.(map[string]any)
			if described["type"] != "string" || described["enum"] != nil || (name == "page_id" && tool.Name != "click") {
				continue
			}
			sent := []any{}
			for _, required := range tool.InputSchema.Required {
				sent = append(sent, required, plausible(tool.InputSchema.Properties[required].(map[string]any)))
			}
			if tool.InputSchema.Properties["timeout_ms"] != nil {
				sent = append(sent, "timeout_ms", 1)
			}
			if answer := a.Call(tool.Name, append(sent, name, long)...); answer.Failed && len(answer.Text) > 5000 {
				t.Errorf("with a long %s, %s answers with %d bytes", name, tool.Name, len(answer.Text))
			}
		}
	}
}

// plausible returns a value that gets past the check of arguments.
func plausible(parameter map[string]any) any {
	if choices, ok := parameter["enum"].([]any); ok {
		return choices[0]
	}
	if parameter["type"] == "string" {
		return "inp-name"
	}
	return 1
}
