package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

const (
	maxStemBytes = 120
	maxSameName  = 10_000
)

var reservedName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// Programs find such files by both parts, so a number must not come between them.
var doubleExtension = regexp.MustCompile(`\.(spec|tar)\.\w+$`)

// safeName turns a name that a page suggested into one that is only a file name, on any system.
func safeName(suggested string) string {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r) {
			return '_'
		}
		return r
	}, suggested)
	name = strings.TrimLeft(strings.TrimRight(name, ". "), ". -")
	if name == "" {
		return "download"
	}
	if reservedName.MatchString(name) {
		name = "_" + name
	}
	extension := filepath.Ext(name)
	if len(extension) > 20 {
		extension = ""
	}
	stem := strings.TrimSuffix(name, extension)
	return strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "") + extension
}

// claim creates an empty file beside a place, under a name or a numbered one, and returns its path.
// It never overwrites.
func (p place) claim(suggested string) (string, error) {
	name := safeName(suggested)
	extension := cmp.Or(doubleExtension.FindString(name), filepath.Ext(name))
	folder := filepath.Dir(p.name)
	for n := 1; n <= maxSameName; n++ {
		p.name = filepath.Join(folder, name)
		if n > 1 {
			p.name = filepath.Join(folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension))
		}
		file, err := p.root.OpenFile(p.name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			return p.path(), file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return "", fmt.Errorf("%s holds %d files named like %s", filepath.Dir(p.path()), maxSameName, name)
}
