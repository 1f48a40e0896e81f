// Package reply holds an answer as a typed tree, which keeps page text whole and unmasked until it leaves.
// It leaves through Exit: masked first, then cut, then written as XML, JSON or Markdown.
package reply

import (
	"slices"
	"strconv"

	"agentweb/internal/tokens"
)

type nodeKind uint8

const (
	element nodeKind = iota
	// words is a run of text among elements.
	words
	comment
)

// Node is an element, a comment or a run of text. The methods that build one return it, and skip what is empty.
type Node struct {
	kind  nodeKind
	name  string
	attrs []attribute
	text  Text
	// inline holds what follows the text on its line, and lines the children that have a line each.
	inline []*Node
	lines  []*Node
	images []Image
	// excerpt and maxTokens bound the text and the whole element. The exit applies them.
	excerpt   *excerpt
	maxTokens int
	// implied and wrapper are for the brief style.
	implied, wrapper bool
	// source is what its maker printed it from. It is never written.
	source any
	// carried gives the fields that it has as data, beyond its attributes.
	carried func(Exit) map[string]any
}

type attribute struct {
	name  string
	value Text
	// typed is set for a number or a flag.
	typed, implied bool
}

// Image is an encoded picture.
type Image struct {
	MIMEType string
	Data     []byte
}

// Element returns an empty element.
func Element(name string) *Node { return &Node{name: name} }

// Leaf returns an element that holds text.
func Leaf[T string | Text](name string, text T) *Node { return &Node{name: name, text: asText(text)} }

// Result returns the element in which a tool that gives no state answers.
func Result(kind string) *Node { return Element("result").Attr("type", kind) }

// Words returns a run of text, to stand among elements.
func Words[T string | Text](text T) *Node {
	if asText(text).IsEmpty() {
		return nil
	}
	return &Node{kind: words, text: asText(text)}
}

// Comment returns a note to the agent. It takes the arguments of Format.
func Comment(format string, args ...any) *Node {
	return &Node{kind: comment, text: Format(format, args...)}
}

// Attr adds an attribute.
func (n *Node) Attr(name, value string) *Node { return n.TextAttr(name, Plain(value)) }

// Attrs adds attributes whose names and values are given in turn, as the extractor sends them.
func (n *Node) Attrs(pairs []string) *Node {
	for i := 0; i+1 < len(pairs); i += 2 {
		n.typedAttr(pairs[i], pairs[i+1], !slices.Contains(freeText, pairs[i]))
	}
	return n
}

// TextAttr adds an attribute whose value may need cutting, or more than the usual masking.
func (n *Node) TextAttr(name string, value Text) *Node {
	if !value.IsEmpty() {
		n.attrs = append(n.attrs, attribute{name: name, value: value})
	}
	return n
}

func (n *Node) typedAttr(name, value string, typed bool) *Node {
	if value != "" {
		n.attrs = append(n.attrs, attribute{name: name, value: Plain(value), typed: typed})
	}
	return n
}

// Int adds a number.
func (n *Node) Int(name string, value int) *Node { return n.typedAttr(name, strconv.Itoa(value), true) }

// NonZero adds a number, unless it is 0.
func (n *Node) NonZero(name string, value int) *Node {
	if value == 0 {
		return n
	}
	return n.Int(name, value)
}

// Bool adds true or false.
func (n *Node) Bool(name string, value bool) *Node {
	return n.typedAttr(name, strconv.FormatBool(value), true)
}

// Flag adds an attribute that is printed only when true.
func (n *Node) Flag(name string, on bool) *Node {
	if !on {
		return n
	}
	return n.Bool(name, true)
}

// Say sets the element's text.
func (n *Node) Say(text Text) *Node {
	n.text = text
	return n
}

// Inline adds children that continue the element's line.
func (n *Node) Inline(children ...*Node) *Node {
	n.inline = appendPresent(n.inline, children)
	return n
}

// Add adds children that have a line each.
func (n *Node) Add(children ...*Node) *Node {
	n.lines = appendPresent(n.lines, children)
	return n
}

// Attach adds a picture, which travels beside the text.
func (n *Node) Attach(image Image) *Node {
	n.images = append(n.images, image)
	return n
}

func appendPresent(list, nodes []*Node) []*Node {
	for _, node := range nodes {
		if node != nil {
			list = append(list, node)
		}
	}
	return list
}

// From notes what the node was printed from, so that its maker can tell later what a reply holds.
func (n *Node) From(source any) *Node {
	n.source = source
	return n
}

// Source returns what From was given.
func (n *Node) Source() any { return n.source }

// Walk visits the node and all that is in it.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, child := range slices.Concat(n.inline, n.lines) {
		child.Walk(visit)
	}
}

// Name is the element's name, and empty for a comment or a run of text.
func (n *Node) Name() string { return n.name }

// Value returns an attribute, whole and unmasked.
func (n *Node) Value(name string) string {
	for _, attr := range n.attrs {
		if attr.name == name {
			return attr.value.String()
		}
	}
	return ""
}

// Children lists the children that have a line each.
func (n *Node) Children() []*Node { return n.lines }

// Images lists the pictures of the whole tree.
func (n *Node) Images() []Image {
	if n == nil {
		return nil
	}
	all := slices.Clone(n.images)
	for _, child := range n.lines {
		all = append(all, child.Images()...)
	}
	return all
}

// Equal reports whether two trees say the same.
func (n *Node) Equal(other *Node) bool {
	sameAttribute := func(a, b attribute) bool { return a.name == b.name && slices.Equal(a.value.spans, b.value.spans) }
	return n.kind == other.kind && n.name == other.name && slices.Equal(n.text.spans, other.text.spans) &&
		slices.EqualFunc(n.attrs, other.attrs, sameAttribute) &&
		slices.EqualFunc(n.inline, other.inline, (*Node).Equal) && slices.EqualFunc(n.lines, other.lines, (*Node).Equal)
}

// Tokens estimates what the nodes cost as XML, one on each line. Budgets use it to choose among whole lines.
func Tokens(nodes ...*Node) int {
	var w xmlWriter
	for i, node := range written(appendPresent(nil, nodes)) {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.node(node)
	}
	return tokens.Estimate(w.String())
}
