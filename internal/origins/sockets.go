package origins

import (
	"cmp"
	"strings"
)

// SocketRule allows or blocks the WebSockets whose addresses match a pattern in the syntax of URLPattern.
type SocketRule struct {
	Pattern string
	Block   bool
}

// Sockets returns the rules as a browser can apply them to WebSockets. The first that matches decides.
func (r Rules) Sockets() (rules []SocketRule) {
	add := func(patterns []pattern, block bool) {
		for _, p := range patterns {
			for _, text := range p.socketPatterns() {
				rules = append(rules, SocketRule{text, block})
			}
		}
	}
	add(r.blocked, true)
	add(r.allowed, false)
	if len(r.allowed) > 0 {
		add([]pattern{{host: "*"}}, true)
	}
	return rules
}

func (p pattern) socketPatterns() (texts []string) {
	hosts := []string{p.host, p.host + "."}
	if strings.Contains(p.host, ":") {
		hosts = []string{"[" + strings.ReplaceAll(p.host, ":", `\:`) + "]"}
	} else if p.host == "*" {
		hosts = hosts[:1]
	}
	for _, scheme := range []string{"http", "https"} {
		if p.scheme != "" && p.scheme != scheme {
			continue
		}
		port := ":" + cmp.Or(p.port, "*")
		if p.port == defaultPorts[scheme] {
			port = ""
		}
		for _, host := range hosts {
			texts = append(texts, strings.Replace(scheme, "http", "ws", 1)+"://"+host+port+"/*")
		}
	}
	return texts
}
