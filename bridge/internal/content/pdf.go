package content

import (
	"cmp"
	"context"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/reply"
)

var paperInches = map[string][2]float64{
	"a4":     {8.27, 11.69},
	"a3":     {11.69, 16.54},
	"letter": {8.5, 11},
	"legal":  {8.5, 14},
}

// PDF prints the page to a file. pages is a range such as 1-3,5.
func (c Reader) PDF(ctx context.Context, path, paper, pages string, landscape bool) (*reply.Node, error) {
	if err := c.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	size := paperInches[paper]
	data, err := c.tab.Page().PDF(ctx, driver.Paper{Width: size[0], Height: size[1], Landscape: landscape, Pages: pages})
	if err != nil {
		return nil, tab.AsInvalid(err, "The page was not printed: %s. pages takes a range such as 1-3,5.")
	}
	saved, err := c.tab.Workspace.SaveResult("pdf", cmp.Or(path, "page.pdf"), data)
	if err != nil {
		return nil, err
	}
	return saved.Add(c.tab.WindowNote(ctx, tab.Element{}, "printed", true)), nil
}
