package content

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"agentweb/bridge/internal/pattern"
	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Find says what to search the page for.
type Find struct {
	Kind, Label, Regex, Region string
	Limit, Offset              int
	Readable                   bool
}

// Find searches the whole live page.
func (c Reader) Find(ctx context.Context, request Find) (*reply.Node, error) {
	result, hasAllText, err := c.findDrawn(ctx, request)
	if err != nil {
		return nil, err
	}
	return result.Add(c.tab.WindowNote(ctx, tab.Element{}, "searched", !hasAllText)), nil
}

// findDrawn searches what is drawn, and the whole text of editors and terminals. It reports whether it had all of that.
func (c Reader) findDrawn(ctx context.Context, request Find) (_ *reply.Node, hasAllText bool, _ error) {
	wanted, err := request.compile()
	if err != nil {
		return nil, false, err
	}
	query := state.Query{Kind: request.Kind, Pattern: wanted, Region: request.Region, Readable: request.Readable}
	if err := c.tab.Read(ctx, tab.Reading{Thorough: true}); err != nil {
		return nil, false, err
	}
	// What find shows is current, so the ids that it prints must work.
	c.tab.Acknowledge()
	all := c.tab.View().Find(query)
	matches := reply.Range(all, request.Offset, request.Limit)
	if err := c.nameTexts(ctx, matches); err != nil {
		return nil, false, err
	}
	var lines []*reply.Node
	for _, match := range matches {
		lines = append(lines, c.tab.View().Print(match, query))
	}
	inEditors, hasAllText := c.findInEditors(ctx, query)
	lines = append(lines, reply.Range(inEditors, max(0, request.Offset-len(all)), request.Limit-len(lines))...)
	lines, total := reply.Fitting(lines), len(all)+len(inEditors)
	result := reply.Result("find").Int("count", len(lines)).Int("total", total).Add(lines...)
	if tab.IsBrief(c.tab) {
		markRepeats(result, request.Region)
	}
	if total == 0 && hasAllText && request.Region == "" &&
		slices.ContainsFunc(c.tab.Windows(ctx, tab.Element{}), isText) {
		result.Add(reply.Comment("The lines that editors and terminals do not draw were searched too"))
	}
	if total == 0 {
		result.Add(c.ofOtherKinds(query), tab.HiddenNote(ctx, c.tab, request.Label))
	}
	c.tab.NoteShown(result)
	return result.Add(reply.NextPage(request.Offset+len(lines), total), c.tab.UnreadParts()), hasAllText, nil
}

// ofOtherKinds keeps an agent from taking what is not of the kind that it expected for absent.
func (c Reader) ofOtherKinds(query state.Query) *reply.Node {
	if query.Kind == "" || query.Pattern == nil {
		return nil
	}
	query.Kind = ""
	if others := len(c.tab.View().Find(query)); others > 0 {
		return reply.Comment("Matches of other kinds: %d. Repeat without kind", others)
	}
	return nil
}

func isText(window wire.Item) bool { return !tab.IsList(window) }

// markRepeats leaves out the region that was asked for or holds the content, and columns that the last row has named.
func markRepeats(result *reply.Node, askedRegion string) {
	if result.Value("count") == result.Value("total") {
		result.ImpliedAttrs("count")
	}
	columns := ""
	for _, line := range result.Children() {
		if region := line.Value("region"); region == askedRegion || region == "main" || region == "form" {
			line.ImpliedAttrs("region")
		}
		if line.Value("columns") == columns {
			line.ImpliedAttrs("columns")
		}
		columns = line.Value("columns")
	}
}

func (f Find) compile() (*regexp.Regexp, error) {
	// Some callers take regex for a switch on label.
	switch {
	case f.Regex == "true":
		return pattern.Regex("label", f.Label)
	case f.Regex != "" && f.Regex != "false" && f.Label != "":
		return nil, fault.Invalid("Give label or regex, not both.")
	case f.Regex != "" && f.Regex != "false":
		return pattern.Regex("regex", f.Regex)
	case strings.TrimSpace(f.Label) == "":
		return nil, nil
	}
	return pattern.Regex("label", acrossMarks(strings.Join(strings.Fields(f.Label), " ")))
}

// acrossMarks is the pattern of a text that may have struck, raised or lowered parts, so that H2O finds H_2O.
func acrossMarks(text string) string {
	const longestMarked = 100
	if len(text) > longestMarked {
		return regexp.QuoteMeta(text)
	}
	characters := strings.Split(text, "")
	for i, character := range characters {
		characters[i] = regexp.QuoteMeta(character)
	}
	return strings.Join(characters, `(?:~~|[_^])?`)
}

// nameTexts gives ids to the matches that are plain text.
func (c Reader) nameTexts(ctx context.Context, matches []state.Match) error {
	for _, d := range c.tab.Documents() {
		var keys []int
		var unnamed []*state.Match
		for i, match := range matches {
			if match.NeedsID() && match.Entry.Document == &d.Document {
				keys, unnamed = append(keys, match.Entry.Key), append(unnamed, &matches[i])
			}
		}
		if len(keys) == 0 {
			continue
		}
		ids, err := extractor.IDsForLines(ctx, d, keys)
		if err != nil {
			return err
		}
		for i, id := range ids {
			unnamed[i].Item.ID = d.PublicID(id)
		}
	}
	return nil
}
