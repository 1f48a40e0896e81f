package diagnostics

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const maxDiagnosed = 5

// Diagnose reports a page's size, speed and faults, with advice.
func (i Inspector) Diagnose(ctx context.Context) (*reply.Node, error) {
	result := reply.Result("diagnose")
	lines, advice := i.diagnoseTraffic()
	health, err := i.health(ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, driver.ErrBrowserGone) {
		return nil, err
	}
	if err != nil {
		// What keeps the page from answering is the diagnosis.
		problem := i.tab.Explain(err)
		return result.Add(reply.Leaf("blocked", problem.Message).Attr("by", problem.Code)).Add(lines...), nil
	}
	view := i.tab.View()
	if layer := view.Page.Layer; layer == "modal" || layer == "drawer" {
		lines = append(lines, reply.Leaf("blocked", "Take a snapshot, and answer or close it.").Attr("by", layer))
	}
	for _, e := range view.Entries {
		if e.Unread != "" && len(lines) < 4*maxDiagnosed {
			lines = append(lines, reply.Leaf("frame", e.Unread).Attr("id", e.Item.ID))
		}
	}
	result.Add(measurements(health, len(i.tab.Documents())-1)...).Add(lines...)
	for _, sentence := range append(advice, adviceOn(health)...) {
		result.Add(reply.Leaf("advice", sentence))
	}
	return result, nil
}

func measurements(health wire.Health, frames int) []*reply.Node {
	size := reply.Element("dom").Int("elements", health.Elements).Int("depth", health.Depth).Int("frames", frames)
	timing := reply.Element("timing").
		NonZero("first_byte_ms", health.FirstByte).
		NonZero("parsed_ms", health.Parsed).
		NonZero("loaded_ms", health.Loaded)
	vitals := reply.Element("vitals").
		NonZero("fcp_ms", health.FirstPaint).
		NonZero("lcp_ms", health.LargestDraw).
		NonZero("inp_ms", health.Interaction).
		Attr("cls", strconv.FormatFloat(health.Shift, 'f', 3, 64))
	return []*reply.Node{size, timing, vitals}
}

func (i Inspector) health(ctx context.Context) (wire.Health, error) {
	if err := i.tab.Refresh(ctx); err != nil {
		return wire.Health{}, err
	}
	return extractor.Health(ctx, i.tab.Main())
}

func (i Inspector) diagnoseTraffic() (lines []*reply.Node, advice []string) {
	since := i.tab.Page().DocumentMark()
	requests, _ := i.tab.Page().Requests(since)
	requests = slices.DeleteFunc(
		requests,
		func(r driver.Request) bool { return !r.Failed() && (r.Done || r.Status != 0) },
	)
	for _, r := range requests[:min(len(requests), maxDiagnosed)] {
		lines = append(lines, i.tab.FailedRequest(r))
	}
	if len(requests) > 0 {
		advice = append(
			advice,
			fmt.Sprintf("Requests that failed or are unanswered: %d. Use list_network_calls.", len(requests)),
		)
	}
	entries, _ := i.tab.Page().Console(since)
	entries = slices.DeleteFunc(entries, func(entry driver.ConsoleEntry) bool { return entry.Level != "error" })
	for _, entry := range entries[:min(len(entries), maxDiagnosed)] {
		lines = append(lines, tab.FailedScript(entry.Text))
	}
	if len(entries) > 0 {
		advice = append(advice, fmt.Sprintf("Errors: %d. Use console with level=error.", len(entries)))
	}
	return lines, advice
}

// adviceOn uses the limits of "good" from https://web.dev/articles/vitals.
func adviceOn(h wire.Health) (advice []string) {
	for _, rule := range []struct {
		applies bool
		text    string
	}{
		{h.Elements > 10_000, "The page is large. Use find, or snapshot with within."},
		{h.Loaded == 0, "The page has not finished loading. Use wait with load."},
		{h.FirstByte > 800, "The server is slow to answer."},
		{h.LargestDraw > 2500, "The main content is slow to show. Look for large images and blocking scripts."},
		{h.Interaction > 200, "The page is slow to react to input. Look for long event handlers."},
		{h.Shift > 0.1, "The layout shifts. Click by id and not by position."},
	} {
		if rule.applies {
			advice = append(advice, rule.text)
		}
	}
	return advice
}
