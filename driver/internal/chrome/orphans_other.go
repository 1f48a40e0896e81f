//go:build !linux

package chrome

import "os/exec"

// endWithUs has nothing to do where there are no Snaps or Flatpaks.
func endWithUs(*exec.Cmd) {}
