package tools

import (
	"context"
	"strings"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/params"
)

type moreArgs struct {
	Tool string         `json:"tool"`
	Args map[string]any `json:"args"`
}

func init() {
	declare(about{
		name:    "more",
		effect:  changes,
		gateway: true,
		help:    "Alone, lists more tools; with tool, runs one: styles, audit, profile, debugger, HTML, PDF, cookies, emulation, mocks, recording, asking the person.",
	}, func(_ context.Context, c *call, a moreArgs) (*reply.Node, error) {
		// With a tool, prepare has gone straight to that.
		if len(a.Args) > 0 {
			return nil, fault.Invalid("args needs a tool. Call more with nothing to list them.")
		}
		result := reply.Result("tools")
		for _, t := range sortedTools() {
			if !c.toolbox.lists(t) && c.toolbox.permits(t) == nil {
				result.Add(reply.Leaf("tool", t.help).Attr("name", t.name).Attr("args", t.signature()))
			}
		}
		return result.Add(reply.Comment("* is required. Page tools also take page_id")), nil
	})
}

func (t *tool) signature() string {
	var parts []string
	for _, p := range params.Of(t.args) {
		if p.Required || (p.Name != "page_id" && p.Name != "response") {
			parts = append(parts, p.Signature())
		}
	}
	return strings.Join(parts, ", ")
}
