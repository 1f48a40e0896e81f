package jobs

import (
	"context"
	"math"
	"strconv"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Observer watches the slow work of one tab.
type Observer struct {
	tab  *tab.Tab
	jobs *Jobs
}

// NewObserver returns the observer of a tab.
func NewObserver(t *tab.Tab, jobs *Jobs) Observer { return Observer{t, jobs} }

// FindProgress lists the bars, percentages, spinners and busy regions of all frames.
func (o Observer) FindProgress(ctx context.Context) (*reply.Node, error) {
	if err := o.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	found, err := allProgress(ctx, o.tab)
	if err != nil {
		return nil, err
	}
	lines := make([]*reply.Node, len(found))
	for i, one := range found {
		lines[i] = reply.Leaf("progress", one.Label).Attr("eid", one.ID).Attr("kind", one.Kind)
		lines[i].Attr("percent", percentText(one.Percent))
	}
	return reply.Result("progress").Int("count", len(found)).Add(reply.Fitting(lines)...), nil
}

func allProgress(ctx context.Context, t *tab.Tab) (all []wire.Progress, _ error) {
	for _, d := range t.Documents() {
		found, err := extractor.Progress(ctx, d, wire.Target{})
		if err != nil && d == t.Main() {
			return nil, err
		}
		for _, one := range found {
			one.ID = d.PublicID(one.ID)
			all = append(all, one)
		}
	}
	return all, nil
}

// percentText rounds down, so that unfinished work never reads as 100.
func percentText(percent *float64) string {
	if percent == nil {
		return ""
	}
	return strconv.FormatFloat(math.Floor(*percent*10+1e-9)/10, 'f', -1, 64)
}
