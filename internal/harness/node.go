package harness

import (
	"fmt"
	"os/exec"
	"testing"
)

// NeedNewNode skips a test where Node.js is too old for Vite, Playwright or the conformance suite.
func NeedNewNode(t *testing.T) {
	t.Helper()
	version, err := exec.Command("node", "-v").Output()
	if err != nil {
		t.Fatal(err)
	}
	var major, minor int
	if _, err := fmt.Sscanf(string(version), "v%d.%d", &major, &minor); err != nil {
		t.Fatal(err)
	}
	if major < 20 || (major == 20 && minor < 19) {
		t.Skipf("this needs Node.js 20.19, and has %s", version)
	}
}
