package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

// buildOutside builds a program in a module of its own, which can see nothing under internal.
func buildOutside(t *testing.T, source string) string {
	t.Helper()
	dir := t.TempDir()
	// With the project's own requirements and sums, the build needs no network.
	module := string(readFile(t, filepath.Join(harness.Root(), "go.mod")))
	module = strings.Replace(module, "module agentweb", "module outsider", 1)
	module += "\nrequire agentweb v0.0.0\nreplace agentweb => " + strconv.Quote(harness.Root()) + "\n"
	writeFile(t, dir, "go.mod", module)
	writeFile(t, dir, "go.sum", string(readFile(t, filepath.Join(harness.Root(), "go.sum"))))
	writeFile(t, dir, "main.go", source)
	build := exec.Command("go", "build", "-o", "outsider", ".")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(dir, "outsider")
}

func TestTheExamplesOfTheGoPageRunFromAnotherModule(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	blocks := goBlock.FindAllStringSubmatch(string(readFile(t, filepath.Join(harness.Root(), "docs", "go.md"))), -1)
	page := site.Page(`<button onclick="note('saved'); this.after('Saved')">Save</button><p>
<script>document.write(navigator.userAgent)</script>`)
	source := strings.NewReplacer(
		`"https://example.com"`, strconv.Quote(page),
		`"fmt"`, "\"errors\"\n\"fmt\"",
		"fmt.Println(state)\n\treturn nil", "fmt.Println(state)\n"+blocks[1][1]+"return err",
	).Replace(blocks[0][1])

	p.path = buildOutside(t, source)
	p.env = append(p.env, "AGENTWEB_ISOLATED=1", "AGENTWEB_USER_AGENT=Outsider/1")
	stdout, _ := p.run(0)
	contains(t, stdout, `<baseline reason="first"/>`, "Outsider/1", `<diff type="mutation"`, `<result type="find" count="1"`)
	site.Expect("saved")
	if left := p.profiles(); len(left) > 0 {
		t.Errorf("profiles are left: %v", left)
	}
}
