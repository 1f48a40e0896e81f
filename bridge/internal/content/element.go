package content

import (
	"context"
	"slices"

	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Describe returns an element's box, place on screen, states, attributes and a CSS selector.
func (c Reader) Describe(ctx context.Context, eid string) (*reply.Node, error) {
	e, err := c.tab.Element(ctx, eid)
	if err != nil {
		return nil, err
	}
	details, err := e.Details(ctx)
	if err != nil {
		return nil, err
	}
	box, err := e.Document.PageBox(ctx, details.Box)
	if err != nil {
		return nil, err
	}
	if err := c.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	view := c.tab.View()
	result := reply.Result("element").Attr("eid", details.Item.ID).Attr("tag", details.Element).Attr("role", details.Role)
	result.Add(
		state.Printer{WholeHrefs: true}.Item(details.Item).Flag("focused", view.Focused == details.Item.ID),
		tab.WithBox(reply.Element("box"), box).Attr("zone", zoneOf(box, view.Page)),
		reply.Leaf("selector", details.Selector).Flag("in_frame", e.Document != c.tab.Main()),
	)
	for pair := range slices.Chunk(details.Attributes, 2) {
		result.Add(reply.Leaf("attr", pair[1]).Attr("name", pair[0]))
	}
	return result, nil
}

func zoneOf(box wire.Box, page wire.Page) string {
	width, height := float64(page.Width), float64(page.Height)
	switch {
	case box.Y+box.Height <= 0:
		return "above"
	case box.Y >= height:
		return "below"
	case box.X+box.Width <= 0:
		return "off-left"
	case box.X >= width:
		return "off-right"
	}
	third := func(centre, size float64) int { return min(2, max(0, int(3*centre/size))) }
	row := []string{"top", "middle", "bottom"}[third(box.Y+box.Height/2, height)]
	column := []string{"left", "center", "right"}[third(box.X+box.Width/2, width)]
	return row + "-" + column
}
