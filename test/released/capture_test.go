package released

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"golang.org/x/tools/go/gcexportdata"

	"agentweb/internal/harness"
)

var checkoutToCapture = flag.String("capture", "", "the absolute path of a release's checkout, for TestCapture")

// People write these two files. The capture proves that the release read them as the checks expect.
const (
	configFile = `{
  // Keys in each of their spellings
  "$schema": "./agentweb.schema.json",
  "userAgent": "Kiosk/2 (Zürich)",
  "viewport_size": "812x600",
  "browser-mode": "isolated",
  "stealth": false,
  "settle-ms": 10000,
  "device": null,
  "deny-tools": ["pdf", "evaluate"],
  "blocked-origins": "other.test, blocked.test",
}
`
	secretsFile = `# Each way to write a value
PLAIN=pa$$wörd#1 # a comment

export DOUBLE="say \"hi\" \\ #2\nnext"
SINGLE = 'C:\new $HOME'
shop.key=a=b c
`
)

// TestCapture adds the folder of a release, named after its version. Run it once for each release, and commit that:
//
//	go test ./test/released -run TestCapture -capture /path/to/a/checkout/of/the/release
func TestCapture(t *testing.T) {
	checkout := *checkoutToCapture
	if checkout == "" {
		t.Skip("-capture names no checkout")
	}
	binary := filepath.Join(t.TempDir(), "agentweb")
	output(t, exec.Command("go", "build", "-C", checkout, "-o", binary, "./cmd/agentweb"))
	u := newUser(t, binary)
	c := capture{user: u, dir: t.TempDir()}

	c.write("flags.csv", describe(t, checkout, "flags"))
	c.write("settings.json", describe(t, checkout, "settings"))
	c.write("home/work/config.json", configFile)
	c.write("home/work/secrets.env", secretsFile)
	c.tools()
	c.goNames(checkout)
	c.recording()
	c.toolkit()
	c.storageState()
	c.profile()

	checkStored(t, binary, c.dir)
	if !t.Failed() {
		version := strings.Fields(u.run("version"))[1]
		// CopyFS overwrites nothing, so a release is captured only once.
		must(t, os.CopyFS(filepath.Join(releasesDir, version), os.DirFS(c.dir)))
	}
}

// capture gathers in dir what a user of the release sees and stores.
type capture struct {
	*user
	dir string
}

func (c capture) write(name, content string) {
	path := filepath.Join(c.dir, name)
	must(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(c.t, os.WriteFile(path, []byte(content), 0o644))
}

// keep copies the file that a reply names, with its place in the config or the cache folder.
func (c capture) keep(folder string, reply harness.Reply) {
	path := reply.Match(`path="([^"]+)"`)
	place, inside := strings.CutPrefix(path, c.folders()[folder])
	if !inside {
		c.t.Fatalf("%s is not in the %s folder", path, folder)
	}
	content, err := os.ReadFile(path)
	must(c.t, err)
	c.write(filepath.Join("home", folder, place), string(content))
}

func (c capture) tools() {
	all, err := json.MarshalIndent(listTools(c.user, allToolsFlags...), "", "  ")
	must(c.t, err)
	c.write("tools.json", string(all)+"\n")
	var names strings.Builder
	for _, tool := range listTools(c.user) {
		names.WriteString(tool.Name + "\n")
	}
	c.write("default-tools.txt", names.String())
}

func (c capture) goNames(checkout string) {
	// Export data holds the paths of source files.
	for importPath, pkg := range loadPublicPackages(c.t, checkout, "-trimpath") {
		var data bytes.Buffer
		must(c.t, gcexportdata.Write(&data, pkg.Fset, pkg.Types))
		c.write(exportFile(importPath), data.String())
	}
}

func (c capture) recording() {
	a, stop := c.serve("--isolated")
	defer stop()
	a.More("recording", "action", "start")
	a.Do("navigate", "url", shopURL+"/sign-in")
	a.Do("fill_form", "fields", []any{
		harness.Args("eid", "inp-email", "value", "ada@example.com"),
		harness.Args("eid", "inp-password", "value", "walnut-42"),
	})
	a.Do("select", "eid", "sel-branch", "value", "Zürich")
	a.Click("chk-remember-me")
	a.Click("btn-sign-in")
	a.Do("wait", "text", "Open orders")
	a.Click("btn-cancel-bob")
	a.Do("dialog", "accept", true)
	a.Type("inp-remark", "Out of stock")
	a.Do("press", "key", "Enter")
	params := harness.Args("email", "ada@example.com")
	c.keep("config", a.More("recording", "action", "stop", "name", "cancel-order", "params", params))
}

func (c capture) toolkit() {
	options := []client.ClientOption{client.WithElicitationHandler(approver{})}
	a, stop := c.serveClient(options, "--isolated", "--allow-toolkits")
	defer stop()
	a.Do("navigate", "url", shopURL+"/orders")
	a.More("toolkit", "action", "install", "name", "orders", "functions", harness.Args(
		"count", "() => document.querySelectorAll('button').length",
		"report", "function ({by = 'visit'}) { note(`${by} <sees> ${this.count()} orders`) }",
	))
	c.keep("config", a.More("toolkit", "action", "save", "name", "orders", "on_visit", "report"))
}

// The cookies are set to last for the session, since one with a date would expire in the repository.
func (c capture) storageState() {
	a, stop := c.serve("--isolated")
	defer stop()
	a.Do("navigate", "url", shopURL+"/start-session")
	a.Eval(`document.cookie = 'theme=dark'`)
	c.keep("cache", a.More("storage", "action", "save"))
}

func (c capture) profile() {
	a, stop := c.serve("--browser-mode", "persistent")
	a.Do("navigate", "url", shopURL+"/orders")
	stop()
	config := c.folders()["config"]
	// Chrome writes this file at the top of a profile.
	found, err := filepath.Glob(filepath.Join(config, "*", "*", "Local State"))
	if err != nil || len(found) != 1 {
		c.t.Fatalf("the profiles are %q, want one: %v", found, err)
	}
	place, err := filepath.Rel(config, filepath.Dir(found[0]))
	must(c.t, err)
	c.write("profile.txt", place+"\n")
}
