package workspace

import (
	"os"
	"path/filepath"
	"slices"
)

// place is a file's name within an open folder, which no link or ".." in the name can leave.
type place struct {
	root *os.Root
	name string
}

func (p place) path() string { return filepath.Join(p.root.Name(), p.name) }

// confine opens the first of the folders that an absolute path is in. The caller closes the root.
func confine(path string, folders []string) (place, bool) {
	for _, folder := range folders {
		name, inside := nameWithin(folder, path)
		if !inside {
			continue
		}
		folder = resolved(folder)
		if info, err := os.Stat(folder); err == nil && name == "." && !info.IsDir() {
			// A root that names one file allows just that.
			folder, name = filepath.Split(folder)
		}
		if root, err := os.OpenRoot(folder); err == nil {
			return place{root, name}, true
		}
	}
	return place{}, false
}

func nameWithin(folder, path string) (string, bool) {
	absolute, _ := filepath.Abs(folder) // it fails only with no working folder, and then nothing is within it
	for _, spelling := range slices.Compact([]string{resolved(folder), absolute}) {
		name, err := filepath.Rel(spelling, path)
		if err == nil && filepath.IsLocal(name) {
			return name, true
		}
	}
	return "", false
}

func isWithin(folder, path string) bool {
	_, inside := nameWithin(folder, path)
	return inside
}

// resolved follows the links in a path that exists, so that two spellings of one folder are the same.
func resolved(path string) string {
	absolute, _ := filepath.Abs(path) // as in nameWithin
	if real, err := filepath.EvalSymlinks(absolute); err == nil {
		return real
	}
	return absolute
}
