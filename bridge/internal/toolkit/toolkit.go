// Package toolkit holds named JavaScript functions for one site, and their files.
package toolkit

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentweb/internal/address"
	"agentweb/internal/textfile"
)

const version = 1

// Toolkit is also the format of a saved one.
type Toolkit struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Scope is an origin, and for a saved toolkit also the first segment of a path.
	Scope     string            `json:"scope"`
	Functions map[string]string `json:"functions"`
	// OnVisit names the function to run on every visit. Approval is the digest that the person approved.
	OnVisit  string `json:"on_visit,omitempty"`
	Approval string `json:"approval,omitempty"`
}

// Section returns an address's origin with the first segment of its path. It is empty off the web.
func Section(location string) string {
	parsed, err := url.Parse(location)
	origin := address.Origin(location)
	if err != nil || origin == "" {
		return ""
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(parsed.EscapedPath(), "/"), "/")
	return origin + "/" + first
}

// Covers reports whether the toolkit may run at an address.
func (t Toolkit) Covers(location string) bool {
	origin := address.Origin(location)
	return origin != "" && (t.Scope == origin || t.Scope == Section(location))
}

// Names lists the functions in order.
func (t Toolkit) Names() []string { return slices.Sorted(maps.Keys(t.Functions)) }

// Source is an expression for an object of the functions, so that one can call another through this.
func (t Toolkit) Source() string {
	var fields []string
	for _, name := range t.Names() {
		fields = append(fields, literal(name)+": "+t.Functions[name]+"\n")
	}
	return "({" + strings.Join(fields, ",") + "})"
}

// Call is an expression that calls one function with one argument.
func (t Toolkit) Call(function string, argument any) string {
	return t.Source() + "[" + literal(function) + "](" + literal(argument) + ")"
}

func literal(value any) string {
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

// Digest changes with anything that decides what runs, and where.
func (t Toolkit) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(t.Scope+"\n"+t.Call(t.OnVisit, nil))))
}

// RunsOnVisit is false once an approved toolkit has been edited.
func (t Toolkit) RunsOnVisit() bool { return t.OnVisit != "" && t.Approval == t.Digest() }

// Path is the toolkit's file in a folder.
func (t Toolkit) Path(dir string) string {
	scope := sha256.Sum256([]byte(t.Scope))
	return filepath.Join(dir, fmt.Sprintf("%s-%x.json", t.Name, scope[:6]))
}

// Save writes the toolkit's file.
func (t Toolkit) Save(dir string) error {
	t.Version = version
	return textfile.WriteJSON(t.Path(dir), t)
}

// Load returns the toolkits in a folder, and what is wrong with the files that hold none.
func Load(dir string) (all []Toolkit, problems []error) {
	entries, _ := os.ReadDir(dir) // there is none until one is saved
	for _, entry := range entries {
		var t Toolkit
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		} else if err := textfile.ReadVersioned(filepath.Join(dir, entry.Name()), version, &t); err != nil {
			problems = append(problems, err)
		} else {
			t.Version = version
			all = append(all, t)
		}
	}
	return all, problems
}
