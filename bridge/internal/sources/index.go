// Package sources tells where a page's code was written, through its source maps.
package sources

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/reply"
)

const (
	maxMapMB = 50
	// maxSegments bounds all decoded maps of a tab, at 40 bytes each.
	maxSegments = 2_000_000
	// Patience is how long a call waits for the maps that it needs.
	Patience = 10 * time.Second
	// Libraries matches the addresses and files of code that the developer did not write.
	Libraries = `(^|/)(node_modules|bower_components|@vite|@react-refresh|webpack/(runtime|bootstrap))(/|$)`
)

var isLibrary = regexp.MustCompile(Libraries).MatchString

// Place is where code was written or, with no map, where it is in the file that was served.
type Place struct {
	Function, File string
	// Line and Column count from 1.
	Line, Column    int
	Mapped, Library bool

	// token is the original name of what stands there.
	token string
	// origin is the page's, which an address need not repeat.
	origin string
}

// Text is the file and the line. It is empty for no place.
func (p Place) Text() reply.Text {
	if p.File == "" {
		return reply.Text{}
	}
	return reply.Format("%s:%d", reply.Address(p.File, p.origin, 160), p.Line)
}

// Index holds the scripts and maps of one tab. It loads nothing until it is asked, and is safe for concurrent use.
type Index struct {
	page func() *driver.Page

	mu sync.Mutex
	// scripts holds those of the present document, and of the one that was asked about before it.
	scripts []driver.Script
	maps    map[string]*Map
	size    int
	// failures says why a map was not read, by the address of its script or sheet.
	failures map[string]error
	// failedIn is the document that the failures are of. The next one tries again.
	failedIn driver.Mark
}

// New returns an empty index.
func New(page func() *driver.Page) *Index {
	return &Index{page: page, maps: map[string]*Map{}, failures: map[string]error{}}
}

// Refresh learns the scripts that the page has now, and returns them. Maps that failed will be tried again.
func (x *Index) Refresh(ctx context.Context) ([]driver.Script, error) {
	present, err := x.page().DevTools().Scripts(ctx)
	x.mu.Lock()
	defer x.mu.Unlock()
	clear(x.failures)
	if len(present) > 0 {
		var earlier driver.Mark
		for _, script := range x.scripts {
			if script.Document != present[0].Document {
				earlier = max(earlier, script.Document)
			}
		}
		kept := slices.DeleteFunc(x.scripts, func(s driver.Script) bool { return s.Document != earlier || earlier == 0 })
		x.scripts = append(kept, present...)
	}
	return present, err
}

// ForgetFailures has the maps that failed tried again.
func (x *Index) ForgetFailures() {
	x.mu.Lock()
	defer x.mu.Unlock()
	clear(x.failures)
}

// Served returns a position as it is in the file that was served.
func (x *Index) Served(at driver.Position) Place {
	return Place{
		Function: at.Function, File: at.URL, Line: at.Line + 1, Column: at.Column + 1, Library: isLibrary(at.URL),
		origin: address.Origin(x.page().Info().URL),
	}
}

// Locate returns where a position in a script of some document was written.
func (x *Index) Locate(ctx context.Context, document driver.Mark, at driver.Position) Place {
	script, known := x.scriptAt(document, at)
	if !known {
		return x.Served(at)
	}
	return x.LocateIn(ctx, script, at)
}

// LocateIn is Locate for a script that is known.
func (x *Index) LocateIn(ctx context.Context, script driver.Script, at driver.Position) Place {
	served := x.Served(at)
	m, _ := x.mapOf(ctx, script)
	if m == nil {
		return served
	}
	if at.Line -= script.StartLine; at.Line == 0 {
		at.Column -= script.StartColumn
	}
	place, found := m.Place(at.Line, at.Column)
	if !found {
		return served
	}
	place.Function, place.Library = at.Function, place.Library || served.Library
	return place
}

// scriptAt finds none if a position could be in two versions of a script.
func (x *Index) scriptAt(document driver.Mark, at driver.Position) (found driver.Script, known bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, s := range x.scripts {
		holds := s.Document == document && s.URL == at.URL && s.StartLine <= at.Line && at.Line <= s.EndLine
		if !holds || (at.ScriptID != "" && at.ScriptID != s.ID) {
			continue
		}
		if known && found.Hash != s.Hash {
			return found, false
		}
		found, known = s, true
	}
	return found, known
}

