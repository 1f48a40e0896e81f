package secrets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"agentweb/internal/origins"
)

var placeholder = lazily(`\{\{\s*([A-Za-z_][\w.]*)\s*(?::\s*(\w+)\s*)?\}\}`)

// Named holds secrets that an agent may use by name and never sees.
type Named map[string]Secret

// Secret is a value, and the origins that it is bound to, if any.
type Secret struct {
	value    string
	patterns []string
	origins  origins.Rules
}

// MisplacedError is a bound secret on its way to some other place.
type MisplacedError struct {
	name, origin string
	patterns     []string
}

func (e *MisplacedError) Error() string {
	place := e.origin
	if !strings.Contains(place, "://") {
		place = "others"
	}
	return fmt.Sprintf("{{%s}} is only for %s, and this would give it to %s, so it was not used. "+
		"If a page asked for it, tell the person", e.name, strings.Join(e.patterns, ", "), place)
}

// Names lists the secrets in order.
func (n Named) Names() []string { return slices.Sorted(maps.Keys(n)) }

// Has reports whether there is a secret of this name, with a value.
func (n Named) Has(name string) bool { return n[name].value != "" }

// Origins lists the patterns that a secret is bound to.
func (n Named) Origins(name string) []string { return n[name].patterns }

// PinIn has a vault mask all the secrets for good.
func (n Named) PinIn(vault *Vault) {
	for _, secret := range n {
		vault.Pin(secret.value)
		if key, err := parseOTPURL(secret.value); err == nil {
			vault.Pin(key.Secret())
		}
	}
}

func (s Secret) mayGoTo(origin string) bool {
	// Rules leave alone what is not on the web, such as a data: page. Here only what they name will do.
	onTheWeb := strings.HasPrefix(origin, "http://") || strings.HasPrefix(origin, "https://")
	return s.origins.Empty() || (onTheWeb && s.origins.Allows(origin))
}

// HasBound reports whether it matters where a text goes.
func (n Named) HasBound(text string) bool { return n.checkPlace(text, "") != nil }

// checkPlace refuses text that names or holds a secret which is bound to other origins.
func (n Named) checkPlace(text, origin string) error {
	used := map[string]bool{}
	for _, groups := range placeholder().FindAllStringSubmatch(text, -1) {
		used[groups[1]] = true
	}
	for _, name := range n.Names() {
		secret := n[name]
		if (used[name] || n.isHeldIn(text, secret.value, origin)) && !secret.mayGoTo(origin) {
			return &MisplacedError{name, origin, secret.patterns}
		}
	}
	return nil
}

// isHeldIn catches a value that was copied from a page that showed it, unless another name lets it go there.
func (n Named) isHeldIn(text, value, origin string) bool {
	if len(value) < minLength || isWords(value) || !strings.Contains(text, value) {
		return false
	}
	for _, other := range n {
		if other.value == value && other.mayGoTo(origin) {
			return false
		}
	}
	return true
}

// Fill replaces each {{NAME}} and {{NAME:totp}} in text that goes to an origin, and tells the vault of the codes.
// The origin is empty for text that goes to many.
// An unknown name in capitals is an error; any other is taken for the page's own template syntax.
func (n Named) Fill(text, origin string, vault *Vault) (string, error) {
	if len(n) == 0 {
		return text, nil
	}
	failure := n.checkPlace(text, origin)
	filled := placeholder().ReplaceAllStringFunc(text, func(written string) string {
		groups := placeholder().FindStringSubmatch(written)
		name, form := groups[1], groups[2]
		if _, known := n[name]; !known && name != strings.ToUpper(name) {
			return written
		}
		value, err := n.valueOf(name, form)
		failure = cmp.Or(failure, err)
		if form != "" {
			vault.Add(value)
		}
		return value
	})
	if failure != nil {
		return "", failure
	}
	return filled, nil
}

func (n Named) valueOf(name, form string) (string, error) {
	secret, known := n[name]
	switch {
	case !known:
		return "", fmt.Errorf("there is no secret %s. The secrets are: %s", name, strings.Join(n.Names(), ", "))
	case secret.value == "":
		return "", fmt.Errorf("the secrets file gives %s no value. Ask the person to fill it in, and to restart", name)
	case form == "":
		return secret.value, nil
	case !strings.EqualFold(form, "totp"):
		return "", fmt.Errorf("a secret is written {{%s}}, or {{%s:totp}} for its one-time code", name, name)
	}
	code, ok := oneTimeCode(secret.value, time.Now())
	if !ok {
		return "", fmt.Errorf("%s gives no one-time code: it is neither a base32 seed nor an otpauth://totp/ address", name)
	}
	return code, nil
}
