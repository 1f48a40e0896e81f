// Package audit lists a page's faults of accessibility and layout.
package audit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tokens"
	"agentweb/internal/wire"
)

type rule struct{ name, severity, meaning string }

// rules has the worst first.
var rules = []rule{
	{"name", "critical", "A control has no accessible name"},
	{"label", "critical", "A field has no label"},
	{"alt", "critical", "An image has no alt text"},
	{"keyboard", "critical", "A control cannot take the keyboard's focus"},
	{"overflow", "serious", "It is wider than the viewport"},
	{"overlap", "serious", "A control overlaps another"},
	{"broken-image", "serious", "An image did not load"},
	{"clipped", "serious", "Text is cut off"},
	{"contrast", "serious", "Text has too little contrast, by pair of colours"},
	{"hidden-focus", "serious", "It takes the focus, but is under aria-hidden"},
	{"focus-ring", "serious", "A rule takes away its outline, and no :focus rule draws anything else"},
	{"tab-order", "serious", "A positive tabindex breaks the order of the page"},
	{"target-size", "moderate", "A control is under 24px, and close to another"},
	{"placeholder", "moderate", "A field's only label is its placeholder"},
	{"heading-order", "moderate", "A heading skips a level"},
	{"empty-heading", "minor", "A heading has no text"},
	{"ellipsis", "minor", "Text is shortened with an ellipsis"},
}

// Auditor works on one tab.
type Auditor struct{ tab *tab.Tab }

// New returns the auditor of a tab.
func New(t *tab.Tab) Auditor { return Auditor{t} }

// report gathers the findings of all frames, by rule.
type report struct {
	counts   map[string]int
	findings map[string][]*reply.Node
	unjudged int
	cut      bool
}

// Audit lists up to limit elements for each rule, or for the only one that is named.
func (a Auditor) Audit(ctx context.Context, only string, limit int) (*reply.Node, error) {
	var names []string
	for _, r := range rules {
		names = append(names, r.name)
	}
	if only != "" && !slices.Contains(names, only) {
		return nil, fault.Invalid("There is no rule %q. The rules are: %s.", only, strings.Join(names, " "))
	}
	if err := a.tab.Read(ctx, tab.Reading{Thorough: true}); err != nil {
		return nil, err
	}
	all := report{counts: map[string]int{}, findings: map[string][]*reply.Node{}}
	for _, d := range a.tab.Documents() {
		if err := all.add(ctx, d, limit); err != nil {
			return nil, err
		}
	}
	return all.result(only, limit).Add(a.tab.UnreadParts()), nil
}

func (r *report) add(ctx context.Context, d *tab.Document, limit int) error {
	ctx, cancel := context.WithTimeout(ctx, tab.WholeReadTimeout)
	defer cancel()
	found, err := extractor.Audit(ctx, d, wire.AuditRequest{Limit: limit})
	if err != nil {
		return err
	}
	r.cut = r.cut || found.Cut
	for _, group := range found.Groups {
		r.counts[group.Rule] += group.Count
		for _, f := range group.Findings {
			line := reply.Leaf("at", f.Text).Attr("eid", d.PublicID(f.ID)).Attr("element", f.Element)
			r.findings[group.Rule] = append(r.findings[group.Rule], line.Attr("with", d.PublicID(f.Other)))
		}
	}
	contrast, err := extractor.Contrast(ctx, d, wire.ContrastRequest{Limit: limit})
	r.counts["contrast"] += contrast.Failed
	r.unjudged += contrast.Unknown
	r.cut = r.cut || contrast.Cut
	for _, f := range contrast.Failures {
		// Rounded down, since 4.499 fails.
		text := fmt.Sprintf("%s on %s is %.2f, needs %v", f.Color, f.Background, math.Floor(f.Ratio*100)/100, f.Needed)
		line := reply.Leaf("at", text).Attr("eid", d.PublicID(f.ID)).NonZero("like", f.Count-1)
		r.findings["contrast"] = append(r.findings["contrast"], line)
	}
	return err
}

func (r *report) result(only string, limit int) *reply.Node {
	var groups []*reply.Node
	total, unlisted := 0, false
	for _, one := range rules {
		count := r.counts[one.name]
		if count == 0 || (only != "" && only != one.name) {
			continue
		}
		total += count
		listed := reply.Range(r.findings[one.name], 0, limit)
		unlisted = unlisted || (count > len(listed) && len(listed) == limit)
		group := reply.Leaf("fault", one.meaning).Attr("rule", one.name).Attr("severity", one.severity)
		groups = append(groups, group.Int("count", count).Add(listed...))
	}
	result := reply.Result("audit").Int("faults", total).Add(groups...)
	if unlisted {
		result.Add(reply.Comment("At most %d of each are listed. Give rule and a higher limit for more", limit))
	}
	if r.unjudged > 0 && (only == "" || only == "contrast") {
		result.Add(reply.Comment("%d texts lie over pictures or gradients, and their contrast was not judged", r.unjudged))
	}
	if r.cut {
		result.Add(reply.Comment("The page is too large, and its end was not checked"))
	}
	return result.Within(tokens.ReplyLimit)
}
