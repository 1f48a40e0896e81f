package chrome

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const (
	maxWrapperBytes = 8 << 10
	portPoll        = 20 * time.Millisecond
	portFile        = "DevToolsActivePort"
)

var (
	snapCommand    = regexp.MustCompile(`/snap/bin/([\w-]+)`)
	flatpakCommand = regexp.MustCompile(`/flatpak/exports/bin/([\w.-]+)`)
)

// confinedHome returns the only folder in which a Snap or a Flatpak can keep a profile for us, or "" for any other
// browser. Such a one has a /tmp of its own, cannot read hidden folders, and is not handed our pipes.
func confinedHome(executable string) string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	// Ubuntu's chromium-browser is a script that starts the Snap.
	for _, text := range []string{filepath.ToSlash(executable), wrapperText(executable)} {
		if found := snapCommand.FindStringSubmatch(text); found != nil {
			return filepath.Join(home, "snap", found[1], "common", "agentweb")
		}
		if found := flatpakCommand.FindStringSubmatch(text); found != nil {
			return filepath.Join(home, ".var", "app", found[1], "agentweb")
		}
	}
	return ""
}

func wrapperText(executable string) string {
	file, err := os.Open(executable)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, maxWrapperBytes)) // what cannot be read is no script
	if !strings.HasPrefix(string(start), "#!") {
		return ""
	}
	return string(start)
}

// Socket waits for the address at which a browser with no pipes listens.
func (p *Process) Socket(ctx context.Context) (string, error) {
	for {
		if sockets := DebugSockets("", p.profile.dir); len(sockets) > 0 {
			return sockets[0], nil
		}
		select {
		case <-p.exited:
			return "", errors.New("the browser has exited")
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(portPoll):
		}
	}
}
