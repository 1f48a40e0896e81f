package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var binaryDir string

var buildBinary = sync.OnceValues(func() (path string, err error) {
	binaryDir, err = os.MkdirTemp("", "agentweb-test-")
	if err != nil {
		return "", err
	}
	path = filepath.Join(binaryDir, "agentweb")
	output, err := exec.Command("go", "build", raceFlag, "-o", path, "agentweb/cmd/agentweb").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// Binary returns the path of agentweb, which is built once for a package's tests.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// RemoveBinary is for the TestMain of a package that uses Binary.
func RemoveBinary() { _ = os.RemoveAll(binaryDir) }

// NewHome returns an empty folder, and an environment in which the binary keeps all of its files there.
// A data race in any process with that environment fails the test.
func NewHome(t testing.TB) (dir string, env []string) {
	t.Helper()
	// Chrome's socket path must be short, which one named after the test is not.
	dir, err := os.MkdirTemp("", "aw")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	// In a file, a report is found whoever started the process, and however that ended.
	raceLog := filepath.Join(dir, "race")
	t.Cleanup(func() { reportRaces(t, raceLog) })
	return dir, append(os.Environ(),
		"TMPDIR="+dir, "HOME="+dir, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=", "DISPLAY=",
		"AGENTWEB_BROWSER_ARGS="+BrowserArgs,
		`GORACE=atexit_sleep_ms=0 log_path="`+raceLog+`"`,
	)
}

// reportRaces reads the race detector's files, whose names end in a process id.
func reportRaces(t testing.TB, raceLog string) {
	paths, err := filepath.Glob(raceLog + ".*")
	if err != nil {
		t.Error(err)
	}
	for _, path := range paths {
		report, _ := os.ReadFile(path) // that it exists is the failure
		t.Errorf("the binary has a data race:\n%s", report)
	}
}
