// Package steps is the format of recordings and of the files that agentweb run takes.
package steps

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"agentweb/internal/textfile"
)

const version = 1

// Max is the most steps that a file may hold.
const Max = 2000

var placeholder = regexp.MustCompile(`\{\{\s*([\pL_][\pL\pN_.]*)\s*(?::\s*totp\s*)?\}\}`)

// Step is one call of a batch or of a file.
type Step struct {
	Tool     string         `json:"tool" required:"true"`
	Args     map[string]any `json:"args,omitempty"`
	Continue bool           `json:"continue_on_error,omitempty"`
}

// File is a list of steps, whose texts may hold {{name}}.
type File struct {
	Version     json.Number `json:"version"`
	Description string      `json:"description,omitempty"`
	// Params gives each name its default. One with none must be given a value.
	Params map[string]any `json:"params,omitempty"`
	Steps  []Step         `json:"steps"`
}

// Read loads a file. It refuses a key that it does not know, since a misspelt one would change what runs.
func Read(path string) (f File, _ error) {
	var raw json.RawMessage
	if err := textfile.ReadVersioned(path, version, &raw); err != nil {
		return f, err
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f); err != nil || len(f.Steps) == 0 || len(f.Steps) > Max {
		cause := fmt.Sprintf("it must have from 1 to %d steps", Max)
		if err != nil {
			cause = strings.TrimPrefix(err.Error(), "json: ")
		}
		return f, fmt.Errorf(
			`%s is no file of steps: %s. The shape is {"steps": [{"tool": "navigate", "args": {"url": "…"}}]}`,
			path,
			cause,
		)
	}
	return f, nil
}

// Write saves a file whole or not at all.
func (f File) Write(path string) error {
	f.Version = json.Number(strconv.Itoa(version))
	return textfile.WriteJSON(path, f)
}

// Placeholders returns each name in a text with the way that it is written there.
func Placeholders(text string) map[string]string {
	found := map[string]string{}
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		found[match[1]] = match[0]
	}
	return found
}

// Fill returns the steps with values in place of names. A name with no value stays if it is that of a secret.
func (f File) Fill(values map[string]string, isSecret func(name string) bool) ([]Step, error) {
	used, missing := map[string]bool{}, map[string]bool{}
	fill := func(written string) string {
		name := placeholder.FindStringSubmatch(written)[1]
		used[name] = true
		if value, given := values[name]; given {
			return value
		} else if text, isText := f.Params[name].(string); isText {
			return text
		} else if f.Params[name] != nil {
			encoded, _ := json.Marshal(f.Params[name]) // it was decoded from JSON
			return string(encoded)
		} else if !isSecret(name) {
			missing[name] = true
		}
		return written
	}
	filled := slices.Clone(f.Steps)
	for i := range filled {
		filled[i].Args = mapTexts(filled[i].Args, func(text string) string { return placeholder.ReplaceAllStringFunc(text, fill) }).(map[string]any)
	}
	list := func(names map[string]bool) string { return strings.Join(slices.Sorted(maps.Keys(names)), ", ") }
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !used[name] {
			return nil, fmt.Errorf("the steps have no parameter %q. They have: %s", name, cmp.Or(list(used), "none"))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("these parameters need a value: %s", list(missing))
	}
	return filled, nil
}

func mapTexts(value any, rewrite func(string) string) any {
	switch value := value.(type) {
	case string:
		return rewrite(value)
	case []any:
		mapped := make([]any, len(value))
		for i, entry := range value {
			mapped[i] = mapTexts(entry, rewrite)
		}
		return mapped
	case map[string]any:
		mapped := make(map[string]any, len(value))
		for key, entry := range value {
			mapped[key] = mapTexts(entry, rewrite)
		}
		return mapped
	}
	return value
}

// Part is a run of text, or a placeholder as it is written and its name.
type Part struct{ Text, Name string }

// Split divides a text at its placeholders.
func Split(text string) (parts []Part) {
	done := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		parts = append(parts, Part{Text: text[done:at[0]]}, Part{text[at[0]:at[1]], text[at[2]:at[3]]})
		done = at[1]
	}
	return slices.DeleteFunc(append(parts, Part{Text: text[done:]}), func(p Part) bool { return p.Text == "" })
}
