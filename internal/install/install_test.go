package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"agentweb/internal/textfile"
)

var byName = Launch{Path: "/opt/bin/agentweb"}

// desk is a home folder with a project in it.
type desk struct {
	*testing.T
	home string
}

func newDesk(t *testing.T) desk {
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", "")
	t.Setenv("GEMINI_CLI_HOME", "")
	t.Setenv("PATH", "")
	return desk{t, t.TempDir()}
}

func (d desk) path(name string) string { return filepath.Join(d.home, name) }
func (d desk) clients() []Client       { return clientsIn(d.home, d.path("apps"), d.path("project")) }

func (d desk) client(name string) Client {
	c, err := Named(d.clients(), name)
	d.must(err)
	return c
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) write(name, text string, mode fs.FileMode) {
	d.must(textfile.WriteAtomic(d.path(name), []byte(text), mode))
}

func (d desk) files() map[string]string {
	all := map[string]string{}
	d.must(fs.WalkDir(os.DirFS(d.home), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(d.path(name))
			all[name] = string(data)
		}
		return err
	}))
	return all
}

func (d desk) apply(changes []Change) (actions []Action) {
	d.Helper()
	for _, change := range changes {
		d.must(change.Apply())
		actions = append(actions, change.Action)
	}
	return actions
}

func TestEachClientsFilesComeAndGo(t *testing.T) {
	want := map[string][]string{
		"claude-code user":    {".claude.json", ".claude/skills/agentweb/SKILL.md"},
		"claude-code project": {"project/.claude/skills/agentweb/SKILL.md", "project/.mcp.json"},
		"claude-desktop user": {"apps/Claude/claude_desktop_config.json"},
		"cursor user":         {".cursor/mcp.json", ".cursor/skills/agentweb/SKILL.md"},
		"cursor project":      {"project/.cursor/mcp.json", "project/.cursor/skills/agentweb/SKILL.md"},
		"vscode user":         {".copilot/skills/agentweb/SKILL.md", "apps/Code/User/mcp.json"},
		"vscode project":      {"project/.github/skills/agentweb/SKILL.md", "project/.vscode/mcp.json"},
		"codex user":          {".agents/skills/agentweb/SKILL.md", ".codex/config.toml"},
		"codex project":       {"project/.agents/skills/agentweb/SKILL.md", "project/.codex/config.toml"},
		"gemini user":         {".agents/skills/agentweb/SKILL.md", ".gemini/settings.json"},
		"gemini project":      {"project/.agents/skills/agentweb/SKILL.md", "project/.gemini/settings.json"},
		"windsurf user":       {".codeium/windsurf/mcp_config.json", ".codeium/windsurf/skills/agentweb/SKILL.md"},
	}
	for name, paths := range want {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			id, where, _ := strings.Cut(name, " ")
			c, scope := d.client(id), Scope(where)
			d.apply(Install(c, scope, byName))
			if got := slices.Sorted(maps.Keys(d.files())); !slices.Equal(got, paths) {
				t.Errorf("install wrote %v, want %v", got, paths)
			}
			if slices.ContainsFunc(Install(c, scope, byName), Change.Writes) {
				t.Error("a second install would write again")
			}
			d.apply(Uninstall(c, scope))
			if left, _ := os.ReadDir(d.path("project")); len(left)+len(d.files()) > 0 {
				t.Errorf("uninstall left %v and %v", left, d.files())
			}
		})
	}
}

