package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestTheNpmPackagesRunWithNoGo(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	run := func(dir string, command ...string) {
		t.Helper()
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Env = dir, p.env
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%q: %v\n%s", command, err, out)
		}
	}
	built, project, bin := filepath.Join(t.TempDir(), "agentweb_1.2.3_"+runtime.GOOS+"_"+runtime.GOARCH), t.TempDir(), t.TempDir()
	run(p.temp, "mkdir", built)
	run(p.temp, "cp", p.path, filepath.Join(built, "agentweb"))
	run(p.temp, "node", filepath.Join(harness.Root(), "scripts", "npm", "pack.mjs"), "1.2.3", project, built)
	tarballs, _ := filepath.Glob(filepath.Join(project, "*.tgz"))
	run(project, append([]string{"npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--prefix", project}, tarballs...)...)

	node, _ := exec.LookPath("node")
	if err := os.Symlink(node, filepath.Join(bin, "node")); err != nil {
		t.Fatal(err)
	}
	folders := []string{bin}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if _, err := os.Stat(filepath.Join(folder, "go")); err != nil {
			folders = append(folders, folder)
		}
	}
	p.env = append(p.env, "PATH="+strings.Join(folders, string(filepath.ListSeparator)), "CHROME_PATH="+harness.Executable())
	p.path = filepath.Join(project, "node_modules", ".bin", "agentweb")
	out, _ := p.run(0, "extract", site.Page("<p>From npm"))
	contains(t, out, "From npm")
	p.run(1, "extract")
	a, _ := p.serve(site, "mcp", "--isolated")
	a.Open(payForm)
	a.Click("btn-help")
	a.Expect("help")
}
