package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"

	"agentweb/internal/harness"
)

func removeBinary(exitCode int) {
	harness.RemoveBinary()
	os.Exit(exitCode)
}

// program is the built binary, with a home and a temporary folder of its own.
type program struct {
	t          *testing.T
	path, temp string
	env        []string
	// client holds the capabilities of the clients that serve connects.
	client []client.ClientOption
}

func newProgram(t *testing.T) *program {
	t.Helper()
	t.Parallel()
	return newSoleProgram(t)
}

// newSoleProgram is newProgram for a test that no other runs beside.
func newSoleProgram(t *testing.T) *program {
	t.Helper()
	temp, env := harness.NewHome(t)
	return &program{t: t, path: harness.Binary(t), temp: temp, env: env}
}

func (p *program) command(args ...string) *exec.Cmd {
	cmd := exec.Command(p.path, args...)
	cmd.Env, cmd.Dir = p.env, p.temp
	return cmd
}

// run requires an exit status, and returns what was printed.
func (p *program) run(status int, args ...string) (stdout, stderr string) {
	p.t.Helper()
	var out, errOut strings.Builder
	cmd := p.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		p.t.Fatalf("agentweb %q: %v, want status %d\n%s\n%s", args, err, status, &out, &errOut)
	}
	return out.String(), errOut.String()
}

func (p *program) write(name, content string) string {
	p.t.Helper()
	return writeFile(p.t, p.temp, name, content)
}

// serve starts the server. What it logs is in the file log.
func (p *program) serve(site *harness.Site, args ...string) (*harness.Agent, *exec.Cmd) {
	p.t.Helper()
	cmd := p.command(args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	p.start(cmd)
	return harness.Connect(p.t, site, client.NewClient(transport.NewIO(out, in, nil), p.client...)), cmd
}

func (p *program) start(cmd *exec.Cmd) {
	p.t.Helper()
	log, err := os.Create(filepath.Join(p.temp, "log"))
	if err != nil {
		p.t.Fatal(err)
	}
	defer log.Close()
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (p *program) log() string { return string(readFile(p.t, filepath.Join(p.temp, "log"))) }

func (p *program) profiles() []string {
	found, _ := filepath.Glob(filepath.Join(p.temp, "agentweb-profile-*"))
	return found
}

// browserProcesses lists the command lines that name the program's folder, as each of Chrome's does.
func (p *program) browserProcesses() (lines []string) {
	listing, err := exec.Command("ps", "-e", "-ww", "-o", "pid=,args=").Output()
	if err != nil {
		p.t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, p.temp) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s is missing from:\n%s", part, text)
		}
	}
}

func TestNoBrowserOutlivesTheServer(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"closed stdin": 0, "SIGTERM": syscall.SIGTERM, "SIGKILL": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			p, site := newProgram(t), harness.NewSite(t)
			a, cmd := p.serve(site, "--isolated")
			a.Do("ping")
			if len(p.browserProcesses()) > 0 {
				t.Fatal("the browser started before a call needed it")
			}
			a.Visit("/plain.html")
			if len(p.browserProcesses()) == 0 || len(p.profiles()) != 1 {
				t.Fatal("the browser or its profile cannot be seen, so this test would prove nothing")
			}
			if signal == 0 {
				_ = a.Client.Close()
			} else {
				_ = cmd.Process.Signal(signal)
			}
			_ = cmd.Wait()
			harness.Eventually(t, "the browser ended", func() bool { return len(p.browserProcesses()) == 0 })
			if signal == syscall.SIGKILL {
				p.run(0, "extract", site.URL+"/plain.html")
			}
			if left := p.profiles(); len(left) > 0 {
				t.Errorf("profiles are left: %v", left)
			}
		})
	}
}

func TestTheTypeScriptSDKDrivesTheBinary(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	cmd := exec.Command("node", "sdk-client.mjs", p.path, site.URL+"/plain.html")
	cmd.Env = p.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	contains(t, string(output), "navigate", `<btn id="btn-save">`, "Outcome: saved", `true <error code="not_found"`)
	site.Expect("saved")
}

func TestAFailedLaunchShowsTheBrowsersWordsAndARemedy(t *testing.T) {
	p := newProgram(t)
	broken := p.write("broken", "#!/bin/sh\necho 'error while loading shared libraries: libnss3.so' >&2\nexit 127\n")
	if err := os.Chmod(broken, 0o700); err != nil {
		t.Fatal(err)
	}
	a, _ := p.serve(harness.NewSite(t), "mcp", "--executable-path", broken)
	a.Refused("no_browser", "navigate", "url", a.URL).Has("libnss3.so", "package manager")
	_, stderr := p.run(1, "extract", a.URL, "--executable-path", "/no/such/chrome")
	contains(t, stderr, "/no/such/chrome", "CHROME_PATH")
	if left := p.profiles(); len(left) > 0 {
		t.Errorf("profiles are left: %v", left)
	}
}
