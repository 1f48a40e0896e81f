package workspace

import (
	"io/fs"
	"os"
	"path/filepath"

	"agentweb/internal/fault"
)

const maxFolderEntries = 5000

// ReadableFolder returns a folder's real path if Readable allows every file under it, since a page gets them all.
// It reports false if the path is no folder.
func (w *Workspace) ReadableFolder(path string, clientRoots []string) (folder string, isFolder bool, err error) {
	found := w.located(path)
	if info, err := os.Stat(found); err != nil || !info.IsDir() {
		return "", false, nil //nolint:nilerr // Readable tells what is wrong with it
	}
	folder = resolved(found)
	// Nothing is listed, or named in an error, outside the allowed folders.
	allowed := w.readableFolders(clientRoots)
	place, inside := confine(folder, allowed)
	if !inside {
		return "", true, outsideFolders(path, allowed)
	}
	defer place.root.Close()
	if err := w.refuseHidden(folder, path, allowed); err != nil {
		return "", true, err
	}
	entries, files := 0, 0
	err = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil:
			return fault.Invalid("%s cannot be read. Give a folder that can.", name)
		case entries > maxFolderEntries:
			return fault.Invalid("%s holds more than %d files and folders. Give a smaller one.", path, maxFolderEntries)
		case entry.IsDir():
			return nil
		}
		files++
		_, err = w.Readable(name, clientRoots)
		return err
	})
	if err == nil && files == 0 {
		err = fault.Invalid("The folder %s holds no files.", path)
	}
	return folder, true, err
}
