// Package chrome finds and runs the browser's process.
package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

type brand struct {
	name     string
	commands []string
	linux    []string
	mac      string
	windows  string
	flatpak  string
}

var brands = []brand{
	{
		"chrome", []string{"google-chrome", "google-chrome-stable", "chrome"}, []string{"/opt/google/chrome/chrome"},
		"Google Chrome.app/Contents/MacOS/Google Chrome", `Google\Chrome\Application\chrome.exe`, "com.google.Chrome",
	},
	{
		"chromium",
		[]string{"chromium", "chromium-browser"},
		[]string{"/usr/bin/chromium", "/usr/lib/chromium/chromium", "/snap/bin/chromium"},
		"Chromium.app/Contents/MacOS/Chromium",
		`Chromium\Application\chrome.exe`,
		"org.chromium.Chromium",
	},
	{
		"msedge", []string{"microsoft-edge", "microsoft-edge-stable", "msedge"}, []string{"/opt/microsoft/msedge/msedge"},
		"Microsoft Edge.app/Contents/MacOS/Microsoft Edge", `Microsoft\Edge\Application\msedge.exe`, "com.microsoft.Edge",
	},
}

// Find returns the browser to run: the given path, else the first one installed of the
// wanted brand (any, when empty), else the first of the fallbacks that exists. A Snap or a Flatpak comes last.
func Find(path, wanted string, fallbacks ...string) (string, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf(
				"there is no browser to run at %q. Correct CHROME_PATH or --executable-path, or unset it",
				path,
			)
		}
		return found, nil
	}
	var candidates []string
	for _, b := range brands {
		if wanted == "" || wanted == b.name {
			candidates = slices.Concat(candidates, b.commands, b.places())
		}
	}
	confined := ""
	for _, candidate := range append(candidates, fallbacks...) {
		found, err := exec.LookPath(candidate)
		if err == nil && confinedHome(found) == "" {
			return found, nil
		}
		if err == nil && confined == "" {
			confined = found
		}
	}
	if confined != "" {
		return confined, nil
	}
	if wanted == "" {
		wanted = "Chrome, Chromium or Edge"
	}
	return "", fmt.Errorf(
		"%s was not found. Run `agentweb install-browser`, or set CHROME_PATH to the browser's executable",
		wanted,
	)
}

func (b brand) places() []string {
	switch runtime.GOOS {
	case "darwin":
		return []string{filepath.Join("/Applications", b.mac), filepath.Join(os.Getenv("HOME"), "Applications", b.mac)}
	case "windows":
		var places []string
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			if dir := os.Getenv(root); dir != "" {
				places = append(places, filepath.Join(dir, b.windows))
			}
		}
		return places
	default:
		const exports = "flatpak/exports/bin"
		own := filepath.Join(os.Getenv("HOME"), ".local/share", exports, b.flatpak)
		return append(slices.Clone(b.linux), filepath.Join("/var/lib", exports, b.flatpak), own)
	}
}
