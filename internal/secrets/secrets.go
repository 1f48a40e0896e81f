// Package secrets keeps passwords, card numbers and tokens out of replies and logs.
package secrets

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands in for a secret.
const Mask = "••••"

const (
	maxKnown = 500
	// A shorter value, or a plain word, would mask ordinary text. Those are masked only by their field or key.
	minLength = 6
	maxLength = 8192
)

var plainWord = regexp.MustCompile(`^[A-Za-z]?[a-z]{0,8}$`)

var (
	textEscapes      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attributeEscapes = strings.NewReplacer(`"`, "&quot;", "\n", "&#10;", "\t", "&#9;")
)

// Vault remembers secrets that were seen, to mask them wherever they turn up again.
type Vault struct {
	mu       sync.Mutex
	pinned   []string
	known    []string
	replacer *strings.Replacer
}

// Add remembers values found in secret fields, headers or keys.
func (v *Vault) Add(values ...string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, value := range values {
		if len(value) < minLength || len(value) > maxLength || plainWord.MatchString(value) ||
			strings.Contains(value, Mask) ||
			slices.Contains(v.known, value) {
			continue
		}
		v.known = append(v.known[max(0, len(v.known)-maxKnown+1):], value)
		v.replacer = nil
	}
}

// Pin remembers for good a value that the user declared secret, however plain it is.
func (v *Vault) Pin(value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(value) >= 3 {
		v.pinned, v.replacer = append(v.pinned, value), nil
	}
}

// Text masks known secrets, and those that their place in a URL or header gives away.
func (v *Vault) Text(text string) string { return maskPatterns(v.Known(text)) }

// Known masks only the secrets that have been seen.
func (v *Vault) Known(text string) string {
	if replacer := v.currentReplacer(); replacer != nil {
		return replacer.Replace(text)
	}
	return text
}

func (v *Vault) currentReplacer() *strings.Replacer {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.replacer != nil || len(v.known)+len(v.pinned) == 0 {
		return v.replacer
	}
	var forms []string
	for _, value := range slices.Concat(v.pinned, v.known) {
		forms = append(forms, spellings(value)...)
	}
	// The longest first, so that a secret is not left half masked by its own beginning.
	slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, Mask)
	}
	v.replacer = strings.NewReplacer(pairs...)
	return v.replacer
}

// spellings lists the forms that a value takes in URLs, JSON and markup.
func spellings(value string) []string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a string always encodes
	inJSON := quoted.String()[1 : quoted.Len()-2]
	query := url.QueryEscape(value)
	forms := []string{value, inJSON, query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(value)}
	if digits := strings.NewReplacer(" ", "", "-", "").Replace(value); isCardNumber(digits) {
		groups := []string{digits[:4], digits[4:8], digits[8:12], digits[12:]}
		forms = append(forms, digits, strings.Join(groups, " "), strings.Join(groups, "-"), strings.Join(groups, "+"))
	}
	for _, form := range forms[:2] {
		inText := textEscapes.Replace(form)
		forms = append(forms, inText, attributeEscapes.Replace(inText))
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}
