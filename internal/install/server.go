package install

import (
	"errors"
	"slices"

	"agentweb/internal/install/serverlist"
)

func (c Client) addServer(change *Change, launch Launch) error {
	f := change.file
	have, err := c.list.Get(f.text)
	if err != nil {
		return err
	}
	want, action := serverlist.Entry{Type: c.entryType, Command: launch.command(c), Args: launch.args(nil)}, Add
	want.Variables = c.variables
	if have != nil {
		if !launch.owns(have.Command) && !startsPackage(have.Args) {
			return errors.New(
				"its agentweb entry was made by hand and does not start the binary. Remove it with `agentweb uninstall`",
			)
		}
		want.Args, action = launch.args(have.Args), Update
		isPassed := func(name string) bool { return slices.Contains(have.Variables, name) }
		want.Variables = slices.Concat(have.Variables, slices.DeleteFunc(slices.Clone(c.variables), isPassed))
	}
	if change.text, err = c.list.Set(f.text, want); err != nil || change.text == f.text {
		return err
	}
	if change.Action = action; f.exists {
		change.Backup = f.backupPath()
	}
	return nil
}

func (c Client) removeServer(change *Change) error {
	f := change.file
	have, err := c.list.Get(f.text)
	if err != nil || have == nil {
		return err
	}
	change.Action = Remove
	// If install made the last change, its backup is the file as the user had it, to the byte.
	backup, err := readFile(f.backupPath(), f.mode)
	if err == nil && backup.exists && c.isInstalledFrom(backup.text, f.text, *have) {
		change.text, change.spendsBackup = backup.text, true
		return nil
	}
	if change.text, err = c.list.Remove(f.text); err != nil {
		return err
	}
	change.deletes = c.list.Blank(change.text) && !f.isLink()
	if !change.deletes || !c.isInstalledFrom("", f.text, *have) {
		change.Backup = f.backupPath()
	}
	return nil
}

// isInstalledFrom reports whether adding the entry is all that lies between two texts.
func (c Client) isInstalledFrom(before, after string, entry serverlist.Entry) bool {
	if had, err := c.list.Get(before); err != nil || had != nil {
		return false
	}
	installed, err := c.list.Set(before, entry)
	return err == nil && installed == after
}
