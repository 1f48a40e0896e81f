package settings

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitArgs(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                 nil,
		" --a\t--b\r\n--c ":                {"--a", "--b", "--c"},
		`--rules="MAP * x, EXCLUDE y" --b`: {"--rules=MAP * x, EXCLUDE y", "--b"},
		`'--a=say "hi"' "--b=it's" ""`:     {`--a=say "hi"`, "--b=it's"},
		`--dir=C:\new\ --b="\\host\x y\"`:  {`--dir=C:\new\`, `--b=\\host\x y\`},
		`--list=a;<local>|b --c=#fff #d`:   {"--list=a;<local>|b", "--c=#fff #d"},
		`--home=$HOME/*&(x)`:               {"--home=$HOME/*&(x)"},
		`--dir=C:\Program Files\x --b`:     {`--dir=C:\Program Files\x`, "--b"},
		"--kiosk page.html":                {"--kiosk", "page.html"},
		"--dir=東京\u00a0é":                  {"--dir=東京\u00a0é"},
	} {
		got, err := SplitArgs(text)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAnOpenQuoteIsRefused(t *testing.T) {
	for _, text := range []string{`--a="b`, `--a=it's`, `"`} {
		_, err := SplitArgs(text)
		if err == nil || !strings.Contains(err.Error(), "browser-args has a quote") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
