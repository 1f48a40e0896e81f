// Package install registers the server and its skill with MCP clients, and takes them out again.
package install

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"agentweb/internal/install/serverlist"
	"agentweb/internal/nearest"
)

const serverName = "agentweb"

// Scope says whether a registration holds for one project or for all of a user's.
type Scope string

// The scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
)

// Client is a program that starts MCP servers.
type Client struct {
	ID, Name string

	// program on PATH, or any of the traces on disk, shows that the client is installed.
	program string
	traces  []string
	list    serverlist.List
	// entryType is for clients whose entries name their transport.
	entryType string
	// lacksPath is set for a client that does not see the PATH of the user's shell.
	lacksPath bool
	// variables are those that the server needs, and the client strips unless its entry names them.
	variables []string
	places    map[Scope]place
}

// place is where a client looks in one scope.
type place struct {
	// root is never removed, even when it is left empty.
	root string
	// config is a file. skills is a folder, or empty if the client has none.
	config, skills string
}

// Clients returns the known clients, with their files for this user and the working folder.
func Clients() ([]Client, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, fmt.Errorf("your home folder is unknown: %w. Set that variable", err)
	}
	apps, err := os.UserConfigDir()
	if err != nil {
		return nil, fmt.Errorf("your config folder is unknown: %w. Correct that variable", err)
	}
	project, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("the working folder cannot be read: %w. Change to one that exists", err)
	}
	return clientsIn(home, apps, project), nil
}

func clientsIn(home, apps, project string) []Client {
	join := filepath.Join
	inProject := func(config, skills string) place { return place{project, join(project, config), join(project, skills)} }
	inFolder := func(dir, config string) place { return place{dir, join(dir, config), join(dir, "skills")} }
	common := serverlist.List{Key: "mcpServers", Name: serverName}

	claudeMoved := os.Getenv("CLAUDE_CONFIG_DIR")
	claude, claudeConfig := cmp.Or(claudeMoved, join(home, ".claude")), join(cmp.Or(claudeMoved, home), ".claude.json")
	desktop, cursor, code := desktopFolder(apps), join(home, ".cursor"), join(apps, "Code", "User")
	codex := cmp.Or(os.Getenv("CODEX_HOME"), join(home, ".codex"))
	geminiHome := cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home)
	gemini, windsurf := join(geminiHome, ".gemini"), join(home, ".codeium", "windsurf")
	return []Client{
		{
			ID:        "claude-code",
			Name:      "Claude Code",
			program:   "claude",
			traces:    []string{claude, claudeConfig},
			list:      common,
			entryType: "stdio",
			places: map[Scope]place{
				User:    {claude, claudeConfig, join(claude, "skills")},
				Project: inProject(".mcp.json", ".claude/skills"),
			},
		},
		{
			ID:        "claude-desktop",
			Name:      "Claude Desktop",
			program:   "claude-desktop",
			traces:    []string{desktop},
			list:      common,
			lacksPath: true,
			places:    map[Scope]place{User: {root: desktop, config: join(desktop, "claude_desktop_config.json")}},
		},
		{
			ID:        "cursor",
			Name:      "Cursor",
			program:   "cursor",
			traces:    []string{cursor},
			list:      common,
			entryType: "stdio",
			places: map[Scope]place{
				User:    inFolder(cursor, "mcp.json"),
				Project: inProject(".cursor/mcp.json", ".cursor/skills"),
			},
		},
		{
			ID: "vscode", Name: "VS Code", program: "code", traces: []string{code}, entryType: "stdio",
			list: serverlist.List{Key: "servers", Name: serverName},
			places: map[Scope]place{
				User:    {code, join(code, "mcp.json"), join(home, ".copilot", "skills")},
				Project: inProject(".vscode/mcp.json", ".github/skills"),
			},
		},
		{
			ID: "codex", Name: "Codex", program: "codex", traces: []string{codex},
			list:      serverlist.List{TOML: true, Key: "mcp_servers", Name: serverName},
			variables: []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"},
			places: map[Scope]place{
				User:    {codex, join(codex, "config.toml"), join(home, ".agents", "skills")},
				Project: inProject(".codex/config.toml", ".agents/skills"),
			},
		},
		{
			ID: "gemini", Name: "Gemini CLI", program: "gemini", traces: []string{gemini}, list: common,
			// It reads Codex's skills too, and warns of a conflict if its own folder has the same one.
			places: map[Scope]place{
				User:    {gemini, join(gemini, "settings.json"), join(geminiHome, ".agents", "skills")},
				Project: inProject(".gemini/settings.json", ".agents/skills"),
			},
		},
		{
			ID: "windsurf", Name: "Windsurf", program: "windsurf", traces: []string{windsurf}, list: common,
			places: map[Scope]place{User: inFolder(windsurf, "mcp_config.json")},
		},
	}
}

// desktopFolder allows for the MSIX package of Claude Desktop, which Windows gives a folder of its own.
func desktopFolder(apps string) string {
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		packages := filepath.Join(local, "Packages")
		if found, _ := fs.Glob(os.DirFS(packages), "Claude_*/LocalCache"); len(found) > 0 {
			return filepath.Join(packages, found[0], "Roaming", "Claude")
		}
	}
	return filepath.Join(apps, "Claude")
}

// IDs returns the names by which clients are chosen.
func IDs() (ids []string) {
	for _, c := range clientsIn("", "", "") {
		ids = append(ids, c.ID)
	}
	return ids
}

// Named returns the client with an id or a name, in any letter case and with any separators.
func Named(clients []Client, typed string) (Client, error) {
	plain := func(name string) string {
		return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))
	}
	for _, c := range clients {
		if plain(typed) == plain(c.ID) || plain(typed) == plain(c.Name) {
			return c, nil
		}
	}
	return Client{}, fmt.Errorf(
		"%.40q is no client. The nearest is %s; all are %s",
		typed,
		nearest.To(typed, IDs()),
		strings.Join(IDs(), ", "),
	)
}

// Detected reports whether the client seems to be installed.
func (c Client) Detected() bool {
	_, err := exec.LookPath(c.program)
	return err == nil || slices.ContainsFunc(c.traces, exists)
}

// Supports reports whether the client reads servers from a file of that scope.
func (c Client) Supports(scope Scope) bool { return c.places[scope].config != "" }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
