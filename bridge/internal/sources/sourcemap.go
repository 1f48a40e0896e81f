package sources

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/neelance/sourcemap"
)

var (
	errBroken = errors.New("it is no valid source map")
	// The decoder never ends on any other character.
	validMappings = regexp.MustCompile(`^[A-Za-z0-9+/,;]*$`)
)

// mapFile follows https://tc39.es/ecma426/.
type mapFile struct {
	SourceRoot string   `json:"sourceRoot"`
	Sources    []string `json:"sources"`
	Names      []string `json:"names"`
	Mappings   string   `json:"mappings"`
	Ignored    []int    `json:"ignoreList"`
	OldIgnored []int    `json:"x_google_ignoreList"`
	Sections   []struct {
		Offset struct{ Line, Column int } `json:"offset"`
		Map    mapFile                    `json:"map"`
	} `json:"sections"`
}

// segment ties a place in the generated text to one in a source. All count from 0.
type segment struct {
	line, column             int32
	sourceLine, sourceColumn int32
	// source is nil for generated text that has none.
	source *source
	name   string
}

type source struct {
	file    string
	library bool
}

// Map is a decoded source map.
type Map struct{ segments []segment }

// parseMap names each source by nameOf.
func parseMap(text []byte, nameOf func(source string) string) (m *Map, err error) {
	defer func() {
		// The decoder panics on an index that is out of range.
		if recover() != nil {
			m, err = nil, errBroken
		}
	}()
	var file mapFile
	// A server may put a line before the JSON, so that it cannot run as a script.
	if json.Unmarshal(text[max(0, bytes.IndexByte(text, '{')):], &file) != nil {
		return nil, errBroken
	}
	m = &Map{}
	if !m.add(file, 0, 0, nameOf) || len(m.segments) == 0 {
		return nil, errBroken
	}
	slices.SortStableFunc(m.segments, compareSegments)
	return m, nil
}

func compareSegments(a, b segment) int {
	return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column))
}

func (m *Map) add(file mapFile, line, column int, nameOf func(string) string) (valid bool) {
	for _, section := range file.Sections {
		if !m.add(section.Map, section.Offset.Line, section.Offset.Column, nameOf) {
			return false
		}
	}
	if !validMappings.MatchString(file.Mappings) {
		return false
	}
	sources := map[string]*source{}
	for i, written := range file.Sources {
		if root := strings.TrimSuffix(file.SourceRoot, "/"); root != "" {
			written = root + "/" + written
		}
		ignored := slices.Contains(file.Ignored, i) || slices.Contains(file.OldIgnored, i)
		sources[file.Sources[i]] = &source{nameOf(written), ignored || isLibrary(written)}
	}
	delete(sources, "")
	encoded := sourcemap.Map{Sources: file.Sources, Names: file.Names, Mappings: file.Mappings + ";"}
	for _, at := range encoded.DecodedMappings() {
		if at.GeneratedLine == 1 {
			at.GeneratedColumn += column
		}
		m.segments = append(m.segments, segment{
			line: int32(line + at.GeneratedLine - 1), column: int32(at.GeneratedColumn),
			sourceLine: int32(at.OriginalLine - 1), sourceColumn: int32(at.OriginalColumn),
			source: sources[at.OriginalFile], name: at.OriginalName,
		})
	}
	return true
}

// Place returns where generated text came from. Line and column count from 0.
func (m *Map) Place(line, column int) (_ Place, found bool) {
	at, exact := slices.BinarySearchFunc(m.segments, segment{line: int32(line), column: int32(column)}, compareSegments)
	if !exact {
		at--
	}
	if at < 0 || m.segments[at].line != int32(line) || m.segments[at].source == nil {
		return Place{}, false
	}
	s := m.segments[at]
	return Place{
		File: s.source.file, Line: int(s.sourceLine) + 1, Column: int(s.sourceColumn) + 1,
		Mapped: true, Library: s.source.library, token: s.name,
	}, true
}

// Spot is a place in generated text, counted from 0, that came from a line of a file.
type Spot struct {
	File         string
	Line, Column int
}

// spots returns where each generated line begins that came from a line of the files that match.
// For a line with no code it takes the next that has some.
func (m *Map) spots(matches func(file string) bool, line int) (spots []Spot) {
	wanted, nearest := map[*source]bool{}, map[*source]int32{}
	for _, s := range m.segments {
		if _, judged := wanted[s.source]; !judged && s.source != nil {
			wanted[s.source] = matches(s.source.file)
		}
		if best, has := nearest[s.source]; wanted[s.source] && int(s.sourceLine) >= line-1 &&
			(!has || s.sourceLine < best) {
			nearest[s.source] = s.sourceLine
		}
	}
	for _, s := range m.segments {
		if best, has := nearest[s.source]; has && s.sourceLine == best {
			if len(spots) == 0 || spots[len(spots)-1].Line != int(s.line) || spots[len(spots)-1].File != s.source.file {
				spots = append(spots, Spot{s.source.file, int(s.line), int(s.column)})
			}
		}
	}
	return spots
}
