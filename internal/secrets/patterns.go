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
	secretKey = lazily(
		`(^| )(pass|pass(word|wd|phrase|code)\d?|pwd|pin|otp|totp|cvv2?|cvc|csc|ssn|secret|token|jwt|auth|authorization|` +
			`cookie|credentials?|sig|signature|apikey|sid|sessionid|(php|j)sess(ion)?id|session|session id|csrf\w*|xsrf|` +
			`(api|access|private|secret) key|(card|cc) ?(number|num|no)|card|(security|verification|auth|mfa|one time) code)` +
			`( (confirm|confirmation|again|repeat|value|\d))?$`,
	)
	camelCase    = lazily(`([a-z])([A-Z])`)
	nonWord      = lazily(`[^a-z0-9]+`)
	urlParameter = lazily(`([?&#]|&amp;)([\w.%\[\]-]{1,60})=([^&#\s"'<>\\]+)`)
	urlPassword  = lazily(`(://[^/\s:@"<>]+:)[^/\s@"<>]+@`)
	bearer       = lazily(`\b([Bb]earer )([\w.~+/-]{8,}=*)`)
	webToken     = lazily(`\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)
	// A key and its value in JSON, in a logged object, or in multipart form data.
	keyedValue = lazily(`([\w.-]{1,60})(\\?["']?\s*:\s*\\?["']|"\s*:\s*|"\r?\n\r?\n)((?:[^"'\\\r\n]|\\[^"'])*)`)
	cardLike   = lazily(`\b[3-6]\d{3}(?:[ -]?\d){11,12}\b`)
	cookiePair = lazily(`(^|; )([\w.-]{1,60})=([^;&\s"]+)`)
)

// isSecretKey judges the name of a header, parameter or JSON key by its last words.
func isSecretKey(name string) bool {
	words := nonWord().ReplaceAllString(strings.ToLower(camelCase().ReplaceAllString(name, "$1 $2")), " ")
	return secretKey().MatchString(strings.TrimSpace(words))
}

func isSecretParameter(name, value string) bool {
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	// A long code or key is an OAuth code or an API key; a short one is a country or a sort order.
	return isSecretKey(name) || ((name == "code" || name == "key") && len(value) >= 16)
}

func replaceGroups(pattern *regexp.Regexp, text string, rewrite func(groups []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		if groups := pattern.FindStringSubmatch(match); groups != nil {
			return rewrite(groups)
		}
		return match
	})
}

func maskPatterns(text string) string {
	if strings.ContainsAny(text, "?&#") {
		text = replaceGroups(urlParameter(), text, func(g []string) string {
			if isSecretParameter(g[2], g[3]) {
				return g[1] + g[2] + "=" + Mask
			}
			return g[0]
		})
	}
	if strings.Contains(text, "@") {
		text = urlPassword().ReplaceAllString(text, "${1}"+Mask+"@")
	}
	if strings.Contains(text, "earer ") {
		text = replaceGroups(bearer(), text, func(g []string) string {
			if strings.ContainsAny(g[2], "0123456789-_") || len(g[2]) > 20 {
				return g[1] + Mask
			}
			return g[0]
		})
	}
	if strings.Contains(text, "eyJ") {
		text = webToken().ReplaceAllString(text, Mask)
	}
	return text
}

// Data masks text that programs wrote: bodies, console lines and script results. There a key names
// its value, so values under secret keys are masked and remembered, and so are card numbers.
func (v *Vault) Data(text string) string {
	text = replaceGroups(keyedValue(), text, func(g []string) string {
		value, rest := g[3], ""
		if bare := strings.HasSuffix(strings.TrimSpace(g[2]), ":"); bare {
			end := strings.IndexFunc(value+",", func(r rune) bool { return r < '0' || r > '9' })
			value, rest = value[:end], value[end:]
		}
		if value == "" || !isSecretKey(g[1]) {
			return g[0]
		}
		v.Add(strings.TrimPrefix(value, "Bearer "))
		return g[1] + g[2] + Mask + rest
	})
	text = replaceGroups(cookiePair(), text, func(g []string) string {
		if !isSecretParameter(g[2], g[3]) {
			return g[0]
		}
		return g[1] + g[2] + "=" + Mask
	})
	text = cardLike().ReplaceAllStringFunc(text, func(match string) string {
		if isCardNumber(strings.NewReplacer(" ", "", "-", "").Replace(match)) {
			return Mask
		}
		return match
	})
	return v.Text(text)
}

// Header masks a header's value if its name calls for that, and remembers the secret in it.
func (v *Vault) Header(name, value string) string {
	if !isSecretKey(name) {
		return v.Text(value)
	}
	v.Learn(name, value)
	return Mask
}

// Learn remembers a value if its name calls it a secret, without a scheme such as Bearer.
func (v *Vault) Learn(name, value string) {
	if len(value) >= minLength && !strings.Contains(strings.ToLower(name), "cookie") && isSecretKey(name) {
		v.Add(value[strings.LastIndexByte(value, ' ')+1:])
	}
}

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
