package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentweb/internal/fault"
)

// systemHidden are the folders in a home that Windows and macOS hide without a dot.
var systemHidden = []string{"appdata", "library"}

// refuseHidden keeps keys and settings from a server that was started in the home folder, as desktop clients do.
// path is real, and inside one of the folders.
func (w *Workspace) refuseHidden(path, asGiven string, folders []string) error {
	named := append(slices.Clone(w.Settings.UploadRoot), w.Settings.Output())
	for _, folder := range folders {
		if !isWithin(folder, path) {
			continue
		}
		if slices.Contains(named, folder) || !holdsHomes(folder) || !isHiddenBelow(resolved(folder), path) {
			return nil
		}
	}
	return fault.New(fault.Blocked, "%s is hidden, and the server was started in a home folder, which holds keys. "+
		"Copy it to a plain folder, or start the server with --upload-root for its folder.", asGiven)
}

// holdsHomes reports whether a folder is the user's home, one above it, or the root of a disk.
func holdsHomes(folder string) bool {
	folder = resolved(folder)
	home, err := os.UserHomeDir()
	return filepath.Dir(folder) == folder || (err == nil && isWithin(folder, resolved(home)))
}

func isHiddenBelow(folder, path string) bool {
	home, _ := os.UserHomeDir()
	for ; path != folder && filepath.Dir(path) != path; path = filepath.Dir(path) {
		name := strings.ToLower(filepath.Base(path))
		if strings.HasPrefix(name, ".") || (slices.Contains(systemHidden, name) && filepath.Dir(path) == resolved(home)) {
			return true
		}
	}
	return false
}
