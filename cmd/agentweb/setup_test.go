package main

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"

	"agentweb/internal/cft"
	"agentweb/internal/install"
	"agentweb/internal/textfile"
)

// workstation runs the built binary in a project folder, for a user with an empty home.
type workstation struct {
	*testing.T
	binary, home string
}

func newWorkstation(t *testing.T, binary string) workstation {
	home := t.TempDir()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "AGENTWEB_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "AppData": home, "LocalAppData": home,
		"XDG_CONFIG_HOME": "", "XDG_CACHE_HOME": "", "CODEX_HOME": "", "CLAUDE_CONFIG_DIR": "", "PATH": filepath.Dir(binary),
		"AGENTWEB_BROWSER_ARGS": `--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"`,
	} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	return workstation{t, binary, home}
}

func (w workstation) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workstation) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), 2*time.Minute)
	w.Cleanup(cancel)
	return exec.CommandContext(ctx, program, args...)
}

// expect runs a command line and looks for texts in its output, with runs of space as one.
func (w workstation) expect(line string, status int, texts ...string) {
	w.Helper()
	cmd := w.command(w.binary, strings.Fields(line)...)
	output, _ := cmd.CombinedOutput()
	dense := strings.Join(strings.Fields(string(output)), " ")
	if cmd.ProcessState.ExitCode() != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(dense, text) }) {
		w.Errorf("%s: %v, want status %d and %q in:\n%s", line, cmd.ProcessState, status, texts, output)
	}
}

func (w workstation) expectEmptyHome() {
	w.Helper()
	if left, _ := os.ReadDir(w.home); len(left) > 0 {
		w.Errorf("the home folder has %v", left)
	}
}

// entryIn reads a config file as a client would, with a strict parser.
func (w workstation) entryIn(path string) []string {
	type entries map[string]struct {
		Command string
		Args    []string
	}
	var config struct {
		Common entries `json:"mcpServers" toml:"mcp_servers"`
		VSCode entries `json:"servers"`
	}
	data, err := os.ReadFile(path)
	w.must(err)
	if filepath.Ext(path) == ".toml" {
		w.must(toml.Unmarshal(data, &config))
	} else {
		w.must(json.Unmarshal(data, &config))
	}
	entry := config.Common["agentweb"]
	if strings.Contains(path, ".vscode") || strings.HasSuffix(path, filepath.Join("User", "mcp.json")) {
		entry = config.VSCode["agentweb"]
	}
	return append([]string{entry.Command}, entry.Args...)
}

func (w workstation) expectServer(entry []string) {
	server := w.command(entry[0], entry[1:]...)
	requests, err := server.StdinPipe()
	w.must(err)
	replies, err := server.StdoutPipe()
	w.must(errors.Join(err, server.Start()))
	fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
	line, _ := bufio.NewReader(replies).ReadBytes('\n')
	var reply struct {
		Result struct{ ServerInfo struct{ Name string } }
	}
	if err := errors.Join(json.Unmarshal(line, &reply), requests.Close(), server.Wait()); err != nil || reply.Result.ServerInfo.Name != "agentweb" {
		w.Errorf("%q answered %s: %v", entry, line, err)
	}
}

func TestSetupCommands(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(dir, "with space", "agentweb")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	usualPath := os.Getenv("PATH")
	for name, scenario := range map[string]func(workstation){
		"every entry starts the server": everyEntryStartsTheServer,
		"bad flags change nothing":      badInstallFlagsChangeNothing,
		"one bad file stops no other":   oneBadConfigStopsNoOther,
		"install-browser":               installBrowserFromAMirror,
		"doctor":                        func(w workstation) { doctorTriesTheBrowser(w, usualPath) },
		"completion": func(w workstation) {
			w.expect("__complete install --harness codex,cl", 0, "codex,claude-code codex,claude-desktop :4")
			w.expect("__complete mcp --browser-mode p", 0, "persistent :4")
			w.expect("__complete extract --format m", 0, "markdown :4")
		},
	} {
		t.Run(name, func(t *testing.T) { scenario(newWorkstation(t, binary)) })
	}
}

func everyEntryStartsTheServer(w workstation) {
	clients, err := install.Clients()
	w.must(err)
	w.must(os.WriteFile("web.json", []byte(`{"max-tokens": 900}`), 0o644))
	config, err := filepath.Abs("web.json")
	w.must(err)
	for _, c := range clients {
		for scope, pin := range map[install.Scope]string{install.User: "", install.Project: "--pin"} {
			if !c.Supports(scope) {
				continue
			}
			w.expect(fmt.Sprintf("install --harness %s --scope %s --isolated --headless --config web.json %s", c.ID, scope, pin), 0, c.Name+" server add")
			want := []string{"agentweb", "mcp", "--brief", "--browser-mode=isolated", "--headless", "--config=" + config}
			if pin != "" || c.ID == "claude-desktop" {
				want[0] = w.binary
			}
			entry := w.entryIn(install.Uninstall(c, scope)[0].Path)
			if !slices.Equal(entry, want) {
				w.Errorf("%s has %q, want %q", c.Name, entry, want)
			}
			w.expectServer(entry)
		}
	}
	w.expect("install --yes", 0, "Codex server unchanged", "Windsurf skill unchanged")
	w.expect("uninstall --project --harness codex", 0, "Codex server remove", "Codex skill unchanged")
	w.expect("uninstall --project --harness all", 0, "VS Code server remove", "Gemini CLI skill remove")
	w.expect("uninstall --project --harness all", 0, "No client has agentweb in the project scope")
}