func TestUninstallRestoresTheBytes(t *testing.T) {
	for _, original := range []string{"", "{}", "\ufeff{\r\n\t// mine\r\n\t\"theme\": \"dark\",\r\n}", `{"mcpServers": { }}`} {
		d := newDesk(t)
		d.write(".gemini/settings.json", original, 0o644)
		before, c := d.files(), d.client("Gemini CLI")
		d.apply(Install(c, User, byName))
		if backup, saved := d.files()[".gemini/settings.json"+backupSuffix]; !saved || backup != original {
			t.Errorf("the backup of %q is %q", original, backup)
		}
		if d.apply(Uninstall(c, User)); !maps.Equal(d.files(), before) {
			t.Errorf("%q came back as %q", original, d.files())
		}
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	d, name := newDesk(t), ".codex/config.toml"
	d.write(name, "model = 'a'\n", 0o644)
	d.apply(Install(d.client("codex"), User, byName))
	edited := d.files()[name] + "[mcp_servers.later]\n"
	d.write(name, edited, 0o644)
	d.apply(Uninstall(d.client("codex"), User))
	if want := map[string]string{name: "model = 'a'\n[mcp_servers.later]\n", name + backupSuffix: edited}; !maps.Equal(d.files(), want) {
		t.Errorf("got %q", d.files())
	}
}

func TestReinstallKeepsWhatTheUserAdded(t *testing.T) {
	d := newDesk(t)
	const form = `{"mcpServers": {"agentweb": {"command": "CMD", "args": ["mcp", ARGS], "env": {"A": "1"}}}}`
	entry := func(command, args string) string {
		return strings.NewReplacer("CMD", command, "ARGS", args).Replace(form)
	}
	d.write(".cursor/mcp.json", entry("/old/agentweb", `"--browser-mode", "user", "--read-only", "--isolated"`), 0o644)
	launch := Launch{Path: byName.Path, Pinned: true, Flags: []Flag{{Name: "browser-mode", Value: "persistent"}, {"headless", "false", true}}}
	d.apply(Install(d.client("cursor"), User, launch))
	if got := d.files()[".cursor/mcp.json"]; got != entry(byName.Path, `"--browser-mode=persistent", "--read-only", "--headless=false"`) {
		t.Errorf("got %s", got)
	}
}

func TestLinksAndModesSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes, and links need a privilege")
	}
	d := newDesk(t)
	d.write("dotfiles/claude.json", "{}", 0o640)
	d.must(os.Mkdir(d.path(".cursor"), 0o755))
	d.must(os.Symlink("dotfiles/claude.json", d.path(".claude.json")))
	d.must(os.Symlink("../dotfiles/later.json", d.path(".cursor/mcp.json")))
	d.must(os.Symlink("../dotfiles", d.path(".cursor/skills")))
	for _, id := range []string{"claude-code", "cursor"} {
		d.apply(Install(d.client(id), User, byName))
	}
	for name, mode := range map[string]fs.FileMode{"dotfiles/claude.json": 0o640, ".claude.json" + backupSuffix: 0o640, "dotfiles/later.json": 0o600} {
		if info, err := os.Lstat(d.path(name)); err != nil || info.Mode() != mode {
			t.Errorf("%s does not have the mode %v: %v", name, mode, err)
		}
	}
	if !strings.Contains(d.files()["dotfiles/claude.json"], "agentweb") {
		t.Error("the link's target has no entry")
	}
	for _, id := range []string{"claude-code", "cursor"} {
		d.apply(Uninstall(d.client(id), User))
	}
	for _, link := range []string{".claude.json", ".cursor/mcp.json", ".cursor/skills"} {
		if _, err := os.Readlink(d.path(link)); err != nil {
			t.Error(err)
		}
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	for cause, prepare := range map[string]func(desk){
		"not valid JSON":     func(d desk) { d.write(".cursor/mcp.json", `{"a": `, 0o644) },
		"read-only":          func(d desk) { d.write(".cursor/mcp.json", `{}`, 0o444) },
		"not a regular file": func(d desk) { d.write(".cursor/mcp.json/inner", ``, 0o644) },
		"made by hand": func(d desk) {
			d.write(".cursor/mcp.json", `{"mcpServers": {"agentweb": {"command": "docker"}}}`, 0o644)
		},
	} {
		d := newDesk(t)
		prepare(d)
		before := d.files()
		changes := Install(d.client("cursor"), User, byName)
		if err := changes[0].Apply(); err == nil || !strings.Contains(err.Error(), cause) || len(changes) > 1 || !maps.Equal(d.files(), before) {
			t.Errorf("want a refusal with %q, got %v and %v", cause, err, d.files())
		}
	}
}

