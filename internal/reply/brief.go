package reply

import "slices"

// The marks of the brief style. XML follows them, and the forms for programs keep everything.

// Implied marks a node that tells the agent nothing new.
func (n *Node) Implied() *Node {
	if n != nil {
		n.implied = true
	}
	return n
}

// ImpliedAttrs marks attributes that tell the agent nothing new.
func (n *Node) ImpliedAttrs(names ...string) *Node {
	for i := range n.attrs {
		n.attrs[i].implied = n.attrs[i].implied || slices.Contains(names, n.attrs[i].name)
	}
	return n
}

// Wrapper marks an element that stands for nothing but its lines, unless it has an attribute to show.
func (n *Node) Wrapper() *Node {
	if n != nil {
		n.wrapper = true
	}
	return n
}

// Emptied adds an attribute with no value, for one that is otherwise taken to be as it was.
func (n *Node) Emptied(name string) *Node {
	n.attrs = append(n.attrs, attribute{name: name})
	return n
}

func (n *Node) isBare() bool {
	return n.wrapper && !slices.ContainsFunc(n.attrs, func(a attribute) bool { return !a.implied })
}

// written lists the nodes that XML has for some lines.
func written(lines []*Node) []*Node {
	if !slices.ContainsFunc(lines, func(n *Node) bool { return n.implied || n.wrapper }) {
		return lines
	}
	var kept []*Node
	for _, line := range lines {
		switch {
		case line.implied:
		case line.isBare():
			kept = append(kept, written(line.lines)...)
		default:
			kept = append(kept, line)
		}
	}
	return kept
}
