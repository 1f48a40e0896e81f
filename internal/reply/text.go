package reply

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Text is words for a reply. It remembers where each part came from and how much of it may show,
// so that the exit can mask it whole and cut it afterwards.
type Text struct{ spans []span }

type origin uint8

const (
	// fromPage covers all that people write: page text, addresses, an agent's arguments and our own sentences.
	fromPage origin = iota
	fromProgram
	fromHeader
)

type span struct {
	text   string
	origin origin
	// header names the header that the text is the value of.
	header string
	// limit is in characters, and 0 for none.
	limit  int
	quoted bool
	// trimStart is a prefix to leave out, which masking may need in order to tell what the rest is.
	trimStart string
	// around, if set, finds the place that is shown, with limit characters on either side.
	around *regexp.Regexp
}

func single(s span) Text {
	if s.text == "" {
		return Text{}
	}
	return Text{[]span{s}}
}

// Plain is text that is shown whole.
func Plain(text string) Text { return single(span{text: text}) }

// Cut is text of which a number of characters is shown.
func Cut(text string, limit int) Text { return single(span{text: text, limit: limit}) }

// Around is text of which the first match of a pattern is shown, with a margin of whole words on either side.
func Around(text string, pattern *regexp.Regexp, margin int) Text {
	return single(span{text: text, around: pattern, limit: margin})
}

// Data is text that a program wrote, in which a key tells whether its value is a secret. A limit of 0 is none.
func Data(text string, limit int) Text {
	return single(span{text: text, origin: fromProgram, limit: limit})
}

// Header is the value of an HTTP header, whose name tells whether it is a secret.
func Header(name, value string, limit int) Text {
	return single(span{text: value, origin: fromHeader, header: name, limit: limit})
}

// Address is a URL, written as a path if it is of this origin.
func Address(url, origin string, limit int) Text {
	s := span{text: url, limit: limit}
	if origin != "" && strings.HasPrefix(url, origin+"/") {
		s.trimStart = origin
	}
	return single(s)
}

// Join puts a separator between texts.
func Join(texts []Text, separator string) Text {
	var joined Text
	for i, text := range texts {
		if i > 0 {
			joined.spans = append(joined.spans, Plain(separator).spans...)
		}
		joined.spans = append(joined.spans, text.spans...)
	}
	return joined
}

var formatVerb = regexp.MustCompile(`%[-+# \d.]*[a-zA-Z%]`)

// Format is fmt.Sprintf for replies. An argument that is a Text keeps its limit, and %q quotes only after masking.
func Format(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // This is how go vet is told to check the callers.
	}
	var parts []Text
	done := 0
	for _, at := range formatVerb.FindAllStringIndex(format, -1) {
		verb := format[at[0]:at[1]]
		parts = append(parts, Plain(format[done:at[0]]))
		done = at[1]
		if verb == "%%" || len(args) == 0 {
			parts = append(parts, Plain(strings.Replace(verb, "%%", "%", 1)))
			continue
		}
		parts = append(parts, formatArgument(verb, args[0]))
		args = args[1:]
	}
	return Join(append(parts, Plain(format[done:])), "")
}

func formatArgument(verb string, argument any) Text {
	text, isText := argument.(Text)
	if words, isString := argument.(string); isString {
		text, isText = Plain(words), true
	}
	switch {
	case !isText:
		return Plain(fmt.Sprintf(verb, argument))
	case verb != "%q":
		return text
	case len(text.spans) == 1:
		quoted := text.spans[0]
		quoted.quoted = true
		return Text{[]span{quoted}}
	}
	return Text{[]span{{text: text.String(), quoted: true}}}
}

func asText[T string | Text](value T) Text {
	if words, isString := any(value).(string); isString {
		return Plain(words)
	}
	return any(value).(Text)
}

// Abridged limits each part of the text that has no limit of its own.
func (t Text) Abridged(limit int) Text {
	return t.mapSpans(func(s span) span {
		if s.limit == 0 {
			s.limit = limit
		}
		return s
	})
}

// IsEmpty reports whether there is nothing to show.
func (t Text) IsEmpty() bool { return len(t.spans) == 0 }

// String returns the text unmasked, and therefore uncut: half a secret could no longer be masked.
func (t Text) String() string {
	var out strings.Builder
	for _, s := range t.spans {
		s.limit = 0
		out.WriteString(s.shown())
	}
	return out.String()
}

// shown is the text within its limits.
func (t Text) shown() string {
	if len(t.spans) == 1 {
		return t.spans[0].shown()
	}
	var out strings.Builder
	for _, s := range t.spans {
		out.WriteString(s.shown())
	}
	return out.String()
}

func (s span) shown() string {
	text := strings.TrimPrefix(s.text, s.trimStart)
	if s.limit > 0 && s.around != nil {
		text = window(text, s.around, s.limit)
	} else if s.limit > 0 {
		text = shorten(text, s.limit)
	}
	if s.quoted {
		return strconv.Quote(text)
	}
	return text
}
