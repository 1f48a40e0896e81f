package params

import (
	"maps"
	"slices"
	"strings"
)

// otherNames holds what other browser servers call a parameter. No schema lists these.
var otherNames = map[string][]string{
	"ref": {"eid"}, "uid": {"eid"}, "target": {"eid"}, "element": {"eid"},
	"startRef": {"eid"}, "startTarget": {"eid"}, "from_uid": {"eid"}, "startElement": {"eid"},
	"endRef": {"to_eid"}, "endTarget": {"to_eid"}, "to_uid": {"to_eid"}, "endElement": {"to_eid"},
	"arguments": {"args"}, "function": {"script"}, "expression": {"script"},
	"filename": {"path"}, "filePath": {"path", "paths"},
}

// withOwnNames renames the arguments whose meaning is plain. One whose own name was given too stays, and is refused.
func withOwnNames(sent map[string]any, names []string) map[string]any {
	renamed := maps.Clone(sent)
	var descriptions []string
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		switch own := ownName(name, names); {
		case own == "" || own == name:
		case strings.HasSuffix(strings.ToLower(name), "element"):
			descriptions = append(descriptions, name)
		case renamed[own] == nil:
			renamed[own] = sent[name]
			delete(renamed, name)
		}
	}
	// Beside an id, these only describe the element in words.
	for _, name := range descriptions {
		if own := ownName(name, names); renamed[own] == nil {
			renamed[own] = sent[name]
		}
		delete(renamed, name)
	}
	return renamed
}

func ownName(name string, names []string) string {
	if slices.Contains(names, name) {
		return name
	}
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for _, own := range names {
		if plain(own) == plain(name) || slices.Contains(otherNames[name], own) {
			return own
		}
	}
	return ""
}
