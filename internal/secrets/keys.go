package secrets

import (
	"encoding/json"
	"strings"
)

// keyKind is what the name of a header, parameter or JSON key says of its value.
type keyKind int

const (
	plainKey keyKind = iota
	// cardKey also names a tile or a plan, so only a number under it is a secret.
	cardKey
	// looseKey also names settings and things, such as "credentials": "same-origin".
	looseKey
	secretKey
)

const keyEnding = `( (confirm|confirmation|again|repeat|value|\d))?$`

var (
	secretKeys = lazily(
		`(^| )(pass(word|wd|phrase|code)\d?|pwd|otp|totp|cvv2?|cvc|csc|ssn|secret|token|jwt|authorization|apikey|sid|` +
			`sessionid|(php|j)sess(ion)?id|session id|csrf\w*|xsrf|(api|access|private|secret) key|` +
			`(card|cc) ?(number|num|no)|(security|verification|auth|mfa|one time) code)` + keyEnding,
	)
	looseKeys = lazily(`(^| )(pass|pin|auth|cookie|credentials?|sig|signature|session)` + keyEnding)
	cardKeys  = lazily(`(^| )card` + keyEnding)
	camelCase = lazily(`([a-z])([A-Z])`)
	nonWord   = lazily(`[^a-z0-9]+`)

	// Words in any script, with no digit in them and no capital but the first. A phrase starts as a label does.
	phrase = lazily(`^[\p{Lu}\p{Lo}](?:\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]{1,20}(?:[.,:!?…。]* | ?[.:!?…。]*$))+$`)
	words  = lazily(`^(?:(?:\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]{1,20}|\p{Lu}{1,12})(?:[-_ .,:!?/]+|$))+$`)

	// A key in JSON, in a logged object or in multipart form data, up to where its value starts.
	keyBeforeValue = lazily(`([\w.-]{1,60})(?:\\*["']?\s*:\s*|("\r?\n\r?\n))`)
	openingQuote   = lazily(`^\\*["']`)
	number         = lazily(`^\d+`)
	// What stands between a key and its value where that is wrapped: a list, or an object with a value.
	wrapper       = lazily(`^(?:(?:\(\d+\) )?\[|\{\s*\\*["']?value\\*["']?\s*:)(?:\s|\\+n)*`)
	listSeparator = lazily(`^\s*,(?:\s|\\+n)*`)
)

// judgeKey goes by a name's last words.
func judgeKey(name string) keyKind {
	name = strings.ToLower(camelCase().ReplaceAllString(name, "$1 $2"))
	name = strings.TrimSpace(nonWord().ReplaceAllString(name, " "))
	switch {
	case secretKeys().MatchString(name):
		return secretKey
	case looseKeys().MatchString(name):
		return looseKey
	case cardKeys().MatchString(name):
		return cardKey
	}
	return plainKey
}

// hides reports whether a value is masked where it stands under the key.
func (k keyKind) hides(value string) bool {
	if k == cardKey {
		return strings.Trim(value, "0123456789 -+%") == ""
	}
	return k != plainKey
}

// teaches reports whether a value is masked everywhere else too. One that reads as ordinary text is not:
// a file of translations has a "password" as well.
func (k keyKind) teaches(value string) bool {
	if k == secretKey {
		return !phrase().MatchString(value)
	}
	return k.hides(value) && !isWords(value)
}

func isWords(value string) bool { return words().MatchString(value) }

// learnKeyed finds the values under secret keys, and remembers them.
func (v *Vault) learnKeyed(text string) (found []Range) {
	kinds := map[string]keyKind{}
	done := 0
	for _, at := range keyBeforeValue().FindAllStringSubmatchIndex(text, -1) {
		name, start, isFormPart := text[at[2]:at[3]], at[1], at[4] >= 0
		kind, judged := kinds[name]
		if !judged {
			kind = judgeKey(name)
			kinds[name] = kind
		}
		if kind == plainKey || start < done {
			continue
		}
		values := []Range{{start, lineEnd(text, start)}}
		if !isFormPart {
			values = valuesAt(text, start, strings.ContainsAny(text[at[3]:start], `"'`))
		}
		for _, r := range values {
			if v.learnValue(kind, text[r.Start:r.End]) {
				found, done = append(found, r), r.End
			}
		}
	}
	return found
}

func (v *Vault) learnValue(kind keyKind, written string) (isSecret bool) {
	if written == "" || !kind.hides(written) {
		return false
	}
	// The value may be in JSON that is itself in a string.
	value := written
	for range maxNesting {
		if json.Unmarshal([]byte(`"`+value+`"`), &value) != nil {
			break
		}
	}
	for _, form := range []string{value, written} {
		if kind.teaches(value) {
			v.Add(strings.TrimPrefix(form, "Bearer "))
		}
	}
	return true
}

// valuesAt returns the string or number at a place, or each of a list of them.
// After a key with no quotes a number is not taken, since prose has "Session: 2" as well.
func valuesAt(text string, at int, takesNumbers bool) (values []Range) {
	opening := wrapper().FindString(text[at:])
	at += len(opening)
	for {
		quote := openingQuote().FindString(text[at:])
		value := Range{at, at}
		if quote != "" {
			value = Range{at + len(quote), closingQuote(text, at+len(quote), quote)}
		} else if takesNumbers {
			value.End += len(number().FindString(text[at:]))
		}
		values = append(values, value)
		at = min(len(text), value.End+len(quote))
		separator := listSeparator().FindString(text[at:])
		if separator == "" || !strings.Contains(opening, "[") {
			return values
		}
		at += len(separator)
	}
}

// closingQuote finds the end of a string, or of its line. Each layer of JSON around a string doubles its backslashes,
// so that where its quotes are written \", a backslash in it is \\\\ and a quote in it is \\\".
func closingQuote(text string, at int, quote string) int {
	escapes, backslashes := len(quote)-1, 0
	for ; at < len(text) && text[at] != '\n' && text[at] != '\r'; at++ {
		if text[at] == quote[escapes] && backslashes%(2*len(quote)) == escapes {
			return at - escapes
		}
		backslashes++
		if text[at] != '\\' {
			backslashes = 0
		}
	}
	return at
}

func lineEnd(text string, at int) int {
	if length := strings.IndexAny(text[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(text)
}