func badInstallFlagsChangeNothing(w workstation) {
	for line, cause := range map[string]string{
		"install":                                      "no terminal to ask on",
		"install --yes":                                "no client with a user scope was found",
		"install --harness cursor,codx":                "The nearest is codex",
		"install --harness cursor --scope team":        "user or project",
		"install --harness cursor --global --project":  "both the user and the project",
		"install --harness windsurf --project":         "Use --scope user",
		"install --harness cursor --browser-mode mine": "must be one of",
		"install --harness cursor --max-tokens 5":      "give --config FILE",
		"install --harness cursor --config gone.json":  "gone.json cannot be read",
	} {
		w.expect(line, 1, cause)
	}
	w.expect("install --harness cursor --dry-run", 0, "Cursor server add", "Nothing was changed")
	w.expectEmptyHome()
}

func oneBadConfigStopsNoOther(w workstation) {
	w.must(textfile.WriteAtomic(filepath.Join(w.home, ".cursor", "mcp.json"), []byte("{\n'a': 1}"), 0o644))
	w.Setenv("PATH", "")
	w.expect("install --harness cursor,gemini", 1, "not on PATH", "Cursor server refused", "not valid JSON (line 2", "Gemini CLI server add")
	w.expectServer(w.entryIn(filepath.Join(w.home, ".gemini", "settings.json")))
}

func installBrowserFromAMirror(w workstation) {
	downloads := make(chan struct{}, 2)
	mirror := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/chrome.zip" {
			fmt.Fprintf(out, `{"channels": {"Stable": {"version": "150.0.1.2", "downloads": {"chrome": [{"platform": %q, "url": "chrome.zip"}]}}}}`, cft.Platform())
			return
		}
		downloads <- struct{}{}
		archive := zip.NewWriter(out)
		_, _ = archive.Create(filepath.ToSlash(cft.ExecutableIn("")))
		archive.Close()
	}))
	defer mirror.Close()
	for range 2 {
		w.expect("install-browser --base-url "+mirror.URL, 0, "Chrome for Testing 150.0.1.2 is at")
	}
	if len(downloads) != 1 || len(cft.Executables()) != 1 {
		w.Errorf("%d downloads gave %v", len(downloads), cft.Executables())
	}
}

func doctorTriesTheBrowser(w workstation, usualPath string) {
	w.expect("doctor --executable-path gone", 1, "Browser: failed", `no browser to run at "gone"`, "Run `agentweb install`")
	w.expect("install --harness codex --pin", 0)
	w.Setenv("PATH", usualPath)
	w.expect("doctor", 0, "Codex yes user user", "none not supported", "Browser: ok")
}

func TestInstallAsksAPerson(t *testing.T) {
	for answers, installs := range map[string]bool{"\n3\n\n": true, "1,2\n1\n9\n3\nwhat\nYES\n": true, "\n3\nn\n": false, "\n3\n": false} {
		w := newWorkstation(t, filepath.Join(t.TempDir(), "agentweb"))
		r := registration{
			person: newPrompter(t.Context(), strings.NewReader(answers), io.Discard),
			plan: func(c install.Client, scope install.Scope, _ ...install.Client) []install.Change {
				return install.Install(c, scope, install.Launch{})
			},
		}
		cmd := &cobra.Command{}
		cmd.SetOut(io.Discard)
		err := r.run(cmd)
		if _, missing := os.Stat(filepath.Join(w.home, ".cursor", "mcp.json")); (missing == nil) != installs || (err == nil) != installs {
			t.Errorf("the answers %q gave %v and %v", answers, err, missing)
		}
	}
}

func TestAnInterruptEndsAQuestion(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	if err := newPrompter(ctx, silent, io.Discard).confirm("Go on?"); !errors.Is(err, errDeclined) {
		t.Errorf("got %v", err)
	}
}

func TestProgressBarRedrawsOnlyChanges(t *testing.T) {
	var out strings.Builder
	bar := progressBar{out: &out}
	bar.show(100<<20, 200<<20)
	bar.show(100<<20+1, 200<<20)
	bar.show(101<<20, -1)
	bar.end()
	if want := "\r[###############               ]  50%  100 of 200 MB\r101 MB\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
