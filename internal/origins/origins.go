// Package origins judges addresses against the allowed and the blocked origins.
package origins

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

var (
	patternShape = regexp.MustCompile(
		`^(?:(https?|\*)://)?(\*|(?:\*\.)?[^\s/:*@?#\[\]]+|\[[0-9a-f:.]+\])(?::(\d+|\*))?(?:/\*?)?$`,
	)
	defaultPorts = map[string]string{"http": "80", "https": "443"}
)

// pattern matches anything in a part that is empty.
type pattern struct{ scheme, host, port string }

// Rules is a guard on addresses.
type Rules struct{ allowed, blocked []pattern }

// Parse reads patterns such as example.com, *.example.com, https://example.com and localhost:3000.
func Parse(allowed, blocked []string) (rules Rules, err error) {
	if rules.allowed, err = parseAll(allowed); err == nil {
		rules.blocked, err = parseAll(blocked)
	}
	return rules, err
}

func parseAll(texts []string) (patterns []pattern, err error) {
	for _, text := range texts {
		parts := patternShape.FindStringSubmatch(strings.ToLower(text))
		if parts == nil {
			return nil, fmt.Errorf(
				"%q is no origin. Give one such as example.com, *.example.com or http://localhost:3000, with no path",
				text,
			)
		}
		port := cmp.Or(parts[3], defaultPorts[parts[1]])
		patterns = append(
			patterns,
			pattern{strings.Trim(parts[1], "*"), canonicalHost(strings.Trim(parts[2], "[]")), strings.Trim(port, "*")},
		)
	}
	return patterns, nil
}

func canonicalHost(host string) string {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if ascii, err := idna.ToASCII(host); err == nil {
		return ascii
	}
	return host
}

// Empty reports whether the rules allow everything.
func (r Rules) Empty() bool { return len(r.allowed)+len(r.blocked) == 0 }

// Allows judges an address. One that does not go over the network is left to the setting for schemes.
func (r Rules) Allows(address string) bool {
	scheme, rest, _ := strings.Cut(address, "://")
	scheme = strings.Replace(strings.ToLower(scheme), "ws", "http", 1)
	if r.Empty() || defaultPorts[scheme] == "" {
		return true
	}
	// Only the authority is parsed, since Chrome takes paths that Go rejects.
	parsed, err := url.Parse("//" + rest[:strings.IndexAny(rest+"/", `/\?#`)])
	if err != nil {
		return false
	}
	origin := pattern{scheme, canonicalHost(parsed.Hostname()), cmp.Or(parsed.Port(), defaultPorts[scheme])}
	return !slices.ContainsFunc(r.blocked, origin.matches) &&
		(len(r.allowed) == 0 || slices.ContainsFunc(r.allowed, origin.matches))
}

func (origin pattern) matches(p pattern) bool {
	suffix, wild := strings.CutPrefix(p.host, "*")
	host := origin.host == p.host || (wild && strings.HasSuffix(origin.host, suffix))
	return host && (p.scheme == "" || p.scheme == origin.scheme) && (p.port == "" || p.port == origin.port)
}
