package download

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"agentweb/internal/cft"
	"agentweb/internal/textfile"
)

const (
	setupTimeout = time.Minute
	// setupDone is the exit code with which Chrome's setup says that the folder is ready.
	setupDone = 78
)

// userNamespaceRule is where Ubuntu says that only programs with an AppArmor profile may make a sandbox.
var userNamespaceRule = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

// PrepareSandbox does what a package's installer would. It returns what is left for the person to do, if anything.
func (r Release) PrepareSandbox(ctx context.Context) (advice string, _ error) {
	if runtime.GOOS == "windows" {
		return "", grantSandboxAccess(ctx, filepath.Dir(r.Executable()))
	}
	if rule, _ := os.ReadFile(userNamespaceRule); strings.TrimSpace(string(rule)) != "1" {
		return "", nil
	}
	return writeAppArmorProfile()
}

// grantSandboxAccess lets the sandboxed processes read the browser's own files.
func grantSandboxAccess(ctx context.Context, folder string) error {
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	setup := exec.CommandContext(ctx, filepath.Join(folder, "setup.exe"), "--configure-browser-in-directory="+folder)
	if err := setup.Run(); err != nil && setup.ProcessState.ExitCode() != setupDone {
		return fmt.Errorf("its sandbox could not be set up (%w). Run the command again, or use --no-sandbox", err)
	}
	return nil
}

// https://chromium.googlesource.com/chromium/src/+/main/docs/security/apparmor-userns-restrictions.md
func writeAppArmorProfile() (advice string, _ error) {
	folder := cft.Dir()
	if strings.ContainsAny(folder, "\"'\\*?[]{}^\n") {
		return "", fmt.Errorf("AppArmor cannot be given a rule for %q. Set XDG_CACHE_HOME to a plainer path", folder)
	}
	const form = "abi <abi/4.0>,\ninclude <tunables/global>\n\nprofile agentweb-chrome \"%s\" flags=(unconfined) {\n  userns,\n}\n"
	path := filepath.Join(folder, "agentweb-chrome")
	profile := fmt.Sprintf(form, cft.ExecutableIn(filepath.Join(folder, "*")))
	if err := textfile.WriteAtomic(path, []byte(profile), 0o644); err != nil {
		return "", unwritable(err)
	}
	return fmt.Sprintf("AppArmor keeps it from making its sandbox. To allow that, run once:\n"+
		"  sudo cp '%s' /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/agentweb-chrome", path), nil
}
