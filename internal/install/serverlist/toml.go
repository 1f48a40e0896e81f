package serverlist

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlSyntax splices text at the offsets that go-toml reports, since encoding would drop comments.
type tomlSyntax List

// statement is a table header, or a key with its value.
type statement struct {
	// path is the whole key, from the top of the file.
	path []string
	// lastKey and keyEnd enclose the last part of a dotted key.
	start, lastKey, keyEnd, end int
	header, inline              bool
}

func (tomlSyntax) decode(text string) (map[string]any, error) {
	all := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &all); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := located.Position()
			cause = fmt.Sprintf("line %d, column %d: %s", line, column, cause)
		}
		return nil, fmt.Errorf("it is not valid TOML (%s). Correct that", cause)
	}
	return withoutNaN(all).(map[string]any), nil
}

// withoutNaN replaces nan, which equals nothing and would fail the check of an edit.
func withoutNaN(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			value[key] = withoutNaN(inner)
		}
	case []any:
		for i, inner := range value {
			value[i] = withoutNaN(inner)
		}
	case float64:
		if math.IsNaN(value) {
			return "nan"
		}
	}
	return value
}

func statements(text string) (all []statement) {
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			all = appendPair(all, node, table, false)
		} else {
			header := locate(node, nil)
			header.header, header.end = true, header.keyEnd
			all, table = append(all, header), header.path
		}
	}
	return all
}

func appendPair(all []statement, node *unstable.Node, under []string, inline bool) []statement {
	pair := locate(node, under)
	pair.inline, pair.end = inline, int(node.Raw.Offset+node.Raw.Length)
	all = append(all, pair)
	if value := node.Value(); value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			all = appendPair(all, children.Node(), pair.path, true)
		}
	}
	return all
}

func locate(node *unstable.Node, under []string) statement {
	found := statement{path: slices.Clone(under)}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		found.lastKey, found.keyEnd = int(key.Raw.Offset), int(key.Raw.Offset+key.Raw.Length)
		if len(found.path) == len(under) {
			found.start = found.lastKey
		}
		found.path = append(found.path, string(key.Data))
	}
	return found
}

func (s tomlSyntax) add(text string, fields []field) string {
	end := lineEnd(text)
	if text != "" {
		text = endLine(text) + end
	}
	text += "[" + s.Key + "." + s.Name + "]" + end
	for _, f := range fields {
		text += f.name + " = " + f.value + end
	}
	return text
}

func (s tomlSyntax) set(text string, f field) string {
	all := statements(text)
	pairOf := func(name string) int {
		return slices.IndexFunc(all, func(st statement) bool {
			return !st.header && slices.Equal(st.path, []string{s.Key, s.Name, name})
		})
	}
	if at := pairOf(f.name); at >= 0 {
		return text[:all[at].keyEnd] + " = " + f.value + text[all[at].end:]
	}
	at := pairOf("command")
	if at < 0 {
		return text
	}
	// A new key follows the command, with the same dotted prefix.
	command := all[at]
	pair := f.name + " = " + f.value
	if command.inline {
		return text[:command.end] + ", " + text[command.start:command.lastKey] + pair + text[command.end:]
	}
	next := nextLine(text, command.end)
	return endLine(
		text[:next],
	) + text[lineStart(text, command.start):command.lastKey] + pair + lineEnd(
		text,
	) + text[next:]
}

func (s tomlSyntax) remove(text string) string {
	// From the end, so that the offsets of what is left stay true.
	for _, st := range slices.Backward(statements(text)) {
		if st.inline || len(st.path) < 2 || st.path[0] != s.Key || st.path[1] != s.Name {
			continue
		}
		start := lineStart(text, st.start)
		if st.header && start > 0 {
			if above := lineStart(text, start-1); strings.TrimSpace(text[above:start]) == "" {
				start = above
			}
		}
		text = text[:start] + text[nextLine(text, st.end):]
	}
	return text
}

func nextLine(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length + 1
	}
	return len(text)
}
