package daemon

import (
	"io/fs"
	"os/exec"
	"syscall"

	"agentweb/internal/settings"
)

// Terminal is the file from which the person's answer is read, whatever stdin is.
const Terminal = "CONIN$"

const detachedProcess = 0x00000008

func usualHome() string { return settings.CacheDir("daemon") }

// isPrivate leaves it to the access list, which a folder in the user's profile inherits.
func isPrivate(fs.FileInfo) bool { return true }

// detach keeps the daemon from ending with the console or the command that started it.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: detachedProcess | syscall.CREATE_NEW_PROCESS_GROUP}
}