func TestAFileChangedSinceThePlanIsKept(t *testing.T) {
	d := newDesk(t)
	changes := Install(d.client("claude-code"), User, byName)
	d.write(".claude.json", `{"new": 1}`, 0o600)
	if err := changes[0].Apply(); err == nil || d.files()[".claude.json"] != `{"new": 1}` {
		t.Errorf("got %v and %v", err, d.files())
	}
}

func TestOnlyOurSkillIsReplaced(t *testing.T) {
	d, name := newDesk(t), ".cursor/skills/agentweb/SKILL.md"
	c := d.client("cursor")
	d.write(name, skillMark+" --> older", 0o644)
	if got := Inspect(c).Skill; got != "user (outdated)" {
		t.Errorf("an older skill is reported as %q", got)
	}
	if d.apply(Install(c, User, byName)); d.files()[name] != skillText || d.files()[name+backupSuffix] == "" {
		t.Errorf("an older skill became %q", d.files())
	}
	d.write(name, "mine", 0o644)
	actions := append(d.apply(Install(c, User, byName)), d.apply(Uninstall(c, User))...)
	if !slices.Equal(actions, []Action{None, Keep, Remove, Keep}) || d.files()[name] != "mine" {
		t.Errorf("the user's skill met %v", actions)
	}
}

func TestInspectFindsACommandThatIsGone(t *testing.T) {
	d := newDesk(t)
	c := d.client("VS Code")
	d.apply(Install(c, Project, Launch{Path: d.path("moved/agentweb"), Pinned: true}))
	status := Inspect(c)
	if status.Server != "project (broken)" || status.Skill != "project" || len(status.Problems) != 1 {
		t.Errorf("got %+v", status)
	}
}

func TestDetectionFollowsAMovedFolder(t *testing.T) {
	d := newDesk(t)
	if slices.ContainsFunc(d.clients(), Client.Detected) {
		t.Error("an empty home has a client")
	}
	t.Setenv("CODEX_HOME", d.path("elsewhere"))
	d.write("elsewhere/config.toml", "", 0o644)
	c := d.client("codex")
	if got := Install(c, User, byName)[0].Path; !c.Detected() || got != d.path("elsewhere/config.toml") {
		t.Errorf("detected: %v, at %s", c.Detected(), got)
	}
}

func TestCodexIsToldToPassTheDisplayOn(t *testing.T) {
	d, name := newDesk(t), ".codex/config.toml"
	d.write(name, "[mcp_servers.agentweb]\ncommand = \"agentweb\"\nargs = [\"mcp\"]\nenv_vars = [\"MINE\", \"DISPLAY\"]\n", 0o644)
	d.apply(Install(d.client("codex"), User, byName))
	if got := d.files()[name]; !strings.Contains(got, `env_vars = ["MINE", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"`) {
		t.Errorf("got %s", got)
	}
}

func TestPackagedAndMovedClientsAreFound(t *testing.T) {
	d := newDesk(t)
	t.Setenv("LOCALAPPDATA", d.path("local"))
	t.Setenv("GEMINI_CLI_HOME", d.path("moved"))
	d.write("local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/marker", "", 0o644)
	for id, want := range map[string]string{
		"claude-desktop": "local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
		"gemini":         "moved/.gemini/settings.json",
	} {
		if got := Install(d.client(id), User, byName)[0].Path; got != d.path(want) {
			t.Errorf("%s is at %s", id, got)
		}
	}
}

func TestABinaryFromNpxIsRegisteredByItsPackage(t *testing.T) {
	d := newDesk(t)
	for _, version := range []string{"1.0.0", "1.1.0"} {
		d.apply(Install(d.client("cursor"), User, Launch{Path: "/bin/npx", Package: "agentweb@" + version}))
		if got := d.files()[".cursor/mcp.json"]; !strings.Contains(got, `["-y", "agentweb@`+version+`", "mcp", "--brief"]`) {
			t.Errorf("got %s", got)
		}
	}
}
