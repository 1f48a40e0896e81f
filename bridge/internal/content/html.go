package content

import (
	"context"

	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// HTML says how much of an element's markup to return.
type HTML struct {
	EID, Exclude     string
	Depth, MaxTokens int
	Styles           []string
}

// HTML returns an element's markup without scripts, styles and secrets.
func (c Reader) HTML(ctx context.Context, request HTML) (*reply.Node, error) {
	e, err := c.tab.ElementOrPage(ctx, request.EID)
	if err != nil {
		return nil, err
	}
	found, err := extractor.Markup(
		ctx,
		e.Document,
		wire.MarkupRequest{ID: e.Local, Depth: request.Depth, Exclude: request.Exclude, Styles: request.Styles},
	)
	if err != nil {
		return nil, err
	}
	// As a .txt file, the page's markup cannot run when somebody opens it.
	return reply.Result("html").
			Flag("incomplete", found.Cut).
			Excerpt(reply.Plain(found.HTML), request.MaxTokens, "html.txt").
			Add(c.tab.WindowNote(ctx, e, "here", true)),
		nil
}
