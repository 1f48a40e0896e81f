// Package secrets keeps passwords, card numbers and tokens out of replies and logs.
package secrets

import (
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
	minLength       = 6
	minPinnedLength = 3
	maxLength       = 8192
)

var plainWord = regexp.MustCompile(`^[A-Za-z]?[a-z]{0,8}$`)

// Vault remembers secrets that were seen, to mask them wherever they turn up again.
type Vault struct {
	mu     sync.Mutex
	pinned []string
	known  []string
	finder *finder
}

// Add remembers values found in secret fields, headers or keys.
func (v *Vault) Add(values ...string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, value := range values {
		tooPlain := len(strings.TrimSpace(value)) < minLength || plainWord.MatchString(value)
		if tooPlain || len(value) > maxLength || strings.Contains(value, Mask) || slices.Contains(v.known, value) {
			continue
		}
		v.known = append(v.known[max(0, len(v.known)-maxKnown+1):], strings.Clone(value))
		v.finder = nil
	}
}

// Pin remembers for good a value that the user declared secret, however plain it is.
func (v *Vault) Pin(value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(strings.TrimSpace(value)) >= minPinnedLength {
		v.pinned, v.finder = append(v.pinned, value), nil
	}
}

// Text masks known secrets, and those that their place in a URL or header gives away.
func (v *Vault) Text(text string) string { return masked(text, v.Find(text)) }

// Find returns the parts that Text would mask, in order.
func (v *Vault) Find(text string) []Range {
	return merged(append(v.FindKnown(text), findByPlace(text)...))
}

// Known masks only the secrets that have been seen.
func (v *Vault) Known(text string) string { return masked(text, v.FindKnown(text)) }

// FindKnown returns the parts that Known would mask. They may overlap.
func (v *Vault) FindKnown(text string) []Range {
	if f := v.currentFinder(); f != nil {
		return f.find(text)
	}
	return nil
}

func (v *Vault) currentFinder() *finder {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.finder == nil && len(v.known)+len(v.pinned) > 0 {
		v.finder = newFinder(slices.Concat(v.pinned, v.known))
	}
	return v.finder
}
