package chrome

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

const maxKeptOutput = 4096

// Features that cost start-up time or reach the network unasked.
var disabledFeatures = []string{
	"Translate", "MediaRouter", "OptimizationHints", "DialMediaRouteProvider", "GlobalMediaControls", "LensOverlay",
	"PaintHolding", "AutofillServerCommunication", "HttpsUpgrades", "PasswordLeakDetection",
	// Run as an administrator on Windows, Chrome would start itself again without our pipes.
	"AutoDeElevate",
}

var baseArgs = []string{
	"--no-first-run", "--no-default-browser-check", "--disable-background-networking",
	"--disable-component-update", "--disable-sync", "--disable-default-apps", "--disable-breakpad",
	"--disable-search-engine-choice-screen", "--disable-hang-monitor", "--disable-popup-blocking",
	"--disable-prompt-on-repost", "--hide-crash-restore-bubble", "--disable-dev-shm-usage",
	// Pages in the background must keep time, since an agent works in several.
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
	// A wheel or a key scrolls at once, so the state that follows is final.
	"--disable-smooth-scrolling",
	// V8's young space starts small, and a first reading of a page would spend a tenth of its time collecting it.
	"--js-flags=--min-semi-space-size=16",
	// An error page would load its address again between two calls, unasked.
	"--disable-auto-reload",
	// Edge would start itself again too.
	"--edge-skip-compat-layer-relaunch",
}

// WorkingArgs returns the switches that suit a browser to an agent, whoever starts it.
func WorkingArgs() []string { return slices.Clone(baseArgs) }

// Process is a running browser and the two pipes that carry CDP. A confined browser has none: see Socket.
type Process struct {
	Replies  *os.File
	Commands *os.File
	cmd      *exec.Cmd
	profile  *profile
	output   *tail
	exited   chan struct{}
	stopOnce sync.Once
}

// Profile says where a browser keeps its data.
type Profile struct {
	// Dir is empty for a temporary profile.
	Dir string
	// Movable is set if nobody chose Dir, so that a browser which cannot use it may have another.
	Movable bool
}

// Start runs the browser.
func Start(executable string, where Profile, args []string) (*Process, error) {
	home := confinedHome(executable)
	if home != "" && where.Movable {
		where.Dir = filepath.Join(home, "profile")
	}
	profile, err := openProfile(where.Dir, home)
	if err != nil {
		return nil, err
	}
	p := &Process{profile: profile, output: &tail{}, exited: make(chan struct{})}
	spawn, transport := p.spawn, "--remote-debugging-pipe"
	if home != "" {
		spawn, transport = p.spawnWithoutPipes, "--remote-debugging-port=0"
	}
	p.cmd = exec.Command(executable, arguments(profile, transport, args)...)
	p.cmd.Stderr = p.output
	// Helper processes inherit stderr and may outlive the browser.
	p.cmd.WaitDelay = 100 * time.Millisecond
	if err := spawn(); err != nil {
		profile.release()
		return nil, fmt.Errorf("%s did not start: %w", executable, err)
	}
	go func() {
		_ = p.cmd.Wait() // how it ended is told by its output
		close(p.exited)
	}()
	return p, nil
}

func arguments(profile *profile, transport string, extra []string) []string {
	args := append(WorkingArgs(), transport, "--user-data-dir="+profile.dir)
	if profile.temporary {
		args = append(args, "--password-store=basic", "--use-mock-keychain")
	}
	if runtime.GOOS == "linux" && os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	// Chrome heeds only the last of a repeated switch.
	disabled := slices.Clone(disabledFeatures)
	for _, arg := range extra {
		if features, ok := strings.CutPrefix(arg, "--disable-features="); ok {
			disabled = append(disabled, features)
		} else {
			args = append(args, arg)
		}
	}
	return append(args, "--disable-features="+strings.Join(disabled, ","), "about:blank")
}

func (p *Process) spawnWithoutPipes() error {
	_ = os.Remove(filepath.Join(p.profile.dir, portFile)) // an earlier run may have left one
	endWithUs(p.cmd)
	return p.cmd.Start()
}

// SweepProfiles removes the temporary profiles of processes that were killed.
func (p *Process) SweepProfiles() { sweepProfiles(cmp.Or(p.profile.base, os.TempDir())) }

func (p *Process) spawn() error {
	childReads, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer childReads.Close()
	replies, childWrites, err := os.Pipe()
	if err != nil {
		_ = commands.Close()
		return err
	}
	defer childWrites.Close()
	passPipes(p.cmd, childReads, childWrites)
	if err := p.cmd.Start(); err != nil {
		_, _ = commands.Close(), replies.Close()
		return err
	}
	p.Replies, p.Commands = replies, commands
	return nil
}

// ID is the id of the browser's main process.
func (p *Process) ID() int { return p.cmd.Process.Pid }

// KeepsProfile reports whether the profile outlives the process, and so needs a clean exit.
func (p *Process) KeepsProfile() bool { return !p.profile.temporary }

// Stop gives the browser some time to exit, ends it and its helpers, and releases the profile.
func (p *Process) Stop(grace time.Duration) {
	p.stopOnce.Do(func() {
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
		killTree(p.cmd.Process)
		<-p.exited
		p.profile.release()
	})
}

// Failure explains, from the browser's own output, why it did not come up. Call it after Stop.
func (p *Process) Failure() string {
	said := p.output.lastLines(4)
	remedy := "Run it by hand to see why, or set CHROME_PATH to another browser."
	switch lower := strings.ToLower(said); {
	case strings.Contains(lower, "sandbox"):
		remedy = "Allow unprivileged user namespaces, or pass --no-sandbox. " +
			"For a browser that `agentweb install-browser` fetched, run that again to see how."
	case strings.Contains(lower, "display") || strings.Contains(lower, "x server"):
		remedy = "Pass --headless, or set DISPLAY."
	case strings.Contains(lower, "shared librar"):
		remedy = "Install the missing library with the system's package manager."
	case strings.Contains(lower, "singleton") || strings.Contains(lower, "existing browser session"):
		remedy = "Close the browser that has this profile open, or use --isolated."
	}
	if said == "" {
		said = "nothing (" + p.cmd.ProcessState.String() + ")"
	}
	return fmt.Sprintf("%s did not start. It said: %s. %s", p.cmd.Path, strings.TrimSuffix(said, "."), remedy)
}

// tail keeps the end of a stream.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-maxKeptOutput):]
	return len(data), nil
}

func (t *tail) lastLines(count int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := slices.DeleteFunc(strings.Split(string(t.kept), "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.Contains(line, "dbus")
	})
	return strings.Join(lines[max(0, len(lines)-count):], " ")
}
