package tools

import (
	"context"

	"agentweb/internal/calls"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// followNewTab goes to the one tab that an action has opened, as a person's browser does, and adds its state.
// Staying behind would make the ids of that state mean other elements.
func (c *call) followNewTab(ctx context.Context, answer *reply.Node) {
	var opened []*reply.Node
	answer.Walk(func(node *reply.Node) {
		if node.Source() == (calls.OwnTab{}) {
			opened = append(opened, node)
		}
	})
	if len(opened) != 1 {
		return
	}
	step, err := c.prepare(ctx, "select_page", map[string]any{"page_id": opened[0].Value("id")})
	if err != nil {
		return
	}
	state, err := c.run(ctx, step)
	if err != nil {
		opened[0].Add(fault.From(err).Reply())
		return
	}
	opened[0].Say(reply.Plain("This is now the current tab.")).ImpliedAttrs("url").Add(state)
}
