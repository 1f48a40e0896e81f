package styles

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"agentweb/internal/reply"
)

var innerCapital = regexp.MustCompile(`([a-z])([A-Z])`)

// isContested leaves out the usual: beating what is inherited, or a reset for all elements.
func (c *contest) isContested() bool {
	return slices.ContainsFunc(c.beaten, func(e *entry) bool {
		isRival := e.level == c.winner.level || c.winner.rule.OfBrowser
		return isRival && e.rule.Selector != "*" && e.Value != c.winner.Value
	})
}

func (e *entry) value() reply.Text {
	if e.Important {
		return reply.Format("%s !important", reply.Cut(e.Value, maxText))
	}
	return reply.Cut(e.Value, maxText)
}

func (s sheets) withRule(ctx context.Context, line *reply.Node, e *entry) *reply.Node {
	return line.TextAttr("selector", reply.Cut(e.rule.Selector, maxText)).
		TextAttr("in", reply.Cut(e.rule.Condition, maxText)).
		TextAttr("source", s.sourceOf(ctx, e))
}

func (s sheets) contestLine(ctx context.Context, c *contest) *reply.Node {
	winner := c.winner
	line := reply.Element("property").Attr("name", winner.Name).TextAttr("value", winner.value())
	if len(c.won) < len(winner.Sets) && len(c.won) <= maxBeaten {
		line.Attr("for", strings.Join(c.won, " "))
	} else if winner.Computed != winner.Value && len(winner.Sets) <= maxBeaten {
		line.TextAttr("computed", reply.Cut(winner.Computed, maxText))
	}
	s.withRule(ctx, line, winner).Flag("inherited", winner.level > 0)
	for _, loser := range reply.Range(c.beaten, 0, maxBeaten) {
		beaten := reply.Element("beats")
		if loser.Name != winner.Name {
			beaten.Attr("name", loser.Name)
		}
		line.Add(s.withRule(ctx, beaten.TextAttr("value", loser.value()), loser).Attr("why", whyLost(loser, winner)))
	}
	if more := len(c.beaten) - maxBeaten; more > 0 {
		line.Add(reply.Comment("and %d weaker", more))
	}
	return line
}

// ruleLine holds the declarations of one rule that nothing competes with.
func (s sheets) ruleLine(ctx context.Context, group []*entry) *reply.Node {
	slices.SortFunc(group, func(a, b *entry) int { return a.order - b.order })
	var declarations []reply.Text
	for _, e := range group {
		declarations = append(declarations, reply.Format("%s: %s", e.Name, e.value()))
	}
	return s.withRule(ctx, reply.Leaf("rule", reply.Join(declarations, "; ")), group[0]).
		Flag("inherited", group[0].level > 0)
}

func (s sheets) invalidLines(ctx context.Context, rules cascade, wanted func(*entry) bool) (lines []*reply.Node) {
	for _, e := range rules {
		if !e.Valid && wanted(e) && len(lines) < maxBeaten {
			line := reply.Element("invalid").Attr("name", e.Name).TextAttr("value", e.value())
			lines = append(lines, s.withRule(ctx, line, e))
		}
	}
	return lines
}
