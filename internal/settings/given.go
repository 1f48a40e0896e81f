package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// Given holds the settings that somebody gave, by name and as they were written, for another process to load.
type Given map[string][]string

// paths names the settings that are files or folders.
var paths = []string{
	"executable-path",
	"user-data-dir",
	"init-script",
	"storage-state",
	"output-dir",
	"upload-root",
	"write-root",
	"secrets",
}

// Given returns what the flags, the environment and the config file say. Paths are made absolute.
func (l *Loader) Given() (Given, error) {
	loaded, err := l.Load(Defaults())
	if err != nil {
		return nil, err
	}
	filed, err := l.readConfig()
	if err != nil {
		return nil, err
	}
	given := Given{}
	for _, s := range l.settings {
		values := s.given
		if text := os.Getenv(s.variable()); values == nil && text != "" {
			values = []string{text}
		}
		if values == nil {
			values = filed[s]
		}
		if values != nil && slices.Contains(paths, s.name()) {
			values = s.absolute(loaded)
		}
		if values != nil {
			given[s.name()] = values
		}
	}
	return given, nil
}

func (s *setting) absolute(loaded Settings) []string {
	field := reflect.ValueOf(loaded).FieldByIndex(s.field.Index).Interface()
	values, isList := field.([]string)
	if !isList {
		values = []string{field.(string)}
	}
	absolute := []string{}
	for _, path := range values {
		// A bare name is a program on PATH.
		if path != "" && (s.name() != "executable-path" || strings.ContainsAny(path, `/\`)) {
			path, _ = filepath.Abs(path) // it fails only with no working folder
		}
		absolute = append(absolute, path)
	}
	return absolute
}

// Over returns base with the given settings in place of its own.
func (g Given) Over(base Settings) (Settings, error) {
	for _, s := range declared() {
		values, given := g[s.name()]
		if !given {
			continue
		}
		if err := s.assign(&base, values); err != nil {
			return base, err
		}
		base.settleGiven = base.settleGiven || s.name() == "settle-ms"
	}
	return base, base.reconcile()
}

// Inherited returns the defaults, with what the variables of other programs say.
func Inherited() Settings {
	base := Defaults()
	base.inheritComposites()
	for _, s := range declared() {
		s.inherit(&base)
	}
	return base
}

// Conflicts names the given settings that are not as they are in some that have been loaded.
func (g Given) Conflicts(loaded Settings) (names []string) {
	for _, s := range declared() {
		values, given := g[s.name()]
		if !given {
			continue
		}
		changed := loaded
		err := s.assign(&changed, values)
		if s.name() == "isolated" && changed.Isolated && loaded.BrowserMode == "isolated" {
			continue
		}
		if err != nil || !reflect.DeepEqual(changed, loaded) {
			names = append(names, s.name())
		}
	}
	return names
}
