package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"agentweb/internal/fault"
)

// Readable resolves the path of a file that an agent may read, and refuses one that is missing or out of bounds.
// clientRoots are the folders that the client allows, besides those of the settings.
func (w *Workspace) Readable(path string, clientRoots []string) (string, error) {
	found := w.located(path)
	if _, err := os.Stat(found); err != nil {
		return "", fault.Invalid("There is no file %s. Give the path of an existing file.", path)
	}
	folders := w.readableFolders(clientRoots)
	file, inside := confine(resolved(found), folders)
	if !inside {
		return "", outsideFolders(path, folders)
	}
	defer file.root.Close()
	if info, err := file.root.Stat(file.name); err != nil || !info.Mode().IsRegular() {
		return "", fault.Invalid("%s is not a regular file.", path)
	}
	if w.isWithheld(file.path()) {
		return "", fault.New(fault.Blocked,
			"%s holds the server's secrets or another client's files, and cannot be read.", path)
	}
	if err := w.refuseHidden(file.path(), path, folders); err != nil {
		return "", err
	}
	return file.path(), nil
}

// located looks for a relative path in the output folder too.
func (w *Workspace) located(path string) string {
	if _, err := os.Stat(path); err != nil && filepath.IsLocal(path) {
		return filepath.Join(w.Settings.Output(), path)
	}
	return path
}

func outsideFolders(path string, folders []string) error {
	return fault.New(fault.Blocked, "%s is outside the folders that files may be read from. "+
		"Copy it to %s, or start the server with --upload-root.", path, folders[len(folders)-1])
}

func (w *Workspace) readableFolders(clientRoots []string) []string {
	folders := slices.Concat(clientRoots, w.Settings.UploadRoot, []string{w.Settings.Output()})
	working, err := os.Getwd()
	// Desktop clients start servers in the root of the disk, which is nobody's working folder.
	if err == nil && filepath.Dir(working) != working {
		folders = append(folders, working)
	}
	return folders
}

func (w *Workspace) isWithheld(path string) bool {
	othersOutput := isWithin(w.allOutput, path) && !isWithin(w.Settings.Output(), path)
	return othersOutput || w.isSecretsFile(path)
}

// isSecretsFile goes by the file and not its name, of which a hard link or a blind disk gives it more.
func (w *Workspace) isSecretsFile(path string) bool {
	file, err := os.Stat(path)
	if err != nil {
		return false
	}
	// An editor may have put a new file in place of the one that was read.
	present, _ := os.Stat(w.Settings.Secrets)
	return os.SameFile(file, present) || os.SameFile(file, w.secretsFile)
}
