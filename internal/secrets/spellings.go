package secrets

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Escapes nest, as in JSON that is put in a URL that is put in HTML, and each writer escapes other characters.
// So no list of a secret's spellings is whole. Instead, text is read one character at a time, in every way that it can be.
const (
	maxNesting       = 3
	maxEntityLength  = 10
	entityCharacters = "#;0123456789abcdefghijklmnopqrstuvwxyzABCDEF"
)

// reading is one way to read the text at some place: the character meant, and where its spelling ends.
type reading struct {
	char rune
	end  int
}

var backslashed = map[rune]rune{'n': '\n', 'r': '\r', 't': '\t', 'f': '\f', 'b': '\b'}

func startsEscape(b byte) bool { return b == '%' || b == '\\' || b == '&' || b == '+' }

// speller reads text through a number of layers of escapes.
type speller struct {
	text   string
	layers int
}

// readings lists what the text at a place can mean.
func (s speller) readings(at int) []reading {
	if at >= len(s.text) {
		return nil
	}
	if s.layers == 0 || !startsEscape(s.text[at]) {
		char, size := utf8.DecodeRuneInString(s.text[at:])
		return []reading{{char, at + size}}
	}
	inner := speller{s.text, s.layers - 1}
	all := inner.readings(at)
	for _, lead := range all[:len(all):len(all)] {
		for _, meant := range inner.unescape(lead) {
			if !slices.Contains(all, meant) {
				all = append(all, meant)
			}
		}
	}
	return all
}

func (s speller) unescape(lead reading) []reading {
	switch lead.char {
	case '+':
		return []reading{{' ', lead.end}}
	case '%':
		return s.afterPercent(lead.end)
	case '\\':
		return s.afterBackslash(lead.end)
	case '&':
		return s.afterAmpersand(lead.end)
	}
	return nil
}

// afterPercent reads a byte as a page in Latin-1 sends it, and as the start of UTF-8.
func (s speller) afterPercent(at int) []reading {
	first, ok := s.hex(at, 2)
	if !ok {
		return nil
	}
	encoded, end := []byte{byte(first.char)}, first.end
	for !utf8.FullRune(encoded) {
		next, ok := s.hexAfter(end, "%", 2)
		if !ok {
			return []reading{first}
		}
		encoded, end = append(encoded, byte(next.char)), next.end
	}
	char, _ := utf8.DecodeRune(encoded)
	return []reading{first, {char, end}}
}

// afterBackslash reads the escapes of JSON, JavaScript and Markdown.
func (s speller) afterBackslash(at int) []reading {
	all := s.readings(at)
	if len(all) == 0 {
		return nil
	}
	switch letter := all[0]; letter.char {
	case 'x':
		if meant, ok := s.hex(letter.end, 2); ok {
			return []reading{meant}
		}
	case 'u':
		return s.afterUnicodeEscape(letter.end)
	default:
		if control, ok := backslashed[letter.char]; ok {
			return []reading{{control, letter.end}}
		}
	}
	return all
}

func (s speller) afterUnicodeEscape(at int) []reading {
	unit, ok := s.hex(at, 4)
	if ok && utf16.IsSurrogate(unit.char) {
		var low reading
		low, ok = s.hexAfter(unit.end, `\u`, 4)
		unit = reading{utf16.DecodeRune(unit.char, low.char), low.end}
	}
	if !ok {
		return nil
	}
	return []reading{unit}
}

func (s speller) afterAmpersand(at int) []reading {
	entity := "&"
	for len(entity) < maxEntityLength && !strings.HasSuffix(entity, ";") {
		if at == len(s.text) || s.text[at] == '&' {
			return nil
		}
		all := s.readings(at)
		// An entity holds no character that starts an escape, so each is unescaped as far as it goes.
		plainest := all[len(all)-1]
		if !strings.ContainsRune(entityCharacters, plainest.char) {
			return nil
		}
		entity, at = entity+string(plainest.char), plainest.end
	}
	meant := []rune(html.UnescapeString(entity))
	if len(meant) != 1 {
		return nil
	}
	return []reading{{meant[0], at}}
}

// hex reads a number. No writer escapes its digits.
func (s speller) hex(at, digits int) (reading, bool) {
	if at+digits > len(s.text) {
		return reading{}, false
	}
	value, err := strconv.ParseUint(s.text[at:at+digits], 16, 16)
	return reading{rune(value), at + digits}, err == nil
}

func (s speller) hexAfter(at int, prefix string, digits int) (reading, bool) {
	if prefix == "" {
		return s.hex(at, digits)
	}
	// The longest first: in %25A9, the digits are A9.
	for _, r := range slices.Backward(s.readings(at)) {
		if r.char != rune(prefix[0]) {
			continue
		}
		if number, ok := s.hexAfter(r.end, prefix[1:], digits); ok {
			return number, true
		}
	}
	return reading{}, false
}
