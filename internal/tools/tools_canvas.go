package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

type canvasArgs struct {
	onPage
	EID         string `json:"eid" required:"true"`
	GridSpacing int    `json:"grid_spacing" default:"50" range:"10 1000"`
	Format      string `json:"format" enum:"png jpeg"`
	Quality     int    `json:"quality" range:"0 100"`
}

func init() {
	declareReader(
		about{name: "inspect_canvas", help: "A canvas's objects with their boxes, and its picture with a grid."},
		func(ctx context.Context, page bridge.Trees, a canvasArgs) (*reply.Node, error) {
			return page.Pictures.InspectCanvas(
				ctx,
				request.Screenshot{EID: a.EID, Format: a.Format, Quality: a.Quality},
				a.GridSpacing,
			)
		},
	)
}
