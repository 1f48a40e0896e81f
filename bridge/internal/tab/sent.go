package tab

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"agentweb/driver"
	"agentweb/internal/reply"
)

const maxSentListed = 8

// TakeSent returns a line for each write that the agent has caused and not been told of. Equal ones share a line.
// After them come those that the person stopped.
func (t *Tab) TakeSent() (lines []*reply.Node) {
	var counts []int
	for _, write := range t.Page().TakeWrites() {
		line := t.sentLine(write)
		if at := slices.IndexFunc(lines, line.Equal); at >= 0 {
			counts[at]++
		} else {
			lines, counts = append(lines, line), append(counts, 1)
		}
	}
	unlisted := 0
	for i, count := range counts {
		if i >= maxSentListed {
			unlisted += count
		} else if count > 1 {
			lines[i].Int("times", count)
		}
	}
	if unlisted > 0 {
		lines = append(lines[:maxSentListed], reply.Comment("%d more were sent. Use list_network_calls", unlisted))
	}
	return append(lines, t.verdicts.takeStopped()...)
}

// AwaitSent is TakeSent for a call that does not settle. It gives the servers time to answer.
func (t *Tab) AwaitSent(ctx context.Context) []*reply.Node {
	t.verdicts.awaitVerdicts(ctx)
	deadline := time.Now().Add(time.Duration(t.Workspace.Settings.SettleMs) * time.Millisecond)
	_ = t.Until(ctx, deadline, func() bool { return !t.Page().AwaitsWrite() }) // what is known by then is told
	t.verdicts.awaitVerdicts(ctx)
	return t.TakeSent()
}

func (t *Tab) sentLine(write driver.Write) *reply.Node {
	status := "pending"
	if write.Status != 0 {
		status = strconv.Itoa(write.Status)
	} else if write.Done {
		// The server may still have had it.
		status = "unanswered"
	}
	line := reply.Element("sent").Attr("method", write.Method).TextAttr("url", t.ShortURL(write.URL))
	line.Attr("status", status)
	answers := func(route driver.Route) bool { return route.Matches(write.Method, write.URL) }
	line.Flag("mocked", slices.ContainsFunc(t.Page().Context().Routes(), answers))
	if write.Prior {
		line.Attr("when", "prior")
	}
	return line
}

// withSent adds to a failure what was sent before it, so that the agent does not send it again.
func (t *Tab) withSent(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, driver.ErrBrowserGone) {
		return err
	}
	sent := t.TakeSent()
	if len(sent) == 0 {
		return err
	}
	explained := t.Explain(err)
	return errors.Join(explained.With(sent...), err)
}
