package daemon

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// maxSocketPath is the limit of macOS, which is the lowest.
const maxSocketPath = 103

// home is the folder of the socket and the locks, which only the user can enter.
type home string

func openHome() (home, error) {
	dir := usualHome()
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(runtime) {
		dir = filepath.Join(runtime, "agentweb")
	}
	const advice = "Set XDG_RUNTIME_DIR to a short folder of your own"
	if len(home(dir).socket()) > maxSocketPath {
		return "", fmt.Errorf("the path %s is too long for a socket. %s", dir, advice)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("%w. %s", err, advice)
	}
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a folder that only you can enter. Remove it, or: %s", dir, advice)
	}
	return home(dir), nil
}

func (h home) socket() string { return filepath.Join(string(h), "daemon.sock") }
func (h home) log() string    { return filepath.Join(string(h), "daemon.log") }

// running is held by the daemon until all that it started has ended, and starting by a command that starts one.
func (h home) running() *flock.Flock  { return flock.New(filepath.Join(string(h), "daemon.lock")) }
func (h home) starting() *flock.Flock { return flock.New(filepath.Join(string(h), "start.lock")) }
