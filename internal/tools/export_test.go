package tools

import (
	"fmt"
	"strings"
)

// ToolReference writes docs/tools.md.
func ToolReference() string {
	var out strings.Builder
	out.WriteString("# Tools\n\n<!-- Generated from the declarations: UPDATE=1 go test ./internal/tools -->\n\n" +
		"`*` marks what is required, and `=` a default. Every page tool takes `page_id`, by default the page last used.\n" +
		"Tools marked \"state\" answer with a [state](state.md) and take `response`: `diff`, `full` or `none`.\n" +
		"`--read-only` refuses the tools whose effect is \"changes\". [Using the tools](usage.md) has examples and limits.\n")
	for _, extra := range []bool{false, true} {
		title := map[bool]string{false: "Listed by default", true: "Through `more`"}[extra]
		fmt.Fprintf(&out, "\n## %s\n\n| Tool | Does | Parameters | Effect |\n|---|---|---|---|\n", title)
		for _, t := range sortedTools() {
			effect := []string{"reads", "moves", "changes"}[t.effect]
			if t.gateway {
				effect = "that of what it runs"
			} else if t.acts {
				effect += ", state"
			}
			if t.extra == extra {
				fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", t.name, t.help, strings.NewReplacer("|", `\|`, "*", `\*`).Replace(t.signature()), effect)
			}
		}
	}
	return out.String()
}
