package reply

import (
	"strings"
	"unicode/utf8"

	"agentweb/internal/tokens"
)

type xmlWriter struct{ strings.Builder }

func xmlOf(n *Node) string {
	var w xmlWriter
	w.node(n)
	return w.String()
}

func (w *xmlWriter) node(n *Node) {
	switch n.kind {
	case words:
		w.WriteString(escape(n.text.shown(), false))
	case comment:
		w.comment(escape(n.text.shown(), false))
	case element:
		w.element(n)
	}
}

func (w *xmlWriter) comment(text string) {
	for strings.Contains(text, "--") {
		text = strings.ReplaceAll(text, "--", "- -")
	}
	w.WriteString("<!-- " + text + " -->")
}

func (w *xmlWriter) element(n *Node) {
	w.WriteString("<" + n.name)
	for _, attr := range n.attrs {
		if !attr.implied {
			w.WriteString(" " + attr.name + `="` + escape(attr.value.shown(), true) + `"`)
		}
	}
	lines := written(n.lines)
	if n.text.IsEmpty() && len(n.inline)+len(lines) == 0 {
		w.WriteString("/>")
		return
	}
	text := n.text.shown()
	if n.excerpt != nil {
		// Only an estimate meets an excerpt that has not been cut yet.
		text = text[:tokens.Fit(text, n.excerpt.limit)]
	}
	w.WriteString(">" + escape(text, false))
	for _, child := range n.inline {
		w.node(child)
	}
	for _, child := range lines {
		w.WriteByte('\n')
		w.node(child)
	}
	if len(lines) > 0 {
		w.WriteByte('\n')
	}
	w.WriteString("</" + n.name + ">")
}

// escape differs from encoding/xml's in leaving quotes and line ends alone where it can, since those cost tokens.
func escape(text string, inAttribute bool) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '&':
			out.WriteString("&amp;")
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '"' && inAttribute:
			out.WriteString("&quot;")
		case r == '\n' && inAttribute:
			out.WriteString("&#10;")
		case r == '\t' && inAttribute:
			out.WriteString("&#9;")
		case r == '\r':
			out.WriteString("&#13;")
		default:
			out.WriteRune(writable(r))
		}
	}
	return out.String()
}

// writable replaces the characters that https://www.w3.org/TR/xml/#charsets allows in no form.
func writable(r rune) rune {
	if (r < ' ' && r != '\n' && r != '\t' && r != '\r') || r == 0xFFFE || r == 0xFFFF {
		return utf8.RuneError
	}
	return r
}
