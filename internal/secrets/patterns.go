package secrets

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	urlParameter = lazily(`(?:[?&#]|&amp;)([\w.%\[\]-]{1,60})=([^&#\s"'<>\\]+)`)
	// The password reaches to the last @ before the path, as a browser reads it.
	urlPassword = lazily(`://[^/\s:"<>]+:([^/?#\s"<>]+)@`)
	bearer      = lazily(`\b[Bb]earer ([\w.~+/-]{8,}=*)`)
	webToken    = lazily(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
	cardLike    = lazily(`\b([3-6]\d{3}(?:[ -]?\d){11,12})\b`)
	cookiePair  = lazily(`(?:^|; )([\w.-]{1,60})=([^;&\s"]+)`)
)

// findByPlace finds the secrets that their place in an address or a header gives away.
func findByPlace(text string) (found []Range) {
	if strings.Contains(text, "=") && strings.ContainsAny(text, "?&#") {
		found = append(found, lastGroups(urlParameter(), text, isSecretParameter)...)
	}
	if strings.Contains(text, "@") {
		found = append(found, lastGroups(urlPassword(), text, nil)...)
	}
	if strings.Contains(text, "earer ") {
		found = append(found, lastGroups(bearer(), text, isToken)...)
	}
	if strings.Contains(text, "eyJ") {
		found = append(found, lastGroups(webToken(), text, nil)...)
	}
	return found
}

// lastGroups returns where the last group of each match lies. isSecret, if given, judges by the first and the last.
func lastGroups(pattern *regexp.Regexp, text string, isSecret func(name, value string) bool) (found []Range) {
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		value := Range{at[len(at)-2], at[len(at)-1]}
		if isSecret == nil || isSecret(text[at[2]:at[3]], text[value.Start:value.End]) {
			found = append(found, value)
		}
	}
	return found
}

func isSecretParameter(name, value string) bool {
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	// A long code or key is an OAuth code or an API key; a short one is a country or a sort order.
	return judgeKey(name).hides(value) || ((name == "code" || name == "key") && len(value) >= 16)
}

func isToken(_, value string) bool {
	return strings.ContainsAny(value, "0123456789-_") || len(value) > 20
}

// Data masks text that programs wrote: bodies, console lines and script results. There a key names
// its value, so values under secret keys are masked and remembered, and so are card numbers.
func (v *Vault) Data(text string) string {
	keyed := v.learnKeyed(text)
	cookies := lastGroups(cookiePair(), text, isSecretParameter)
	cards := lastGroups(cardLike(), text, func(_, number string) bool { return isCardNumber(withoutSeparators(number)) })
	return masked(text, keyed, cookies, cards, v.Find(text))
}

// Header masks a header's value if its name calls for that, and remembers the secret in it.
func (v *Vault) Header(name, value string) string {
	if judgeKey(name) == plainKey {
		return v.Text(value)
	}
	v.Learn(name, value)
	return Mask
}

// Learn remembers a value if its name calls it a secret, without a scheme such as Bearer.
func (v *Vault) Learn(name, value string) {
	value = value[strings.LastIndexByte(value, ' ')+1:]
	if len(value) >= minLength && !strings.Contains(strings.ToLower(name), "cookie") && judgeKey(name).teaches(value) {
		v.Add(value)
	}
}

var withoutSeparators = strings.NewReplacer(" ", "", "-", "").Replace

// https://en.wikipedia.org/wiki/Luhn_algorithm
func isCardNumber(digits string) bool {
	if len(digits) < 15 || len(digits) > 16 || strings.Trim(digits, "0123456789") != "" {
		return false
	}
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2%10 + digit/5
		}
		sum += digit
	}
	return sum%10 == 0
}
