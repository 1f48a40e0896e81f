package reply

// Masker takes the secrets out of text.
type Masker interface {
	Text(text string) string
	// Data and Header may also come to know a secret, which Text masks from then on.
	Data(text string) string
	Header(name, value string) string
}

// Exit is the one way out for a reply. It masks the tree, then cuts it, then writes it.
type Exit struct {
	Masker Masker
	// Save writes a new file for what is too long to show, and returns its path.
	Save func(name string, data []byte) (path string, err error)
}

// Masking is slow on megabytes. This much past a cut holds any secret that the cut would split.
const maskingMargin = 10_000

// XML writes a reply in the form that agents get. Nothing is written as nothing.
func (e Exit) XML(n *Node) string {
	if n == nil {
		return ""
	}
	return xmlOf(e.Finish(n))
}

// JSON writes a state as one line of JSON.
func (e Exit) JSON(state *Node) string { return jsonOf(e.Finish(state)) }

// Markdown writes a state for reading, with each control's id after it.
func (e Exit) Markdown(state *Node) string { return markdownOf(e.Finish(state)) }

// Text writes words that go to a person or a log, and not into a reply.
func (e Exit) Text(t Text) string { return e.maskKnown(e.maskByKeys(t)).shown() }

// Finish returns a masked and cut copy of a tree, for a reply that is made of others or is written twice.
func (e Exit) Finish(n *Node) *Node {
	if n == nil {
		return nil
	}
	// A secret that one part names by its key may stand bare in an earlier part.
	masked := n.clone()
	masked.rewrite(e.maskByKeys)
	masked.rewrite(e.maskKnown)
	return e.cutToFit(masked)
}

func (e Exit) maskByKeys(t Text) Text {
	return t.mapSpans(func(s span) span {
		if s.limit > 0 && s.around == nil && len(s.text) > maskingMargin {
			s.text = shorten(s.text, s.limit+maskingMargin)
		}
		switch s.origin {
		case fromProgram:
			s.text = e.Masker.Data(s.text)
		case fromHeader:
			s.text = e.Masker.Header(s.header, s.text)
		case fromPage:
		}
		return s
	})
}

func (e Exit) maskKnown(t Text) Text {
	return t.mapSpans(func(s span) span {
		s.text = e.Masker.Text(s.text)
		return span{text: s.shown()}
	})
}

// mapSpans leaves the original as it is, since trees share their texts.
func (t Text) mapSpans(change func(span) span) Text {
	if t.IsEmpty() {
		return t
	}
	changed := make([]span, len(t.spans))
	for i, s := range t.spans {
		changed[i] = change(s)
	}
	return Text{changed}
}

func (n *Node) clone() *Node {
	copied := *n
	copied.attrs = append([]attribute(nil), n.attrs...)
	copied.inline, copied.lines = cloneAll(n.inline), cloneAll(n.lines)
	return &copied
}

func cloneAll(nodes []*Node) []*Node {
	var copies []*Node
	for _, node := range nodes {
		copies = append(copies, node.clone())
	}
	return copies
}

// rewrite changes every text of a tree but its ids, which must keep working.
func (n *Node) rewrite(change func(Text) Text) {
	n.text = change(n.text)
	for i, attr := range n.attrs {
		if attr.name != "id" && attr.name != "eid" {
			n.attrs[i].value = change(attr.value)
		}
	}
	for _, child := range n.inline {
		child.rewrite(change)
	}
	for _, child := range n.lines {
		child.rewrite(change)
	}
}
