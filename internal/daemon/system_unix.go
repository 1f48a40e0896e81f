//go:build !windows

package daemon

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// Terminal is the file from which the person's answer is read, whatever stdin is.
const Terminal = "/dev/tty"

func usualHome() string {
	return filepath.Join(os.TempDir(), "agentweb-daemon-"+strconv.Itoa(os.Getuid()))
}

func isPrivate(info fs.FileInfo) bool {
	owner, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(owner.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}

// detach keeps the daemon from ending with the terminal or the command that started it.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
