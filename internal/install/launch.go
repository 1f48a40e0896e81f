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
	Flags  []Flag
}

// NewLaunch chooses the agentweb on PATH, or this very binary if pin is set or PATH has none.
func NewLaunch(pin bool, flags []Flag) (Launch, error) {
	if onPath, err := exec.LookPath(serverName); err == nil && !pin {
		return Launch{Path: onPath, Flags: flags}, nil
	}
	self, err := os.Executable()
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
	return serverName
}

// owns reports whether a command is some agentweb binary, and not a wrapper whose arguments we can't read.
func (l Launch) owns(command string) bool {
	base := command[strings.LastIndexAny(command, `/\`)+1:]
	return command == l.Path || strings.HasPrefix(strings.ToLower(base), serverName)
}

// args lays the flags over an entry's arguments. The others stay, since they may be guard rails.
func (l Launch) args(present []string) []string {
	args := slices.Clone(present)
	if len(args) == 0 {
		args = []string{"mcp"}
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
