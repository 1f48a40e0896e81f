package secrets

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"agentweb/internal/origins"
	"agentweb/internal/textfile"
)

const originsSuffix = "__ORIGINS"

var (
	// The value is in double quotes, in single quotes, absent, or bare. Only a space makes # start a comment.
	assignment = lazily(strings.ReplaceAll(
		`^(?:export +)?([A-Za-z_][\w.]*) *=`+
			`(?: *"((?:[^"\\]|\\.)*)" *(?:#.*)?| *'([^']*)' *(?:#.*)?| +#.*| *([^"'\s].*?|)(?: +#.*)? *)(?:\n|$)`,
		" ", `[\t\p{Zs}]`))
	blankOrComment = lazily(`^(?:\s|\p{Zs}|#.*)*`)
	escapes        = strings.NewReplacer(`\n`, "\n", `\"`, `"`, `\\`, `\`)
)

// Load reads a dotenv file. The libraries for that expand $, which passwords often hold, and quote a bad line.
func Load(path string) (Named, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	named := Named{}
	for at := len(blankOrComment().FindString(text)); at < len(text); at += len(blankOrComment().FindString(text[at:])) {
		parts := assignment().FindStringSubmatch(text[at:])
		if parts == nil {
			line := 1 + strings.Count(text[:at], "\n")
			return nil, fmt.Errorf("line %d of %s is not NAME=value. Check its name and its quotes", line, path)
		}
		named[parts[1]] = Secret{value: escapes.Replace(parts[2]) + parts[3] + parts[4]}
		at += len(parts[0])
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("%s holds no NAME=value line", path)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if err := named.bind(name); err != nil {
			return nil, fmt.Errorf("%s in %s: %w", name, path, err)
		}
	}
	return named, nil
}

// bind turns a NAME__ORIGINS line into a rule on NAME. Any other line stays a secret.
func (n Named) bind(line string) error {
	if !strings.HasSuffix(strings.ToUpper(line), originsSuffix) {
		return nil
	}
	name := line[:len(line)-len(originsSuffix)]
	secret, exists := n[name]
	if !exists {
		return n.refuseMisspelt(name)
	}
	secret.patterns = strings.Fields(strings.ReplaceAll(n[line].value, ",", " "))
	if len(secret.patterns) == 0 {
		return fmt.Errorf("no origin is given. List those that may get %s, such as example.com,*.example.com", name)
	}
	var err error
	secret.origins, err = origins.Parse(secret.patterns, nil)
	n[name] = secret
	delete(n, line)
	return err
}

// refuseMisspelt keeps a slip from leaving a secret unbound. A line like no other is some program's own setting.
func (n Named) refuseMisspelt(name string) error {
	const maxSlips = 2
	for _, other := range n.Names() {
		if levenshtein.ComputeDistance(strings.ToUpper(name), strings.ToUpper(other)) <= maxSlips {
			return fmt.Errorf("there is no secret %s. Did you mean %s%s?", name, other, originsSuffix)
		}
	}
	return nil
}
