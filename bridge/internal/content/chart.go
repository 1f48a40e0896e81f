package content

import (
	"context"
	"slices"
	"time"

	"agentweb/bridge/internal/sheet"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/progress"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const maxHovering = 45 * time.Second

// chartInstead gives a chart's values if the request names one, or if there is no table. Otherwise it returns nothing.
func (c Reader) chartInstead(ctx context.Context, request Table) (*reply.Node, error) {
	e, err := c.tab.ElementOrPage(ctx, request.EID)
	if err != nil {
		return nil, err
	}
	for _, d := range c.tab.DocumentsFor(e) {
		chart, err := extractor.Chart(ctx, d, e.Target())
		if err == nil {
			return c.readChart(ctx, d, chart, request)
		}
		// The document has a table.
		if fault.Is(err, fault.Ambiguous) {
			break
		}
	}
	return nil, nil
}

func (c Reader) readChart(ctx context.Context, d *tab.Document, chart wire.Chart, request Table) (*reply.Node, error) {
	whole := extent{total: len(chart.Rows)}
	if chart.Source == "" {
		if err := c.hover(ctx, d, &chart); err != nil {
			return nil, err
		}
		whole = extent{rest: reply.Comment("These are the tooltips that the pointer met. The chart may hold more")}
	}
	if len(chart.Rows) == 0 {
		const advice = "The chart has no labels, tooltips or table with its values. Use screenshot, or inspect_canvas."
		return nil, fault.New(fault.NotFound, advice)
	}
	if chart.Cut {
		whole = extent{rest: reply.Comment("The chart has too many marks, and only the first were read")}
	}
	result, err := c.answer(request, sheet.Sheet{Header: chart.Header, Rows: chart.Rows}, whole)
	if err != nil {
		return nil, err
	}
	return result.Attr("from", chart.Source), nil
}

// hover moves the pointer over a chart, and makes a row of each tooltip.
func (c Reader) hover(ctx context.Context, d *tab.Document, chart *wire.Chart) error {
	defer c.tab.Page().KeepDrawing()()
	chart.Source = "tooltips"
	deadline := time.Now().Add(maxHovering)
	for i, point := range chart.Points {
		if time.Now().After(deadline) {
			chart.Cut = true
			break
		}
		at, err := d.PagePoint(ctx, point)
		if err != nil {
			return err
		}
		// A chart may take the first move only for the pointer's arrival.
		for _, to := range []driver.Point{{X: at.X + 1, Y: at.Y}, driver.Point(at)} {
			if err := c.tab.Page().MoveMouse(ctx, to, ""); err != nil {
				return err
			}
		}
		lines, err := extractor.Tooltip(ctx, d)
		if err != nil {
			return err
		}
		if len(lines) > 0 && !slices.ContainsFunc(chart.Rows, func(row []string) bool { return slices.Equal(row, lines) }) {
			chart.Rows = append(chart.Rows, lines)
		}
		progress.Report(ctx, i+1, len(chart.Points), "marks")
	}
	// Off the page, the pointer leaves no tooltip behind.
	return c.tab.Page().MoveMouse(ctx, driver.Point{X: -1, Y: -1}, "")
}
