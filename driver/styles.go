package driver

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
)

// StyleRule is a rule that matches an element, or its style attribute.
type StyleRule struct {
	Selector    string
	Specificity [3]int64
	// OfBrowser is set for the browser's own rules, and Inline for a style attribute.
	OfBrowser, Inline bool
	// Condition holds the @media, @container, @supports, @scope and @layer around it.
	Condition string
	// Layer tells apart the cascade's layers and shadow trees, whose order !important turns around.
	Layer        string
	Sheet        StyleSheet
	Declarations []Declaration
}

// StyleSheet is where a rule was written.
type StyleSheet struct {
	// URL is the document's for a style element in its markup, and empty for one that a script made.
	URL, MapURL            string
	StartLine, StartColumn int
	// Owner holds the names and values of the attributes of a style element that a script made.
	Owner []string
}

// Declaration is one property of a rule, as it was written.
type Declaration struct {
	Name, Value string
	Important   bool
	// Line and Column count from 0 within the sheet. Line is -1 if the rule has no text.
	Line, Column int
}

// MatchedRules lists the rules of an element and then those of each ancestor, each list from weakest to strongest.
// Chrome keeps track of style sheets only for the length of this call.
func (w *World) MatchedRules(ctx context.Context, element Node) (levels [][]StyleRule, _ error) {
	s := w.session
	defer w.Release()
	s.browser.update(func() { s.sheets = map[cdp.StyleSheetID]*css.StyleSheetHeader{} })
	defer s.browser.update(func() { s.sheets = nil })
	post(s, dom.GetDocument, dom.GetDocumentParams{Depth: new(int64(0))})
	defer post(s, dom.Disable, cdp.Empty{})
	defer post(s, css.Disable, cdp.Empty{})
	if _, err := inWorld(ctx, w, send(s, css.Enable, cdp.Empty{})); err != nil {
		return nil, err
	}
	node, err := inWorld(ctx, w, send(s, dom.RequestNode, dom.RequestNodeParams{ObjectID: element.id}))
	if err != nil {
		return nil, err
	}
	ask := css.GetMatchedStylesForNodeParams{NodeID: node.NodeID}
	matched, err := inWorld(ctx, w, send(s, css.GetMatchedStylesForNode, ask))
	if err != nil {
		return nil, err
	}
	reader := ruleReader{w, map[cdp.StyleSheetID]StyleSheet{}}
	own := reader.rules(ctx, matched.MatchedCSSRules, matched.InlineStyle)
	if style := matched.AttributesStyle; style != nil {
		after := slices.IndexFunc(append(slices.Clone(own), StyleRule{}), func(r StyleRule) bool { return !r.OfBrowser })
		own = slices.Insert(own, after, StyleRule{Selector: "(HTML attributes)", Declarations: declarationsOf(style)})
	}
	levels = append(levels, own)
	for _, ancestor := range matched.Inherited {
		levels = append(levels, reader.rules(ctx, ancestor.MatchedCSSRules, ancestor.InlineStyle))
	}
	return levels, nil
}

func (s *cdpSession) onStyleSheetAdded(e *css.EventStyleSheetAdded) {
	if s.sheets != nil {
		s.sheets[e.Header.StyleSheetID] = e.Header
	}
}

type ruleReader struct {
	world  *World
	sheets map[cdp.StyleSheetID]StyleSheet
}

func (r ruleReader) rules(ctx context.Context, matches []*css.RuleMatch, inline *css.Style) (rules []StyleRule) {
	for _, match := range matches {
		rule := StyleRule{
			OfBrowser: match.Rule.Origin == "user-agent", Sheet: r.sheet(ctx, match.Rule.StyleSheetID),
			Condition: conditionOf(match.Rule), Declarations: declarationsOf(match.Rule.Style),
			Layer: fmt.Sprint(match.Rule.OriginTreeScopeNodeID),
		}
		for _, layer := range match.Rule.Layers {
			rule.Layer += " " + layer.Text
			if layer.Text == "" {
				rule.Layer += fmt.Sprint(layer.StyleSheetID, layer.Range)
			}
		}
		for _, i := range match.MatchingSelectors {
			selector := match.Rule.SelectorList.Selectors[i]
			if weight := selector.Specificity; weight != nil {
				if three := [3]int64{weight.A, weight.B, weight.C}; slices.Compare(three[:], rule.Specificity[:]) >= 0 {
					rule.Selector, rule.Specificity = selector.Text, three
				}
			}
		}
		for _, outer := range match.Rule.NestingSelectors {
			rule.Selector = outer + " { " + rule.Selector + " }"
		}
		rules = append(rules, rule)
	}
	if inline != nil {
		rules = append(rules, StyleRule{Selector: "(style attribute)", Inline: true, Declarations: declarationsOf(inline)})
	}
	return rules
}

func (r ruleReader) sheet(ctx context.Context, id cdp.StyleSheetID) StyleSheet {
	s := r.world.session
	header := locked(s.browser, func() *css.StyleSheetHeader { return s.sheets[id] })
	if sheet, known := r.sheets[id]; known || header == nil {
		return sheet
	}
	sheet := StyleSheet{URL: header.SourceURL, MapURL: header.SourceMapURL}
	if !header.HasSourceURL {
		sheet.StartLine, sheet.StartColumn = int(header.StartLine), int(header.StartColumn)
	}
	if sheet.URL == "" && header.OwnerNode != 0 {
		ask := dom.DescribeNodeParams{BackendNodeID: header.OwnerNode}
		if owner, err := inWorld(ctx, r.world, send(s, dom.DescribeNode, ask)); err == nil {
			sheet.Owner = owner.Node.Attributes
		}
	}
	r.sheets[id] = sheet
	return sheet
}

func conditionOf(rule *css.Rule) string {
	var parts []string
	for _, layer := range rule.Layers {
		parts = append(parts, strings.TrimSpace("@layer "+layer.Text))
	}
	for _, media := range rule.Media {
		parts = append(parts, "@media "+media.Text)
	}
	for _, container := range rule.ContainerQueries {
		parts = append(parts, "@container "+container.ConditionText)
	}
	for _, supports := range rule.Supports {
		parts = append(parts, "@supports "+supports.Text)
	}
	for _, scope := range rule.Scopes {
		parts = append(parts, "@scope "+scope.Text)
	}
	return strings.Join(parts, " ")
}

var importance = regexp.MustCompile(`(?i)\s*!\s*important\s*$`)

func declarationsOf(style *css.Style) (declarations []Declaration) {
	// After those that were written, Chrome lists their longhands again.
	hasText := slices.ContainsFunc(style.CSSProperties, func(p *css.Property) bool { return p.Range != nil })
	for _, property := range style.CSSProperties {
		if property.Disabled || (hasText && property.Range == nil) {
			continue
		}
		d := Declaration{Name: property.Name, Important: property.Important, Line: -1}
		if !strings.HasPrefix(d.Name, "--") {
			d.Name = strings.ToLower(d.Name)
		}
		d.Value = importance.ReplaceAllString(property.Value, "")
		if property.Range != nil {
			d.Line, d.Column = int(property.Range.StartLine), int(property.Range.StartColumn)
		}
		declarations = append(declarations, d)
	}
	return declarations
}
