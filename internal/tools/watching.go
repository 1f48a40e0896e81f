package tools

import (
	"maps"
	"slices"
	"strings"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const maxDetails = 300

func anyMayBeSecret(string) bool { return true }

// yieldsToPerson is true for a tool that must not run while a person has control in the live view.
func (t *tool) yieldsToPerson() bool { return t.effect != reads && !t.gateway && t.name != "hand_over" }

func (c *call) checkControl() error {
	if !c.yields {
		return nil
	}
	return c.session.Trees().Live.CheckControl()
}

// details words a step's arguments for a person. A gateway's steps are listed by themselves.
func (c *Client) details(step prepared, mayBeSecret func(eid string) bool) string {
	if step.gateway {
		return ""
	}
	args := c.plainArgs(step, mayBeSecret)
	var words []string
	for _, name := range slices.Sorted(maps.Keys(args)) {
		value, isText := args[name].(string)
		if !isText {
			value = reply.CompactJSON(args[name])
		}
		words = append(words, name+": "+value)
	}
	return c.Exit().Text(reply.Cut(strings.Join(words, ", "), maxDetails))
}

// showOutcome completes a step's line in the live view.
func (c *call) showOutcome(number int, o outcome, details string) {
	code := "ok"
	if o.err != nil {
		code = fault.From(o.err).Code
	}
	var sent []string
	if !o.step.gateway {
		sent = c.sentIn(o.shown())
	}
	c.session.Trees().Live.Finish(number, details, code, sent)
}

func (c *Client) sentIn(node *reply.Node) (sent []string) {
	if node == nil || node.Name() == "region" {
		return nil
	}
	if node.Name() == "sent" {
		masked := c.Exit().Finish(node)
		return []string{masked.Value("method") + " " + masked.Value("url") + " → " + masked.Value("status")}
	}
	for _, child := range node.Children() {
		sent = append(sent, c.sentIn(child)...)
	}
	return sent
}
