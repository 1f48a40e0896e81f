package chrome

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// ErrNotDebuggable means that the everyday browser is not running with remote debugging switched on.
var ErrNotDebuggable = errors.New(
	"no everyday browser accepts remote debugging. Start Chrome and switch it on at chrome://inspect/#remote-debugging, or use another --browser-mode",
)

// https://chromium.googlesource.com/chromium/src/+/main/docs/user_data_dir.md
var profileDirs = map[string]map[string]string{
	"chrome":   {"linux": "google-chrome", "darwin": "Google/Chrome", "windows": "Google/Chrome/User Data"},
	"chromium": {"linux": "chromium", "darwin": "Chromium", "windows": "Chromium/User Data"},
	"msedge":   {"linux": "microsoft-edge", "darwin": "Microsoft Edge", "windows": "Microsoft/Edge/User Data"},
}

// DebugSockets returns the addresses that browsers have left in a profile folder, or in the usual ones.
func DebugSockets(wanted, dir string) (sockets []string) {
	dirs := []string{dir}
	if dir == "" {
		dirs = usualProfiles(wanted)
	}
	for _, dir := range dirs {
		content, _ := os.ReadFile(filepath.Join(dir, portFile)) // absent unless debugging is on
		if lines := strings.Fields(string(content)); len(lines) == 2 && strings.HasPrefix(lines[1], "/") {
			if port, err := strconv.Atoi(lines[0]); err == nil {
				sockets = append(sockets, fmt.Sprintf("ws://127.0.0.1:%d%s", port, lines[1]))
			}
		}
	}
	return sockets
}

func usualProfiles(wanted string) (dirs []string) {
	base, _ := os.UserConfigDir()
	if runtime.GOOS == "windows" {
		base = os.Getenv("LocalAppData")
	}
	for _, b := range brands {
		if base != "" && (wanted == "" || wanted == b.name) {
			dirs = append(dirs, filepath.Join(base, profileDirs[b.name][runtime.GOOS]))
		}
	}
	return dirs
}
