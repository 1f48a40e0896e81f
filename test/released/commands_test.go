package released

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// describe has a checkout's command print its "flags" or its "settings". The checkout stays as it is.
func describe(t *testing.T, checkout, topic string) string {
	source, err := filepath.Abs(filepath.Join("testdata", "describe.go"))
	must(t, err)
	added := map[string]string{"cmd/agentweb/released_describe.go": source}
	overlay, err := json.Marshal(map[string]any{"Replace": added})
	must(t, err)
	overlayPath := filepath.Join(t.TempDir(), "overlay.json")
	must(t, os.WriteFile(overlayPath, overlay, 0o600))
	cmd := exec.Command("go", "run", "-overlay", overlayPath, "./cmd/agentweb", topic)
	cmd.Dir = checkout
	return output(t, cmd)
}

func TestReleasedFlagsKeepTheirShorthandTypeAndDefault(t *testing.T) {
	t.Parallel()
	today := slices.Collect(strings.Lines(describe(t, harness.Root(), "flags")))
	eachRelease(t, func(t *testing.T, release string) {
		for line := range strings.Lines(readCaptured(t, release, "flags.csv")) {
			released := parseFlag(line)
			if !slices.ContainsFunc(today, func(line string) bool { return parseFlag(line).keeps(released) }) {
				t.Errorf("this flag is gone or has changed: %+v", released)
			}
		}
	})
}

func TestTheBinaryAcceptsReleasedCommandsWithAllTheirFlags(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		flagsOf := map[string][]string{}
		for line := range strings.Lines(readCaptured(t, release, "flags.csv")) {
			flag := parseFlag(line)
			flagsOf[flag.command] = append(flagsOf[flag.command], "--"+flag.name+"="+flag.defaultValue)
		}
		u := newUser(t, harness.Binary(t))
		for command, flags := range flagsOf {
			// With --help, the flags are parsed and the command does nothing.
			help := u.run(slices.Concat(strings.Fields(command)[1:], flags, []string{"--help"})...)
			if !strings.Contains(help, "Usage:\n  "+command) {
				t.Errorf("%s gives the help of another command:\n%s", command, help)
			}
		}
	})
}

// commandFlag is a line of flags.csv.
type commandFlag struct{ command, name, shorthand, kind, defaultValue string }

func parseFlag(line string) commandFlag {
	cells := strings.SplitN(strings.TrimSpace(line), ",", 5)
	return commandFlag{command: cells[0], name: cells[1], shorthand: cells[2], kind: cells[3], defaultValue: cells[4]}
}

// keeps allows a flag to gain a shorthand.
func (f commandFlag) keeps(released commandFlag) bool {
	if released.shorthand == "" {
		f.shorthand = ""
	}
	return f == released
}
