package content

import (
	"context"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxEditorsSearched = 5
	maxLinesFound      = 10_000
	// lineMargin is how much of a long line comes on either side of a match.
	lineMargin = 150
)

// findInEditors returns the matching lines of the editors and terminals that draw only a part of their text.
// It reports whether it had all the text of each.
func (c Reader) findInEditors(ctx context.Context, query state.Query) (found []*reply.Node, searchedAll bool) {
	if query.Pattern == nil || query.Kind != "" || !query.Readable {
		return nil, false
	}
	searchedAll = true
	editors := c.tab.View().Find(state.Query{Kind: "textbox", Region: query.Region})
	searched := 0
	for _, editor := range editors {
		if state.Attribute(editor.Item, "partial") == "" {
			continue
		}
		if searched++; searched > maxEditorsSearched {
			return found, false
		}
		text, isWhole := c.wholeText(ctx, editor.Item.ID)
		searchedAll = searchedAll && isWhole
		for i, line := range strings.Split(text, "\n") {
			if !query.Pattern.MatchString(line) {
				continue
			}
			if len(found) == maxLinesFound {
				return found, false
			}
			node := reply.Leaf("text", reply.Around(line, query.Pattern, lineMargin))
			found = append(found, node.Attr("eid", editor.Item.ID).Int("line", i+1))
		}
	}
	return found, searchedAll
}

// wholeText is masked, since a secret may lie across lines. It is empty if only the drawn lines can be had.
func (c Reader) wholeText(ctx context.Context, id string) (text string, isWhole bool) {
	editor, err := c.tab.Element(ctx, id)
	if err != nil {
		return "", false
	}
	editor.Document.LinkEditors(ctx, true)
	rendered, err := c.render(ctx, editor.Document, wire.RenderRequest{ID: editor.Local})
	if err != nil || rendered.Kind == "" || rendered.Lack != "" {
		return "", false
	}
	return c.tab.Workspace.Exit().Text(reply.Plain(rendered.Text)), true
}
