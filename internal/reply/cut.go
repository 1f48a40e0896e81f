package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"agentweb/internal/tokens"
)

func shorten(text string, limit int) string {
	count := 0
	for i := range text {
		if count == limit {
			return text[:i] + "…"
		}
		count++
	}
	return text
}

// window returns a pattern's first match with a margin of whole words on either side.
func window(text string, pattern *regexp.Regexp, margin int) string {
	match := pattern.FindStringIndex(text)
	if match == nil {
		// The match was in a secret.
		return shorten(text, 2*margin)
	}
	start, end := match[0], match[1]
	from, to := max(0, start-margin), min(len(text), end+margin)
	for from > 0 && !utf8.RuneStart(text[from]) {
		from--
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	before, after := text[from:start], text[end:to]
	if from > 0 {
		before = "…" + before[strings.IndexByte(before, ' ')+1:]
	}
	if to < len(text) {
		if space := strings.LastIndexByte(after, ' '); space >= 0 {
			after = after[:space]
		}
		after += "…"
	}
	return before + text[start:end] + after
}

// excerpt bounds an element's text in tokens, and names the file that takes all of a longer one.
type excerpt struct {
	limit int
	file  string
}

// Excerpt sets the element's text. Past a limit in tokens it is cut, and all of it saved under a file name.
func (n *Node) Excerpt(text Text, limit int, file string) *Node {
	n.text, n.excerpt = text, &excerpt{limit, file}
	return n
}

// Within bounds the element, so that past a limit in tokens it is saved and only the path is given.
func (n *Node) Within(limit int) *Node {
	if n != nil {
		n.maxTokens = limit
	}
	return n
}

// cutToFit changes a tree that has been masked.
func (e Exit) cutToFit(n *Node) *Node {
	for i, child := range n.lines {
		n.lines[i] = e.cutToFit(child)
	}
	if n.excerpt != nil {
		e.cutText(n, *n.excerpt)
		n.excerpt = nil
	}
	limit := n.maxTokens
	n.maxTokens = 0
	if limit > 0 && Tokens(n) > limit {
		return e.saveWhole(n)
	}
	return n
}

func (e Exit) saveWhole(n *Node) *Node {
	saved := Saved(e.Save("reply.xml", []byte(xmlOf(n))))
	saved.images = n.Images()
	return saved
}

// Saved stands in for a reply that was too long, given how saving it went.
func Saved(path string, err error) *Node {
	if err != nil {
		return Result("saved").Say(Plain("The reply is too long, and could not be saved. Ask for less."))
	}
	const advice = "The reply is too long, and was saved. Read the file, or ask for less."
	return Result("saved").Attr("path", path).Say(Plain(advice))
}

func (e Exit) cutText(n *Node, bound excerpt) {
	whole := n.text.shown()
	start := fittingStart(whole, bound.limit)
	if start == whole {
		return
	}
	note := Comment("cut after %d of %d bytes. The file at path holds all", len(start), len(whole))
	path, err := e.Save(bound.file, []byte(whole))
	if err != nil {
		note = Comment("cut after %d of %d bytes. The rest could not be saved: %v", len(start), len(whole), err)
	}
	n.Attr("path", path).Say(Plain(start + "\n")).Inline(note)
}

// fittingStart returns as much of a text as costs at most limit once it is escaped.
func fittingStart(text string, limit int) string {
	start := text[:tokens.Fit(text, limit)]
	for tokens.Estimate(escape(start, false)) > limit {
		start = start[:tokens.Fit(start, tokens.Estimate(start)*3/4)]
	}
	return start
}

// Fitting returns the first of the lines, as many as fit in a reply: at least one.
func Fitting(lines []*Node) []*Node {
	spent := 0
	for i, line := range lines {
		spent += Tokens(line)
		if spent > tokens.ReplyLimit && i > 0 {
			return lines[:i:i]
		}
	}
	return slices.Clip(lines)
}

// Range returns up to limit of a list's entries, from an offset.
func Range[T any](all []T, offset, limit int) []T {
	return all[min(offset, len(all)):min(offset+limit, len(all))]
}

// NextPage tells how to get the entries after end. It is nil if there are none.
func NextPage(end, total int) *Node {
	if end >= total {
		return nil
	}
	return Comment("%d more. Repeat with offset=%d", total-end, end)
}

// PageOf returns the lines from an offset that fit, and a note on how to get the rest.
func PageOf(lines []*Node, offset, limit int) (shown []*Node, more *Node) {
	shown = Fitting(Range(lines, offset, limit))
	return shown, NextPage(offset+len(shown), len(lines))
}

// PageOfTexts is PageOf for entries that are joined into one text.
func PageOfTexts(texts []string, offset, limit int) (shown []string, more *Node) {
	shown = Range(texts, offset, limit)
	spent := 0
	for i, text := range shown {
		spent += tokens.Estimate(text)
		if spent > tokens.ReplyLimit && i > 0 {
			shown = shown[:i]
			break
		}
	}
	return shown, NextPage(offset+len(shown), len(texts))
}
