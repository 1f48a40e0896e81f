// Package appearance reads and changes a page's colours, and checks their contrast.
package appearance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Stylist works on one tab.
type Stylist struct{ tab *tab.Tab }

// New returns the stylist of a tab.
func New(t *tab.Tab) Stylist { return Stylist{t} }

// Theme reports the main document's palette, colour variables and ways into dark mode.
func (s Stylist) Theme(ctx context.Context) (*reply.Node, error) { return s.describeTheme(ctx, "") }

// Recolor applies a mode, colours or both. With neither, it reverts.
func (s Stylist) Recolor(ctx context.Context, mode string, colors map[string]string) (*reply.Node, error) {
	if err := s.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	request := wire.ThemeRequest{}
	for _, name := range slices.Sorted(maps.Keys(colors)) {
		request.Colors = append(request.Colors, wire.Entry{Name: name, Value: colors[name]})
	}
	// The colours go first, so that a refused one changes nothing.
	how, err := extractor.ApplyTheme(ctx, s.tab.Main(), request)
	if err == nil {
		err = s.tab.Page().PreferScheme(ctx, mode)
	}
	if err == nil {
		// Scripts hear of the preference with the next frame.
		err = extractor.AwaitPaint(ctx, s.tab.Main())
	}
	if err == nil && mode != "" {
		request.Mode = mode
		how, err = extractor.ApplyTheme(ctx, s.tab.Main(), request)
	}
	if err != nil {
		return nil, err
	}
	return s.describeTheme(ctx, how)
}

func (s Stylist) describeTheme(ctx context.Context, how string) (*reply.Node, error) {
	if err := s.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	theme, err := extractor.Theme(ctx, s.tab.Main())
	if err != nil {
		return nil, err
	}
	palette := reply.Element("palette").
		Attr("backgrounds", strings.Join(theme.Backgrounds, " ")).
		Attr("texts", strings.Join(theme.Texts, " "))
	result := reply.Result("theme").Bool("dark", theme.Dark).Attr("by", how).Add(palette)
	for _, hook := range theme.Hooks {
		result.Add(reply.Leaf("hook", hook))
	}
	for _, variable := range theme.Variables {
		result.Add(reply.Leaf("var", variable.Value).Attr("name", variable.Name))
	}
	return result, nil
}

// AuditContrast lists the worst pairs of text and background in all frames, for WCAG level AA or AAA.
func (s Stylist) AuditContrast(ctx context.Context, level string, limit int) (*reply.Node, error) {
	if err := s.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, tab.WholeReadTimeout)
	defer cancel()
	var all wire.Contrast
	for _, d := range s.tab.Documents() {
		found, err := extractor.Contrast(ctx, d, wire.ContrastRequest{Enhanced: level == "AAA", Limit: limit})
		if err != nil {
			return nil, err
		}
		for _, failure := range found.Failures {
			failure.ID = d.PublicID(failure.ID)
			all.Failures = append(all.Failures, failure)
		}
		all.Checked += found.Checked
		all.Unknown += found.Unknown
		all.Failed += found.Failed
		all.Cut = all.Cut || found.Cut
	}
	slices.SortStableFunc(all.Failures, func(a, b wire.ContrastFailure) int { return cmp.Compare(a.Ratio, b.Ratio) })
	result := reply.Result("contrast").Attr("level", level).Int("checked", all.Checked).Int("failed", all.Failed)
	unlisted := all.Failed
	for _, failure := range reply.Range(all.Failures, 0, limit) {
		result.Add(failureLine(failure))
		unlisted -= failure.Count
	}
	if unlisted > 0 {
		result.Add(reply.Comment("%d more fail by less. Raise limit to see them", unlisted))
	}
	if all.Unknown > 0 {
		result.Add(reply.Comment("%d texts lie over pictures or gradients, and were not judged", all.Unknown))
	}
	if all.Cut {
		result.Add(reply.Comment("The page is too large, and its end was not checked"))
	}
	return result.Add(s.tab.UnreadParts()), nil
}

func failureLine(f wire.ContrastFailure) *reply.Node {
	// Rounded down, since 4.499 fails.
	ratio := fmt.Sprintf("%.2f", math.Floor(f.Ratio*100)/100)
	return reply.Leaf("failure", f.Text).
		Attr("eid", f.ID).
		Attr("ratio", ratio).
		Attr("needs", fmt.Sprint(f.Needed)).
		Attr("color", f.Color).
		Attr("background", f.Background).
		Int("count", f.Count)
}
