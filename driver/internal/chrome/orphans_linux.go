package chrome

import (
	"os/exec"
	"syscall"
)

// endWithUs stands in for the pipes, whose closing ends a browser when this process is killed.
func endWithUs(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