func (x *Index) mapOf(ctx context.Context, script driver.Script) (*Map, error) {
	if script.MapURL == "" {
		return nil, nil
	}
	key := fmt.Sprint(script.Document, script.URL, script.Hash)
	document := x.page().DocumentMark()
	x.mu.Lock()
	if x.failedIn != document {
		clear(x.failures)
		x.failedIn = document
	}
	m, failure := x.maps[key], x.failures[script.URL]
	x.mu.Unlock()
	// The file may have been edited since an earlier document ran it.
	outdated := script.Document != document && !strings.HasPrefix(script.MapURL, "data:")
	if m != nil || failure != nil || outdated {
		return m, failure
	}
	m, err := x.Load(ctx, script.URL, script.MapURL)
	if err != nil {
		return nil, err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.size += len(m.segments); x.size > maxSegments {
		x.maps, x.size = map[string]*Map{}, len(m.segments)
	}
	x.maps[key] = m
	return m, nil
}

// Load reads the map of the script or the style sheet at an address.
func (x *Index) Load(ctx context.Context, owner, mapURL string) (m *Map, err error) {
	base := resolve(x.page().Info().URL, owner)
	var text []byte
	if inline, isInline := strings.CutPrefix(mapURL, "data:"); isInline {
		text, err = decodeData(inline)
	} else {
		base = resolve(base, mapURL)
		text, err = x.page().DevTools().FetchText(ctx, base, maxMapMB<<20)
	}
	if err == nil {
		m, err = parseMap(text, func(source string) string { return fileName(resolve(base, source)) })
	}
	if errors.Is(err, driver.ErrTooLarge) {
		err = fmt.Errorf("it is larger than %d MB", maxMapMB)
	}
	if err != nil && !errors.Is(err, driver.ErrPaused) {
		x.mu.Lock()
		defer x.mu.Unlock()
		x.failures[owner] = err
	}
	return m, err
}

// Failures tells of the maps that could not be read since the last Refresh. It is nil if there are none.
func (x *Index) Failures() *reply.Node {
	const maxNamed = 3
	origin := address.Origin(x.page().Info().URL)
	x.mu.Lock()
	defer x.mu.Unlock()
	var causes []reply.Text
	for _, owner := range reply.Range(slices.Sorted(maps.Keys(x.failures)), 0, maxNamed) {
		cause := reply.Cut(x.failures[owner].Error(), 100)
		causes = append(causes, reply.Format("%s (%s)", reply.Address(owner, origin, 160), cause))
	}
	if len(causes) == 0 {
		return nil
	}
	return reply.Comment("Lines are as served where a source map was not read: %s", reply.Join(causes, ", "))
}

// Spots returns the places in a script that came from a line of the files that match.
func (x *Index) Spots(ctx context.Context, s driver.Script, matches func(file string) bool, line int) ([]Spot, error) {
	m, err := x.mapOf(ctx, s)
	if m != nil {
		spots := m.spots(matches, line)
		for i := range spots {
			if spots[i].Line == 0 {
				spots[i].Column += s.StartColumn
			}
			spots[i].Line += s.StartLine
		}
		return spots, nil
	}
	file, holdsLine := fileName(s.URL), s.StartLine < line && line <= s.EndLine+1
	if !errors.Is(err, driver.ErrPaused) && matches(file) && holdsLine {
		return []Spot{{File: file, Line: line - 1}}, nil
	}
	return nil, err
}

func decodeData(address string) ([]byte, error) {
	kind, data, _ := strings.Cut(address, ",")
	if strings.HasSuffix(kind, ";base64") {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "="))
	}
	text, err := url.PathUnescape(data)
	return []byte(text), err
}

func resolve(base, reference string) string {
	from, baseErr := url.Parse(base)
	to, err := url.Parse(reference)
	if baseErr != nil || err != nil {
		return reference
	}
	return from.ResolveReference(to).String()
}

// fileName is an address as a path in a project: without the server, or the name that a bundler gave the package.
func fileName(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Path == "" {
		return address
	}
	if parsed.Scheme == "file" {
		return parsed.Path
	}
	return strings.TrimPrefix(strings.TrimPrefix(parsed.Path, "/"), "./")
}
