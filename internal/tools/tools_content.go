package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

type readArgs struct {
	onPage
	EID       string `json:"eid" help:"A heading gives its section"`
	Cursor    string `json:"cursor"`
	MaxTokens int    `json:"max_tokens" default:"4000" range:"0 1000000"`
}

type screenshotArgs struct {
	onPage
	EID      string `json:"eid"`
	FullPage bool   `json:"fullPage"`
	Format   string `json:"format" enum:"png jpeg"`
	Quality  int    `json:"quality" range:"0 100"`
	MaxWidth int    `json:"max_width" range:"16 16384"`
	Annotate bool   `json:"annotate" help:"Draw the ids"`
	Path     string `json:"path" help:"A file name, to save it"`
}

type htmlArgs struct {
	onPage
	EID       string   `json:"eid"`
	Depth     int      `json:"depth" default:"30" range:"0 500"`
	MaxTokens int      `json:"max_tokens" default:"4000" range:"50 1000000"`
	Exclude   string   `json:"exclude" help:"a CSS selector"`
	Styles    []string `json:"styles" help:"computed properties to add"`
}

type pdfArgs struct {
	onPage
	Path      string `json:"path"`
	Paper     string `json:"paper" enum:"a4 letter legal a3" default:"a4"`
	Landscape bool   `json:"landscape"`
	Pages     string `json:"pages" help:"such as 1-3,5"`
}

func init() {
	declareReader(about{name: "read_page", help: "Read the article, the page or an element as Markdown."},
		func(ctx context.Context, page bridge.Trees, a readArgs) (*reply.Node, error) {
			if a.MaxTokens > 0 {
				a.MaxTokens = max(a.MaxTokens, 20)
			}
			return page.Content.Read(ctx, a.EID, a.Cursor, a.MaxTokens)
		})
	declareReader(
		about{name: "screenshot", help: "Picture of the viewport, page or element. Its pixels are those that click takes."},
		func(ctx context.Context, page bridge.Trees, a screenshotArgs) (*reply.Node, error) {
			return page.Pictures.Screenshot(ctx, request.Screenshot{
				EID:      a.EID,
				FullPage: a.FullPage,
				Annotate: a.Annotate,
				Format:   a.Format,
				Quality:  a.Quality,
				MaxWidth: a.MaxWidth,
				Path:     a.Path,
			})
		},
	)
	declareReader(about{name: "get_html", help: "Cleaned HTML of an element or the page.", extra: true},
		func(ctx context.Context, page bridge.Trees, a htmlArgs) (*reply.Node, error) {
			return page.Content.HTML(
				ctx,
				request.HTML{EID: a.EID, Exclude: a.Exclude, Depth: a.Depth, MaxTokens: a.MaxTokens, Styles: a.Styles},
			)
		})
	declareReader(about{name: "pdf", help: "Save the page as a PDF.", effect: moves, extra: true},
		func(ctx context.Context, page bridge.Trees, a pdfArgs) (*reply.Node, error) {
			return page.Content.PDF(ctx, a.Path, a.Paper, a.Pages, a.Landscape)
		})
}
