// Package released holds today's agentweb to two promises:
//
//  1. A program written against a release keeps working: tools, parameters, commands, flags, settings, variables,
//     HTTP routes and exported Go names.
//  2. What users stored with a release opens whole.
//
// Each folder in testdata/releases was captured from one release, and is never edited. See TestCapture.
package released

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

var releasesDir = filepath.Join("testdata", "releases")

func TestMain(m *testing.M) {
	defer harness.RemoveBinary()
	m.Run()
}

// eachRelease runs a test on the folder of each release.
func eachRelease(t *testing.T, test func(t *testing.T, release string)) {
	folders, err := os.ReadDir(releasesDir)
	must(t, err)
	if len(folders) == 0 {
		t.Fatal("no release has been captured")
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { test(t, filepath.Join(releasesDir, folder.Name())) })
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readCaptured refuses an empty file, against which every check would pass.
func readCaptured(t *testing.T, release, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(release, name))
	must(t, err)
	if len(data) == 0 {
		t.Fatalf("%s in %s is empty", name, release)
	}
	return string(data)
}

func readList[T any](t *testing.T, release, name string) (list []T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(readCaptured(t, release, name)), &list))
	if len(list) == 0 {
		t.Fatalf("%s in %s lists nothing", name, release)
	}
	return list
}

// output runs a command that must succeed, and returns what it printed.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%.200s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}
