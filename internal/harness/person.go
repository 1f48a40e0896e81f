package harness

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"agentweb/driver"
	"agentweb/internal/settings"
)

// Display returns the browser switch that puts a window on a screen that nobody sees. Only Linux needs one.
func Display(t testing.TB) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		return ""
	}
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp")
	out, _ := cmd.StdoutPipe()
	Background(t, cmd)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb gave no display: ", err)
	}
	return " --ozone-platform=x11 --display=:" + strings.TrimSpace(number)
}

// Person uses a browser that takes a second connection, as its owner would.
type Person struct {
	// Profile is the browser's folder. ActivePort is the file in it that gives the debugging Port and path.
	Profile, ActivePort, Port string
	Browser                   *driver.Browser

	t       testing.TB
	context *driver.Context
}

// StartBrowser starts a browser that is somebody's own, with one tab open.
func StartBrowser(t testing.TB, url string, switches string) *Person {
	t.Helper()
	profile := t.TempDir()
	args, _ := settings.SplitArgs(BrowserArgs + " " + switches)
	args = append(
		args,
		"--remote-debugging-port=0",
		"--user-data-dir="+profile,
		"--no-first-run",
		"--disable-background-networking",
		"--password-store=basic",
		url,
	)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	Background(t, exec.Command(Executable(), args...))
	return Join(t, profile)
}

// Executable returns the path of the browser that tests use.
func Executable() string {
	names := []string{
		os.Getenv("CHROME_PATH"), "google-chrome", "chromium", "chromium-browser",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Join connects to the browser that runs in a profile folder.
func Join(t testing.TB, profile string) *Person {
	t.Helper()
	p := &Person{t: t, Profile: profile}
	Eventually(t, "the browser opened its port", func() bool {
		content, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		port, rest, _ := strings.Cut(string(content), "\n")
		p.ActivePort, p.Port = string(content), port
		return rest != ""
	})
	var err error
	if p.Browser, err = driver.ConnectToUser(t.Context(), "", profile); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Browser.Close)
	evaluator := driver.ContextOptions{Extractor: "async (_, script) => String(await eval(script))"}
	p.context, err = p.Browser.Open(t.Context(), evaluator)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Tabs lists the addresses of the open tabs.
func (p *Person) Tabs() (urls []string) {
	for _, tab := range p.context.Pages() {
		urls = append(urls, tab.Info().URL)
	}
	return urls
}

// Tab returns the tab at an address.
func (p *Person) Tab(url string) (found *driver.Page) {
	p.t.Helper()
	Eventually(p.t, "a tab was at "+url, func() bool {
		for _, tab := range p.context.Pages() {
			if strings.HasPrefix(tab.Info().URL, url) {
				found = tab
			}
		}
		return found != nil
	})
	if err := found.Attach(context.Background()); err != nil {
		p.t.Fatal(err)
	}
	return found
}

// See waits until a script gives a value in the tab at an address, and returns it.
func (p *Person) See(url, script string) (value string) {
	p.t.Helper()
	Eventually(p.t, "the person saw "+script, func() bool {
		world, err := p.Tab(url).MainFrame().World(p.t.Context())
		if err != nil {
			return false
		}
		answer, _ := world.Call(p.t.Context(), "", script)
		value = string(answer)
		return !slices.Contains([]string{"", "null", "undefined", "false"}, value)
	})
	return value
}

// SeeOverlay waits until agentweb shows something in the tab.
func (p *Person) SeeOverlay(url string) {
	p.t.Helper()
	p.See(url, "document.querySelector('div:popover-open')")
}

// Click clicks the middle of an element with real input.
func (p *Person) Click(url, css string) {
	p.t.Helper()
	p.ClickAt(
		url,
		fmt.Sprintf(
			"(b => [b.x + b.width / 2, b.y + b.height / 2])(document.querySelector(%q).getBoundingClientRect())",
			css,
		),
	)
}

// Answer clicks the last button of agentweb's banner.
func (p *Person) Answer(url string) {
	p.t.Helper()
	p.SeeOverlay(url)
	p.ClickAt(url, "[visualViewport.width - 50, visualViewport.height - 42]")
}

// ClickAt clicks where a script says, as [x, y].
func (p *Person) ClickAt(url, script string) {
	p.t.Helper()
	var at driver.Point
	_, _ = fmt.Sscanf(p.See(url, "new Promise(requestAnimationFrame).then(() => "+script+")"), "%g,%g", &at.X, &at.Y)
	// A click that opens a dialog gets no answer.
	_ = p.Tab(url).Click(p.t.Context(), at, driver.Click{Button: "left", Count: 1})
}

// Type presses keys. A line break is Enter.
func (p *Person) Type(url, text string) {
	p.t.Helper()
	text, enter := strings.CutSuffix(text, "\n")
	err := p.Tab(url).TypeKeys(p.t.Context(), text, 0)
	if chord, _ := driver.ParseChord("Enter", 0); err == nil && enter {
		err = p.Tab(url).Press(p.t.Context(), chord)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
