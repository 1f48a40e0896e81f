package jobs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"agentweb/bridge/internal/pattern"
	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/reply"
)

const idleNetwork = 500 * time.Millisecond

// Condition is what to wait for. All parts that are given must hold at once.
type Condition struct {
	Text, TextGone, URL, Title string
	// State is attached, visible, hidden, detached or enabled.
	EID, State string
	// Load is load or idle.
	Load string
}

// holds is what unmet returns for a condition that holds.
var holds reply.Text

// unmet reads the page and says which part of the condition does not hold, if any.
func (c Condition) unmet(ctx context.Context, t *tab.Tab) (reply.Text, error) {
	if err := t.Refresh(ctx); err != nil {
		return holds, err
	}
	page := t.View().Page
	address, err := pattern.Wildcard("url", c.URL)
	switch {
	case err != nil:
		return holds, err
	// A pattern on the unmasked address could guess a secret letter by letter.
	case !address.MatchString(t.Workspace.Exit().Text(reply.Plain(page.URL))):
		return reply.Format("the address is still %s", reply.Cut(page.URL, 200)), nil
	case !containsText(page.Title, c.Title):
		return reply.Format("the title is still %q", page.Title), nil
	case c.Text != "" && !shows(t, c.Text):
		return reply.Format("the page does not show %q", c.Text), nil
	case c.TextGone != "" && shows(t, c.TextGone):
		return reply.Format("the page still shows %q", c.TextGone), nil
	}
	if loading := c.unloaded(t); !loading.IsEmpty() || c.EID == "" {
		return loading, nil
	}
	return c.unmetByElement(ctx, t)
}

func (c Condition) unmetByElement(ctx context.Context, t *tab.Tab) (reply.Text, error) {
	_, is, err := t.Presence(ctx, c.EID)
	states := map[string]bool{
		"": is.Visible, "visible": is.Visible, "hidden": !is.Visible,
		"attached": is.Attached, "detached": !is.Attached, "enabled": is.Enabled,
	}
	switch {
	case errors.Is(err, driver.ErrDocumentGone):
		return reply.Plain("the page is navigating"), nil
	case err != nil || states[c.State]:
		return holds, err
	case !is.Attached:
		return reply.Format("nothing matches %s", c.EID), nil
	case !is.Visible:
		return reply.Format("%s is there, but hidden", c.EID), nil
	case !is.Enabled:
		return reply.Format("%s is shown, and disabled", c.EID), nil
	}
	return reply.Format("%s is still shown", c.EID), nil
}

func containsText(text, part string) bool {
	plain := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
	return strings.Contains(plain(text), plain(part))
}

func shows(t *tab.Tab, text string) bool {
	return slices.ContainsFunc(
		t.View().Entries,
		func(e state.Entry) bool {
			onScreen := state.IsTerminal(e.Item) && containsText(state.Attribute(e.Item, "val"), text)
			return onScreen || containsText(state.Text(e.Item), text)
		},
	)
}

func (c Condition) unloaded(t *tab.Tab) reply.Text {
	if c.Load != "" && !t.Page().Progress(0).Loaded {
		return reply.Plain("the page is still loading")
	}
	if c.Load != "idle" {
		return holds
	}
	requests, _ := t.Page().Requests(0)
	for _, r := range requests {
		if (!r.Done && r.Status == 0) || time.Since(r.Started.Add(r.Duration)) < idleNetwork {
			return reply.Format("the network is still busy with %s", t.NameRequest(r))
		}
	}
	return holds
}
