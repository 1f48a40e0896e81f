// Package daemon keeps named sessions alive between shell commands. It has both ends of their private socket,
// and knows nothing of what any tool does.
package daemon

import (
	"fmt"
	"os"

	"agentweb/internal/settings"
)

// maxMessage is above any request that the tools accept, written as JSON.
const maxMessage = 64 << 20

// The kinds of Request.
const (
	Call     = "call"
	List     = "list"
	Close    = "close"
	CloseAll = "close-all"
)

// Request is one shell command. Each has a connection of its own.
type Request struct {
	// Build tells the binary that sent it from any other.
	Build    string
	Kind     string
	Session  string
	Tool     string
	Args     map[string]any
	Folder   string
	Settings settings.Given
	JSON     bool
	Brief    bool
	// CanAsk is set if there is a terminal on which to ask the person.
	CanAsk bool
}

// Response ends a command, unless it is a question, which the command answers with true or false.
type Response struct {
	Question string `json:",omitempty"`
	Output   string `json:",omitempty"`
	Failed   bool   `json:",omitempty"`
	// Leaving says that the daemon is ending and has not run the command.
	Leaving bool `json:",omitempty"`
	// Replaced says that it leaves for being of another build. Its successor keeps the settings in Inherit.
	Replaced bool           `json:",omitempty"`
	Inherit  settings.Given `json:",omitempty"`
}

// BuildOf names this binary. Two builds from source have the same version.
func BuildOf(version string) string {
	self, _ := os.Executable() // without it, the version has to do
	info, err := os.Stat(self)
	if err != nil {
		return version
	}
	return fmt.Sprint(version, " ", info.Size(), " ", info.ModTime().UnixNano())
}
