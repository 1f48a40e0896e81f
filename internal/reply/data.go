package reply

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// freeText names the attributes of a page's controls in which true is a word and no flag.
var freeText = []string{"val", "text", "placeholder", "options"}

// Carrying gives a node fields for its form as data, in place of its text. They are masked by the one who makes them.
func (n *Node) Carrying(fields func(Exit) map[string]any) *Node {
	n.carried = fields
	return n
}

// JSONValue is for Carrying: a field named value, from JSON or else from any text.
func JSONValue(text string) func(Exit) map[string]any {
	return func(e Exit) map[string]any {
		masked := e.Text(Data(text, 0))
		switch {
		case text == "" || text == "undefined":
			return nil
		case json.Valid([]byte(masked)):
			return object{"value": json.RawMessage(masked)}
		}
		return object{"value": masked}
	}
}

// Data returns any reply as plain data, masked and cut as its XML is. It has the reply's attributes, its tag, its text,
// and its children as items. A state's regions, observations and the like have fields of their own.
func (e Exit) Data(n *Node) map[string]any {
	if n == nil {
		return object{}
	}
	if n.name == "observations" {
		n = Element("result").Add(n)
	}
	if n.carried != nil {
		// Its text repeats the fields, and must not be saved to a file for being long.
		bare := *n
		bare.text, bare.excerpt, bare.maxTokens = Text{}, nil, 0
		isRepeated := func(child *Node) bool { return child.kind == words || child.name == "value" }
		bare.lines = slices.DeleteFunc(slices.Clone(n.lines), isRepeated)
		n = &bare
	}
	return e.dataOf(e.Finish(n))
}

func (e Exit) dataOf(n *Node) object {
	data := object{}
	for _, attr := range n.attrs {
		data[attr.name] = attr.typedValue()
	}
	if shown, has := data["text"]; has {
		data["shown"] = shown
	}
	add := func(field string, value any) {
		list, _ := data[field].([]any)
		data[field] = append(list, value)
	}
	data["tag"] = n.name
	text := printable(n.text)
	for _, child := range n.inline {
		if text += child.plainText(); child.kind == element {
			add("items", e.dataOf(child))
		}
	}
	for _, child := range n.lines {
		switch {
		case child.kind == words:
			text += child.plainText()
		case child.kind == comment:
			add("notes", child.plainText())
		case child.name == "region":
			add("regions", e.dataOf(child))
		case child.name == "observations":
			for _, observation := range child.lines {
				add("observations", e.dataOf(observation))
			}
		case slices.Contains([]string{"meta", "diff", "baseline", "state"}, child.name):
			data[child.name] = e.dataOf(child)
		default:
			add("items", e.dataOf(child))
		}
	}
	if text != "" {
		data["text"] = text
	}
	if _, has := data["items"]; !has && n.Value("count") == "0" {
		data["items"] = []any{}
	}
	if n.carried != nil {
		maps.Copy(data, n.carried(e))
	}
	return data
}

func (a attribute) typedValue() any {
	text := printable(a.value)
	if !a.typed {
		return text
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	if number, err := strconv.Atoi(text); err == nil {
		return number
	}
	return text
}
