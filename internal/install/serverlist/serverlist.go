// Package serverlist edits one server's entry in the text of an MCP client's config file, and
// leaves every other byte as it is.
package serverlist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	byteOrderMark = "\ufeff"
	// maxNesting protects the stack of the parsers, which recurse.
	maxNesting = 100000
)

// Entry says how a client starts a server. Type is left out of the file when it is empty.
type Entry struct {
	Type    string
	Command string
	Args    []string
	// Variables names what the client must pass on from its own environment. It is left out when empty.
	Variables []string

	// keepsVariables is set for a list with more than names in it, which only the user can edit.
	keepsVariables bool
}

// List is the place of one entry: the member Name of the top-level table Key.
type List struct {
	TOML      bool
	Key, Name string
}

// field is a key of an entry, with a value that is valid in both JSON and TOML.
type field struct{ name, value string }

// syntax edits text that it has decoded without an error.
type syntax interface {
	decode(text string) (map[string]any, error)
	add(text string, fields []field) string
	set(text string, f field) string
	remove(text string) string
}

func (l List) syntax() syntax {
	if l.TOML {
		return tomlSyntax(l)
	}
	return jsonSyntax(l)
}

// Get returns the entry, or nil if there is none.
func (l List) Get(text string) (*Entry, error) {
	entry, _, err := l.read(text)
	return entry, err
}

// Set adds the entry, or changes the command and arguments of the one there and keeps its other keys.
func (l List) Set(text string, want Entry) (string, error) {
	have, rest, err := l.read(text)
	if err != nil {
		return "", err
	}
	body, edit := strings.TrimPrefix(text, byteOrderMark), l.syntax()
	mark := text[:len(text)-len(body)]
	command, args := field{"command", quote(want.Command)}, field{"args", quoteAll(want.Args)}
	variables := field{"env_vars", quoteAll(want.Variables)}
	if have == nil {
		fields := []field{command, args}
		if want.Type != "" {
			fields = slices.Insert(fields, 0, field{"type", quote(want.Type)})
		}
		if len(want.Variables) > 0 {
			fields = append(fields, variables)
		}
		return l.checked(mark+edit.add(body, fields), &want, rest)
	}
	if have.Command != want.Command {
		body = edit.set(body, command)
	}
	if !slices.Equal(have.Args, want.Args) {
		body = edit.set(body, args)
	}
	if len(want.Variables) > 0 && !have.keepsVariables && !slices.Equal(have.Variables, want.Variables) {
		body = edit.set(body, variables)
	}
	return l.checked(mark+body, &want, rest)
}

// Remove takes the entry out.
func (l List) Remove(text string) (string, error) {
	have, rest, err := l.read(text)
	if err != nil || have == nil {
		return text, err
	}
	body := strings.TrimPrefix(text, byteOrderMark)
	return l.checked(text[:len(text)-len(body)]+l.syntax().remove(body), nil, rest)
}

// Blank reports whether the text holds nothing but an empty list: no setting and no comment.
func (l List) Blank(text string) bool {
	dense := strings.Join(strings.Fields(strings.TrimPrefix(text, byteOrderMark)), "")
	return dense == "" || dense == "{"+quote(l.Key)+":{}}"
}

// checked reads an edit back, so that a layout we did not foresee is refused and not damaged.
func (l List) checked(edited string, want *Entry, rest map[string]any) (string, error) {
	got, restNow, err := l.read(edited)
	same := err == nil && (got == nil) == (want == nil) && reflect.DeepEqual(rest, restNow)
	if !same || (want != nil && (got.Command != want.Command || !slices.Equal(got.Args, want.Args))) {
		if l.TOML {
			return "", fmt.Errorf(
				"it has %s in a form that cannot be edited safely. Give each server its own [%s.NAME] table",
				l.Key,
				l.Key,
			)
		}
		return "", fmt.Errorf("it has %s in a form that cannot be edited safely. Put each server on its own lines", l.Key)
	}
	return edited, nil
}

// read returns the entry, and all that the text says besides.
func (l List) read(text string) (entry *Entry, rest map[string]any, err error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, nil, errors.New("it is not UTF-8 text, which is what clients read. Save it as UTF-8")
	}
	if nestsTooDeep(text) {
		return nil, nil, fmt.Errorf(
			"it has more than %d open brackets, and so is damaged. Restore or remove it",
			maxNesting,
		)
	}
	if rest, err = l.syntax().decode(strings.TrimPrefix(text, byteOrderMark)); err != nil {
		return nil, nil, err
	}
	servers, isTable := rest[l.Key].(map[string]any)
	if !isTable && rest[l.Key] != nil {
		return nil, nil, fmt.Errorf("its %s does not map names to servers. Correct or remove that key", l.Key)
	}
	value, found := servers[l.Name]
	if delete(servers, l.Name); len(servers) == 0 {
		delete(rest, l.Key)
	}
	if found {
		entry = toEntry(value)
	}
	return entry, rest, nil
}

// nestsTooDeep counts brackets in strings too, for which the limit leaves room.
func nestsTooDeep(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth <= maxNesting; i++ {
		switch text[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return depth > maxNesting
}

// toEntry leaves Command empty for an entry of another shape, such as one with a URL.
func toEntry(value any) *Entry {
	fields, _ := value.(map[string]any)
	var entry Entry
	entry.Type, _ = fields["type"].(string)
	entry.Command, _ = fields["command"].(string)
	args, isList := fields["args"].([]any)
	if !isList && fields["args"] != nil {
		return &Entry{}
	}
	for _, arg := range args {
		text, isText := arg.(string)
		if !isText {
			return &Entry{}
		}
		entry.Args = append(entry.Args, text)
	}
	variables, _ := fields["env_vars"].([]any)
	for _, variable := range variables {
		name, isName := variable.(string)
		entry.Variables, entry.keepsVariables = append(entry.Variables, name), entry.keepsVariables || !isName
	}
	return &entry
}

func quote(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(out.String())
}

func quoteAll(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// lineEnd returns the line end that the text uses first.
func lineEnd(text string) string {
	if before, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(before, "\r") {
		return "\r\n"
	}
	return "\n"
}

// endLine ends the text's last line, if it has one that is open.
func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + lineEnd(text)
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
