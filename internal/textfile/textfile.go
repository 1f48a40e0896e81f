// Package textfile reads text files as editors really save them, and writes files atomically.
package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/moby/sys/atomicwriter"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that a file may have.
const MaxSize = 64 << 20

// The parser that allows comments builds a tree by recursion, which no depth stops. Plain JSON does not go through it.
const (
	maxLenientSize     = 4 << 20
	maxLenientBrackets = 50_000
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file's text in UTF-8 with \n line ends. The file is in UTF-8, or in what its BOM says.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", describe(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return "", describe(path, err)
	}
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s is larger than %d MB", path, MaxSize>>20)
	}
	return Decode(path, data)
}

func describe(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s cannot be read: %w", path, err)
}

// Decode returns UTF-8, or what a BOM says, as text. path names its source in an error.
func Decode(path string, data []byte) (string, error) {
	decoder := transform.Chain(utf.BOMOverride(transform.Nop), encoding.UTF8Validator)
	decoded, _, err := transform.Bytes(decoder, data)
	// What was decoded ends at the fault. A NUL is one too: UTF-16 with no BOM is full of them.
	text, _, hasNUL := strings.Cut(lineEnds.Replace(string(decoded)), "\x00")
	if err != nil || hasNUL {
		// The line is not quoted, as it may hold a password.
		line := 1 + strings.Count(text, "\n")
		return "", fmt.Errorf("line %d of %s is not UTF-8 text. Save the file as UTF-8", line, path)
	}
	return strings.TrimLeft(text, "\ufeff"), nil
}

// ReadJSON decodes a JSON file, which may have comments and trailing commas.
func ReadJSON(path string, into any) error {
	standard, err := readStandard(path)
	if err != nil {
		return err
	}
	return decode(path, standard, into)
}

func readStandard(path string) ([]byte, error) {
	text, err := Read(path)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s is empty, and should hold JSON", path)
	}
	data := []byte(text + "\n")
	if json.Valid(data) {
		return data, nil
	}
	if len(text) > maxLenientSize || strings.Count(text, "[")+strings.Count(text, "{") > maxLenientBrackets {
		return nil, fmt.Errorf("%s is not valid JSON: %w. It may nest 10000 deep, and have comments only up to %d MB "+
			"and %d lists and objects", path, json.Unmarshal(data, new(struct{})), maxLenientSize>>20, maxLenientBrackets)
	}
	standard, err := hujson.Standardize(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return standard, nil
}

func decode(path string, standard []byte, into any) error {
	err := json.Unmarshal(standard, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		where := "the top level"
		if wrong.Field != "" {
			where = wrong.Field
		}
		return fmt.Errorf("%s has the wrong shape: %s cannot be a JSON %s", path, where, wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return nil
}

// ReadVersioned is ReadJSON for our own formats. It refuses a file from a later release. An absent version is 1.
func ReadVersioned(path string, newest int, into any) error {
	standard, err := readStandard(path)
	if err != nil {
		return err
	}
	var head struct{ Version json.Number }
	if err := decode(path, standard, &head); err != nil {
		return err
	}
	if version, _ := head.Version.Float64(); version > float64(newest) || version < 0 {
		return fmt.Errorf(
			"%s has format version %s, and this agentweb reads up to %d. Update agentweb",
			path,
			head.Version,
			newest,
		)
	}
	return decode(path, standard, into)
}

// WriteJSON writes a private file that people can read and edit.
func WriteJSON(path string, value any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return WriteAtomic(path, out.Bytes(), 0o600)
}

// IsPlainName reports whether a name can stand in a file name as it is, on any system.
func IsPlainName(name string) bool {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	return name != "" && len(name) <= 80 && !strings.ContainsFunc(name, odd)
}

// WriteAtomic replaces a file whole or not at all. It refuses a path that is a link, a folder or a device.
func WriteAtomic(path string, data []byte, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, data, mode)
}
