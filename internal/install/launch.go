package install

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Flag is a setting that the server is started with.
type Flag struct {
	Name, Value string
	// Switch is set for a flag that can stand without a value.
	Switch bool
}

func (f Flag) String() string {
	if f.Switch && f.Value == "true" {
		return "--" + f.Name
	}
	return "--" + f.Name + "=" + f.Value
}

// Launch says how clients are to start the server.
type Launch struct {
	// Path is the binary. Pinned says that entries name it by that path and not through PATH.
	Path   string
	Pinned bool
	// Package is set for a binary that npx fetched, and may delete. Entries then have npx fetch it again.
	Package string
	Flags   []Flag
}

// NewLaunch chooses the agentweb on PATH, or this very binary if pin is set or PATH has none.
func NewLaunch(pin bool, version string, flags []Flag) (Launch, error) {
	self, err := os.Executable()
	if strings.Contains(filepath.ToSlash(self), "/_npx/") {
		npx, err := exec.LookPath("npx")
		return Launch{Path: npx, Package: serverName + "@" + version, Flags: flags}, err
	}
	// What npm puts on PATH for one project's scripts is not there for a client.
	if onPath, err := exec.LookPath(serverName); err == nil && !pin && filepath.Base(filepath.Dir(onPath)) != ".bin" {
		return Launch{Path: onPath, Flags: flags}, nil
	}
	if err != nil {
		return Launch{}, fmt.Errorf("this binary's path is unknown (%w). Put agentweb on PATH and leave out --pin", err)
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return Launch{}, errors.New(
			"`go run` built this binary, and Go will delete it. Run `go install ./cmd/agentweb`, then `agentweb install`",
		)
	}
	return Launch{Path: self, Pinned: true, Flags: flags}, nil
}

func (l Launch) command(c Client) string {
	if l.Pinned || c.lacksPath {
		return l.Path
	}
	if l.Package != "" {
		return "npx"
	}
	return serverName
}

// owns reports whether a command is some agentweb binary, and not a wrapper whose arguments we can't read.
func (l Launch) owns(command string) bool {
	base := command[strings.LastIndexAny(command, `/\`)+1:]
	return (command == l.Path && l.Package == "") || strings.HasPrefix(strings.ToLower(base), serverName)
}

// startsPackage reports whether an entry's arguments are those that install gives to npx.
func startsPackage(args []string) bool {
	return len(args) >= 2 && args[0] == "-y" && strings.HasPrefix(args[1], serverName+"@")
}

// args lays the flags over an entry's arguments. The others stay, since they may be guard rails.
func (l Launch) args(present []string) []string {
	args := slices.Clone(present)
	if startsPackage(args) {
		args = args[2:]
	}
	if len(args) == 0 {
		args = []string{"mcp", "--brief"}
	}
	if l.Package != "" {
		args = append([]string{"-y", l.Package}, args...)
	}
	for _, f := range l.Flags {
		args = f.replaceIn(args)
	}
	return args
}

func (f Flag) replaceIn(args []string) (out []string) {
	placed := false
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		// --isolated would win over the mode that is being set.
		short := f.Name == "browser-mode" && name == "--isolated"
		if name != "--"+f.Name && !short {
			out = append(out, args[i])
			continue
		}
		if !hasValue && !f.Switch && !short {
			i++
		}
		if !placed {
			out, placed = append(out, f.String()), true
		}
	}
	if !placed {
		out = append(out, f.String())
	}
	return out
}
