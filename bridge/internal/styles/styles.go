// Package styles tells why an element looks as it does: its box, the cascade, and what keeps it from being seen.
package styles

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/sources"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxAsked     = 50
	maxObstacles = 5
	maxBeaten    = 4
	// maxUnaskedTokens bounds the rules of a call that names no property.
	maxUnaskedTokens = 900
	maxText          = 160
)

// Explainer works on one tab.
type Explainer struct{ tab *tab.Tab }

// New returns the explainer of a tab.
func New(t *tab.Tab) Explainer { return Explainer{t} }

// Styles explains some properties of an element or, with none, all that the page's rules set on it.
func (x Explainer) Styles(ctx context.Context, eid string, properties []string) (*reply.Node, error) {
	if len(properties) > maxAsked {
		return nil, fault.Invalid("Give at most %d properties.", maxAsked)
	}
	e, err := x.tab.ElementOrPage(ctx, eid)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, tab.WholeReadTimeout)
	defer cancel()
	styled, err := extractor.Styled(ctx, e.Document, e.Target())
	if err != nil {
		return nil, err
	}
	rules, err := cascadeOf(ctx, e)
	if err != nil {
		return nil, err
	}
	x.tab.Sources.ForgetFailures()
	from := sheets{x.tab, map[string]*sources.Map{}}
	result := reply.Result("styles").Attr("eid", e.ID()).Attr("element", styled.Element).Add(boxLine(styled))
	for _, obstacle := range reply.Range(styled.Obstacles, 0, maxObstacles) {
		result.Add(from.obstacleLine(ctx, e, obstacle))
	}
	var lines []*reply.Node
	if len(properties) == 0 {
		lines = from.unaskedLines(ctx, rules)
	} else if lines, err = from.askedLines(ctx, e, rules, properties); err != nil {
		return nil, err
	}
	if len(styled.Animated) > 0 {
		lines = append(lines, reply.Comment("An animation overrides: %s", strings.Join(styled.Animated, " ")))
	}
	return result.Add(lines...).Add(x.tab.Sources.Failures()), nil
}

func cascadeOf(ctx context.Context, e tab.Element) (cascade, error) {
	node, err := e.Node(ctx, extractor.NodeStyled)
	if err != nil {
		return nil, err
	}
	levels, err := e.Document.World.MatchedRules(ctx, *node)
	if err != nil {
		return nil, err
	}
	all, request := entriesOf(levels), wire.PropertiesRequest{ID: e.Local, Declarations: []wire.Entry{}}
	for _, one := range all {
		request.Declarations = append(request.Declarations, wire.Entry{Name: one.Name, Value: one.Value})
	}
	meanings, err := extractor.Properties(ctx, e.Document, request)
	for i, meaning := range meanings {
		all[i].Property = meaning
		all[i].Valid = meaning.Valid || all[i].rule.OfBrowser
	}
	return all, err
}

func boxLine(styled wire.Styled) *reply.Node {
	box := tab.WithBox(reply.Element("box"), styled.Box).Attr("display", styled.Display)
	for _, side := range [][2]string{{"margin", styled.Margin}, {"border", styled.Border}, {"padding", styled.Padding}} {
		if side[1] != "0px" {
			box.Attr(side[0], side[1])
		}
	}
	return box
}

func (s sheets) obstacleLine(ctx context.Context, e tab.Element, obstacle wire.Obstacle) *reply.Node {
	line, culprit := reply.Leaf(obstacle.Kind, obstacle.Text), e.Sibling(obstacle.ID)
	if culprit != e {
		line.Attr("by", culprit.ID()).Attr("element", obstacle.Element)
	}
	if obstacle.Property == "" {
		return line
	}
	rules, err := cascadeOf(ctx, culprit)
	if err != nil {
		return line.Attr("property", obstacle.Property)
	}
	lines, _ := s.askedLines(ctx, culprit, rules, []string{obstacle.Property}) // the obstacle stands without them
	return line.Add(lines...)
}

func (s sheets) askedLines(ctx context.Context, e tab.Element, rules cascade, names []string) ([]*reply.Node, error) {
	request := wire.PropertiesRequest{ID: e.Local}
	for _, name := range names {
		request.Declarations = append(request.Declarations, wire.Entry{Name: cssName(name)})
	}
	asked, err := extractor.Properties(ctx, e.Document, request)
	var lines []*reply.Node
	for i, property := range asked {
		name := request.Declarations[i].Name
		if len(property.Sets) == 0 {
			return nil, fault.Invalid("%q is no CSS property. Give names such as color, margin or --brand.", names[i])
		}
		contests := rules.decide(property.Sets)
		for _, one := range contests {
			lines = append(lines, s.contestLine(ctx, one))
		}
		if len(contests) == 0 {
			lines = append(lines, reply.Element("property").Attr("name", name).
				TextAttr("computed", reply.Cut(property.Computed, maxText)).Attr("source", "default"))
		}
		lines = append(lines, s.invalidLines(ctx, rules, func(e *entry) bool {
			return slices.ContainsFunc(property.Sets, e.sets)
		})...)
	}
	return lines, err
}

// cssName also takes the spelling of scripts, such as backgroundColor.
func cssName(name string) string {
	name = strings.TrimSpace(name)
	if strings.HasPrefix(name, "--") {
		return name
	}
	return strings.ToLower(innerCapital.ReplaceAllString(name, "$1-$2"))
}

// unaskedLines gives the contested properties a line each, and the others one for each rule.
func (s sheets) unaskedLines(ctx context.Context, rules cascade) []*reply.Node {
	contests := rules.decide(rules.written())
	contests = slices.DeleteFunc(contests, func(c *contest) bool { return c.winner.rule.OfBrowser && !c.isContested() })
	// Other browsers' prefixes are invalid on purpose.
	lines := s.invalidLines(ctx, rules, func(e *entry) bool { return e.level == 0 && !strings.HasPrefix(e.Name, "-") })
	var plain [][]*entry
	for _, one := range contests {
		at := slices.IndexFunc(plain, func(group []*entry) bool { return group[0].rule == one.winner.rule })
		switch {
		case one.isContested():
			lines = append(lines, s.contestLine(ctx, one))
		case at < 0:
			plain = append(plain, []*entry{one.winner})
		default:
			plain[at] = append(plain[at], one.winner)
		}
	}
	for _, group := range plain {
		lines = append(lines, s.ruleLine(ctx, group))
	}
	for count := range lines {
		if count > 0 && reply.Tokens(lines[:count+1]...) > maxUnaskedTokens {
			return append(lines[:count], reply.Comment("%d more. Name the ones you need in properties", len(lines)-count))
		}
	}
	return lines
}
