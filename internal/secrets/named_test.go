package secrets

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, content string) (Named, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys.env")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestLoadReadsEachWayToWriteAValue(t *testing.T) {
	for line, want := range map[string]string{
		`KEY=plain`:                  "plain",
		`  export KEY = two words  `: "two words",
		`KEY=$HOME#1=2 # a comment`:  "$HOME#1=2",
		`KEY=it's`:                   "it's",
		`KEY=`:                       "",
		`KEY=" a # b " # a comment`:  " a # b ",
		`KEY="a\nb \"c\" \\n \t"`:    "a\nb \"c\" \\n \\t",
		`KEY='a\n "b"'`:              `a\n "b"`,
		"\ufeff# keys\r\n\r\nKEY=語é": "語é",
	} {
		got, err := load(t, line)
		if err != nil || !maps.Equal(got, Named{"KEY": want}) {
			t.Errorf("%q gives %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestLoadNamesABadLineAndDoesNotQuoteIt(t *testing.T) {
	for _, line := range []string{"walnut", `KEY="walnut`, "KEY='walnut' tree", "1KEY=walnut", "KEY=walnut\xe9"} {
		_, err := load(t, "FIRST=1\n"+line)
		if err == nil || !strings.Contains(err.Error(), "line 2 of") || strings.Contains(err.Error(), "walnut") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func TestLoadRefusesAFileWithNoSecret(t *testing.T) {
	_, err := load(t, "# none yet\n")
	if err == nil || !strings.Contains(err.Error(), "no NAME=value line") {
		t.Errorf("got %v", err)
	}
}

func TestFillPutsEachSecretInOnce(t *testing.T) {
	named := Named{"PIN": "0815", "shop.key": "{{PIN}}$1"}
	for text, want := range map[string]string{
		"{{PIN}}-{{ PIN }}":   "0815-0815",
		"{{shop.key}}":        "{{PIN}}$1",
		"{{user.name}} {PIN}": "{{user.name}} {PIN}",
	} {
		got, err := named.Fill(text)
		if err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAnUnknownNameIsRefusedOnlyWhenThereAreSecrets(t *testing.T) {
	_, err := Named{"PIN": "0815", "KEY": "walnut"}.Fill("{{PIM}}")
	if err == nil || err.Error() != "there is no secret PIM. The secrets are: KEY, PIN" {
		t.Errorf("got %v", err)
	}
	got, err := Named{}.Fill("{{PIM}}")
	if err != nil || got != "{{PIM}}" {
		t.Errorf("with no secrets, got %q, %v", got, err)
	}
}
