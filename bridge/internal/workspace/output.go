package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/settings"
	"agentweb/internal/textfile"
)

// destination makes the folders for a path that an agent gave, which counts from the output folder.
// It refuses one that leads outside the writable folders. The caller closes the root.
func (w *Workspace) destination(path string) (place, error) {
	output := w.Settings.Output()
	if err := os.MkdirAll(output, 0o700); err != nil {
		return place{}, fault.Invalid(
			"The output folder cannot be made: %v. Start the server with another --output-dir.", err)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(output, path)
	}
	outside := fault.New(fault.Blocked,
		"%s is not a file in the output folder, %s. Give a plain file name, or start the server with --write-root.",
		path, output)
	folders := slices.Concat([]string{output}, w.Settings.WriteRoot, w.allowedNow())
	file, inside := confine(filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path)), folders)
	if !inside {
		return place{}, outside
	}
	err := file.root.MkdirAll(filepath.Dir(file.name), 0o700)
	if err == nil && file.name != "." {
		return file, nil
	}
	_ = file.root.Close() // nothing was written through it
	// The system's refusals carry a number, and the root's own do not.
	if _, bySystem := errors.AsType[syscall.Errno](err); bySystem {
		return place{}, notSaved(path, err)
	}
	return place{}, outside
}

// AllowWriting lets files be saved in a folder, until revoke is called.
func (w *Workspace) AllowWriting(folder string) (revoke func()) {
	w.writable.Store(&folder, true)
	return func() { w.writable.Delete(&folder) }
}

func (w *Workspace) allowedNow() (folders []string) {
	for folder := range w.writable.Range {
		folders = append(folders, *folder.(*string))
	}
	return folders
}

func notSaved(name string, cause error) error {
	return fault.Invalid("%s cannot be saved: %v. Give another path.", name, cause)
}

// Save writes a new file, under a numbered name if the name is taken, and returns its path.
func (w *Workspace) Save(name string, data []byte) (string, error) {
	file, err := w.destination(name)
	if err != nil {
		return "", err
	}
	defer file.root.Close()
	path, err := file.claim(filepath.Base(file.name))
	if err == nil {
		err = textfile.WriteAtomic(path, data, 0o600)
	}
	if err != nil {
		return "", notSaved(name, err)
	}
	return path, nil
}

// Replace writes a file over any earlier one of that name, and returns its path.
func (w *Workspace) Replace(name string, data []byte) (string, error) {
	file, err := w.destination(name)
	if err != nil {
		return "", err
	}
	defer file.root.Close()
	if err := textfile.WriteAtomic(file.path(), data, 0o600); err != nil {
		return "", notSaved(name, err)
	}
	return file.path(), nil
}

// SaveResult writes a new file and answers with its path.
func (w *Workspace) SaveResult(kind, name string, data []byte) (*reply.Node, error) {
	path, err := w.Save(name, data)
	if err != nil {
		return nil, err
	}
	return reply.Result(kind).Attr("path", path).Int("bytes", len(data)), nil
}

// NameDownload gives a file that Chrome saved in the output folder a safe form of the site's name for it.
// It returns the file's path, which stays as it was if that cannot be done.
func (w *Workspace) NameDownload(path, suggested string) string {
	if _, err := os.Stat(path); err != nil || filepath.Dir(path) != w.Settings.Output() {
		return path
	}
	file, inside := confine(path, []string{w.Settings.Output()})
	if !inside {
		return path
	}
	defer file.root.Close()
	named, err := file.claim(suggested)
	if err != nil || os.Rename(path, named) != nil {
		return path
	}
	return named
}

// StoreDir returns the folder for one kind of thing that outlasts a session.
func (w *Workspace) StoreDir(kind string) string {
	if w.Settings.OutputDir == "" {
		return settings.DataDir(kind)
	}
	return filepath.Join(w.Settings.Output(), kind)
}
