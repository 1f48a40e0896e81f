package reply

import (
	"encoding/json"
	"slices"
	"strings"
)

type object = map[string]any

func jsonOf(state *Node) string {
	page := state.attributes()
	delete(page, "step")
	regions, notes := []object{}, []string{}
	for _, child := range state.lines {
		switch {
		case child.name == "meta":
			page["meta"] = child.attributes()
		case child.name == "document":
			page["document"], notes = child.attributes(), append(notes, child.plainText())
		case child.name == "observations":
			page["observations"] = child.items()
		case child.name == "region":
			regions = append(regions, object{"name": child.Value("name"), "items": child.items()})
		case child.isNote():
			notes = append(notes, child.plainText())
		}
	}
	page["regions"], page["notes"] = regions, notes
	return CompactJSON(page)
}

// CompactJSON writes plain data on one line, without the escapes that only HTML needs.
func CompactJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

func (n *Node) isNote() bool { return n.kind == comment || n.name == "note" }

func (n *Node) attributes() object {
	all := object{}
	for _, attr := range n.attrs {
		all[attr.name] = printable(attr.value)
	}
	return all
}

func (n *Node) items() []object {
	list := []object{}
	for _, child := range slices.Concat(n.inline, n.lines) {
		if child.kind == words {
			continue
		}
		item := child.attributes()
		if shown, has := item["text"]; has {
			item["shown"] = shown
		}
		item["tag"], item["text"] = child.name, child.plainText()
		if child.kind == comment {
			item["tag"] = "note"
		}
		if inner := child.items(); len(inner) > 0 {
			item["items"] = inner
		}
		list = append(list, item)
	}
	return list
}

// plainText is all the text in a node, without markup.
func (n *Node) plainText() string {
	text := printable(n.text)
	for _, child := range n.inline {
		text += child.plainText()
	}
	for _, child := range n.lines {
		text += "\n" + child.plainText()
	}
	return text
}

// printable keeps control characters from a terminal, as XML does.
func printable(t Text) string { return strings.Map(writable, t.shown()) }
