package bridge

import (
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/tokens"
)

// These work on XML that the caller holds. Nothing in agentweb uses them: its replies are trees until they leave.

// Mask removes secrets from the text and the attribute values of some XML, and leaves names and ids alone.
//
// Deprecated: every method that gives XML has masked it.
func (s *Session) Mask(xml string) string {
	var out strings.Builder
	for {
		text, rest, _ := strings.Cut(xml, "<")
		tag, rest, closed := strings.Cut(rest, ">")
		if !closed {
			return out.String() + s.MaskText(xml)
		}
		pieces := strings.Split(tag, `"`)
		for i := 1; i < len(pieces); i += 2 {
			if !strings.HasSuffix(pieces[i-1], "id=") {
				pieces[i] = s.MaskText(pieces[i])
			}
		}
		out.WriteString(s.MaskText(text) + "<" + strings.Join(pieces, `"`) + ">")
		xml = rest
	}
}

// Fit returns XML as it is, or if it passes a limit in tokens, saves it and returns the path.
//
// Deprecated: use Within on a Node.
func (s *Session) Fit(xml string, limit int) string {
	if tokens.Estimate(xml) <= limit {
		return xml
	}
	return s.Exit().XML(reply.Saved(s.workspace.Save("reply.xml", []byte(s.Mask(xml)))))
}

// WithNews adds the monitors and timers that have fired to an element.
//
// Deprecated: add Trees().Jobs.TakeNews() to a Node.
func (s *Session) WithNews(xml string) string {
	news := s.jobs.TakeNews()
	if len(news) == 0 {
		return xml
	}
	if open, empty := strings.CutSuffix(xml, "/>"); empty {
		name, _, _ := strings.Cut(open[1:], " ")
		xml = open + "></" + name + ">"
	}
	end := max(0, strings.LastIndex(xml, "</"))
	observations := s.Exit().XML(reply.Element("observations").Add(news...))
	return strings.TrimSuffix(xml[:end], "\n") + "\n" + observations + "\n" + xml[end:]
}
