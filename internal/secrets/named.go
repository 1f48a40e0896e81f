package secrets

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentweb/internal/textfile"
)

var (
	placeholder = lazily(`\{\{\s*([A-Za-z_][\w.]*)\s*\}\}`)
	assignment  = lazily(
		`^(?:export\s+)?([A-Za-z_][\w.]*)\s*=\s*(?:"((?:[^"\\]|\\.)*)"\s*(?:#.*)?|'([^']*)'\s*(?:#.*)?|([^"'].*?|)(?:\s+#.*)?)$`,
	)
	escapes = strings.NewReplacer(`\n`, "\n", `\"`, `"`, `\\`, `\`)
)

// Named holds secrets that an agent may use by name and never sees.
type Named map[string]string

// Load reads a dotenv file. Unlike a shell or the usual libraries it expands no $, which passwords often hold,
// and its errors never quote a line.
func Load(path string) (Named, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	named := Named{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := assignment().FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf(
				"line %d of %s is not NAME=value. Check its quotes, and write a line break as \\n inside double quotes",
				i+1,
				path,
			)
		}
		named[parts[1]] = escapes.Replace(parts[2]) + parts[3] + parts[4]
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("%s holds no NAME=value line", path)
	}
	return named, nil
}

// Names lists the secrets in order.
func (n Named) Names() []string { return slices.Sorted(maps.Keys(n)) }

// Fill replaces each {{NAME}} in text. An unknown name in capitals is an error; any other is taken for the page's own template syntax.
func (n Named) Fill(text string) (filled string, err error) {
	if len(n) == 0 {
		return text, nil
	}
	filled = replaceGroups(placeholder(), text, func(g []string) string {
		value, known := n[g[1]]
		if known {
			return value
		}
		if g[1] == strings.ToUpper(g[1]) {
			err = fmt.Errorf("there is no secret %s. The secrets are: %s", g[1], strings.Join(n.Names(), ", "))
		}
		return g[0]
	})
	return filled, err
}
