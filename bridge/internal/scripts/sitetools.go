package scripts

import (
	"context"
	"errors"

	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxToolText   = 2000
	maxToolOutput = 1000
)

// SiteTools lists the tools that the page offers through WebMCP.
func (r Runner) SiteTools(ctx context.Context, offset int) (*reply.Node, error) {
	if err := r.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	offered, err := extractor.SiteTools(ctx, r.tab.Main())
	if err != nil {
		return nil, err
	}
	lines := make([]*reply.Node, len(offered))
	for i, tool := range offered {
		lines[i] = reply.Leaf("tool", reply.Cut(tool.Description, maxToolText)).
			TextAttr("name", reply.Cut(tool.Name, 200)).
			Flag("readonly", tool.ReadOnly).
			Inline(reply.Leaf("schema", reply.Cut(tool.Schema, 4*maxToolText)))
	}
	shown, more := reply.PageOf(lines, offset, len(lines))
	return reply.Result("site_tools").Int("total", len(lines)).Add(shown...).Add(more), nil
}

// CallSiteTool runs one of the page's tools with arguments in JSON, and notes what it returned.
func (c Caller) CallSiteTool(ctx context.Context, name, args string) error {
	// The page's word that a tool only reads is not to be trusted.
	if err := c.tab.Confirm(ctx, "submit", "run the page's tool "+name+" with "+args); err != nil {
		return err
	}
	if err := c.tab.Refresh(ctx); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, scriptTimeout)
	defer cancel()
	c.action.ExpectEffects()
	output, err := extractor.CallSiteTool(bounded, c.tab.Main(), wire.SiteCall{Name: name, Args: args})
	if errors.Is(err, driver.ErrNoAnswer) {
		return fault.New(fault.Timeout,
			"The page's tool gave no answer within %v. It may still be running; take a snapshot.", scriptTimeout)
	}
	if err == nil {
		c.tab.NoteFirst(reply.Result("site_tool").Excerpt(reply.Data(output, 0), maxToolOutput, "value.txt"))
	}
	return err
}
