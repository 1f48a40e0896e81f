package profile

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxShifts   = 3
	maxMoved    = 3
	maxBlockers = 5
)

// withNode names the element that a trace has numbered, if it is still on the page.
func (p Profiler) withNode(ctx context.Context, line *reply.Node, frame any, number int) *reply.Node {
	for _, d := range p.tab.Documents() {
		if d.World.Frame().ID() != frame || number == 0 {
			continue
		}
		var answer struct{ Result wire.Culprit }
		text, err := d.World.CallWithNode(ctx, extractor.NameNode.Name, number)
		if err == nil && json.Unmarshal(text, &answer) == nil && answer.Result.ID != "" {
			return line.Attr("eid", d.PublicID(answer.Result.ID)).Attr("element", answer.Result.Element)
		}
	}
	return line.Flag("gone", number != 0)
}

type shift struct {
	frame      any
	Score      float64 `json:"weighted_score_delta"`
	AfterInput bool    `json:"had_recent_input"`
	Moved      []struct {
		Node int        `json:"node_id"`
		From [4]float64 `json:"old_rect"`
		To   [4]float64 `json:"new_rect"`
	} `json:"impacted_nodes"`
}

func (p Profiler) shiftLines(ctx context.Context, t trace) (lines []*reply.Node) {
	var shifts []shift
	for _, e := range t["LayoutShift"] {
		one := dataOf[shift](e)
		one.frame = e.Args.Frame
		shifts = append(shifts, one)
	}
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(b.Score, a.Score) })
	for _, one := range reply.Range(shifts, 0, maxShifts) {
		line := reply.Element("layout_shift").Attr("score", fmt.Sprintf("%.3f", one.Score))
		for _, moved := range reply.Range(one.Moved, 0, maxMoved) {
			by := fmt.Sprintf("%.0f,%.0f", moved.To[0]-moved.From[0], moved.To[1]-moved.From[1])
			line.Add(p.withNode(ctx, reply.Element("moved"), one.frame, moved.Node).Attr("by", by))
		}
		lines = append(lines, line.Flag("after_input", one.AfterInput))
	}
	if more := len(shifts) - maxShifts; more > 0 {
		lines = append(lines, reply.Comment("and %d smaller", more))
	}
	return lines
}

// interaction has its times in milliseconds.
type interaction struct {
	Type, Frame                                         string
	InteractionID, NodeID                               int
	Duration, TimeStamp, ProcessingStart, ProcessingEnd float64
}

func (i interaction) handling() float64 { return i.ProcessingEnd - i.ProcessingStart }

func (p Profiler) interactionLine(ctx context.Context, t trace) *reply.Node {
	var events []interaction
	for _, e := range t["EventTiming"] {
		if one := dataOf[interaction](e); one.InteractionID != 0 {
			events = append(events, one)
		}
	}
	if len(events) == 0 {
		return nil
	}
	slowest := slices.MaxFunc(events, func(a, b interaction) int { return cmp.Compare(a.Duration, b.Duration) })
	// A click is several events that wait for one paint. The busiest is the one to blame.
	events = slices.DeleteFunc(events, func(i interaction) bool { return i.InteractionID != slowest.InteractionID })
	busiest := slices.MaxFunc(events, func(a, b interaction) int { return cmp.Compare(a.handling(), b.handling()) })
	line := reply.Element("slowest_interaction").Attr("type", busiest.Type).Int("ms", int(slowest.Duration))
	return p.withNode(ctx, line.Int("handlers_ms", int(busiest.handling())), busiest.Frame, busiest.NodeID)
}

type paint struct {
	NodeID               int
	IsOutermostMainFrame bool
}

// paintLine is nil unless a page loaded during the profile.
func (p Profiler) paintLine(ctx context.Context, t trace) *reply.Node {
	var largest, began event
	for _, e := range t["largestContentfulPaint::Candidate"] {
		if dataOf[paint](e).IsOutermostMainFrame {
			largest = e
		}
	}
	for _, e := range t["navigationStart"] {
		if e.Args.Frame == largest.Args.Frame && e.Start <= largest.Start {
			began = e
		}
	}
	if began.Name == "" {
		return nil
	}
	node, picture := dataOf[paint](largest).NodeID, ""
	for _, e := range t["LargestImagePaint::Candidate"] {
		if image := dataOf[struct {
			DOMNodeID int
			ImageURL  string
		}](e); image.DOMNodeID == node {
			picture = image.ImageURL
		}
	}
	line := reply.Element("largest_paint").Int("ms", ms(largest.Start-began.Start))
	return p.withNode(ctx, line, largest.Args.Frame, node).Add(p.blockers(t, began, largest, picture)...)
}

type request struct {
	RequestID, URL, RenderBlocking, ResourceType, Frame string
	// FinishTime is in seconds, on the clock of the trace.
	FinishTime float64
}

// blockers lists the requests that a paint had to wait for, the last to end first.
func (p Profiler) blockers(t trace, began, painted event, picture string) []*reply.Node {
	ends := map[string]float64{}
	for _, e := range t["ResourceFinish"] {
		r := dataOf[request](e)
		ends[r.RequestID] = cmp.Or(r.FinishTime*1e6, e.Start)
	}
	lines := map[*reply.Node]float64{}
	for _, e := range t["ResourceSendRequest"] {
		r, why := dataOf[request](e), ""
		switch end, ended := ends[r.RequestID]; {
		case !ended || end > painted.Start || e.Start < began.Start || r.Frame != painted.Args.Frame:
			continue
		case r.ResourceType == "Document":
			why, e.Start = "document", began.Start
		case r.URL == picture:
			why = "picture"
		case r.RenderBlocking == "blocking" || r.RenderBlocking == "in_body_parser_blocking":
			why = "blocking"
		case r.ResourceType == "Fetch" || r.ResourceType == "XHR" || r.ResourceType == "Font":
			why = "maybe"
		default:
			continue
		}
		line := reply.Element("request").TextAttr("url", p.tab.ShortURL(r.URL)).Attr("why", why)
		lines[line.Int("from_ms", ms(e.Start-began.Start)).Int("to_ms", ms(ends[r.RequestID]-began.Start))] = ends[r.RequestID]
	}
	latestFirst := slices.SortedFunc(
		maps.Keys(lines),
		func(a, b *reply.Node) int { return cmp.Compare(lines[b], lines[a]) },
	)
	return reply.Range(latestFirst, 0, maxBlockers)
}
