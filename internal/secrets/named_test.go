package secrets

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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
		`KEY= # later`:               "",
		`KEY=#1`:                     "#1",
		"KEY=\"a\nb\"\n":             "a\nb",
		`KEY=`:                       "",
		`KEY=" a # b " # a comment`:  " a # b ",
		`KEY="a\nb \"c\" \\n \t"`:    "a\nb \"c\" \\n \\t",
		`KEY='a\n "b"'`:              `a\n "b"`,
		"\ufeff# keys\r\n\r\nKEY=語é": "語é",
	} {
		got, err := load(t, line)
		if err != nil || len(got) != 1 || got["KEY"].value != want {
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
	named := Named{"PIN": {value: "0815"}, "shop.key": {value: "{{PIN}}$1"}}
	for text, want := range map[string]string{
		"{{PIN}}-{{ PIN }}":   "0815-0815",
		"{{shop.key}}":        "{{PIN}}$1",
		"{{user.name}} {PIN}": "{{user.name}} {PIN}",
	} {
		got, err := named.Fill(text, "", new(Vault))
		if err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAnUnknownNameIsRefusedOnlyWhenThereAreSecrets(t *testing.T) {
	_, err := Named{"PIN": {value: "0815"}, "KEY": {value: "walnut"}}.Fill("{{PIM}}", "", new(Vault))
	if err == nil || err.Error() != "there is no secret PIM. The secrets are: KEY, PIN" {
		t.Errorf("got %v", err)
	}
	got, err := Named{}.Fill("{{PIM}}", "", new(Vault))
	if err != nil || got != "{{PIM}}" {
		t.Errorf("with no secrets, got %q, %v", got, err)
	}
}

func TestABoundSecretGoesOnlyToItsOrigins(t *testing.T) {
	named, err := load(t, "KEY__ORIGINS=shop.test, *.pay.test\nKEY=walnut-77\nCORS__ORIGINS=any")
	if err != nil || strings.Join(named.Names(), " ") != "CORS__ORIGINS KEY" {
		t.Fatalf("got %v, %v", named.Names(), err)
	}
	for origin, allowed := range map[string]bool{
		"https://shop.test": true, "http://eu.pay.test:81": true,
		"https://shop.test.other.test": false, "https://pay.test": false, "null": false, "file://": false, "": false,
	} {
		for _, text := range []string{"{{KEY}}", "copied: walnut-77"} {
			filled, err := named.Fill(text, origin, new(Vault))
			_, refused := errors.AsType[*MisplacedError](err)
			if refused == allowed || strings.Contains(filled, "walnut") != allowed {
				t.Errorf("%s for %q gives %q, %v", text, origin, filled, err)
			}
		}
	}
}

func TestABindingThatWouldNotHoldIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"PASWORD__ORIGINS=shop.test":        "Did you mean PASSWORD__ORIGINS",
		"password__origins=shop.test":       "Did you mean PASSWORD__ORIGINS",
		"PASSWORD__ORIGINS= # later":        "no origin is given",
		"PASSWORD__ORIGINS=shop.test/login": "is no origin",
	} {
		if _, err := load(t, "PASSWORD=walnut\n"+line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

// The codes are those of https://www.rfc-editor.org/rfc/rfc6238#appendix-B for the time 59.
func TestOneTimeCodes(t *testing.T) {
	const seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for value, want := range map[string]string{
		seed: "287082",
		"gezd gnbv gy3t qojq gezd gnbv gy3t qojq":           "287082",
		"otpauth://totp/Shop:ada?digits=8&secret=" + seed:   "94287082",
		"otpauth://totp/Shop:ada?period=50&secret=" + seed:  "287082",
		"otpauth://hotp/Shop:ada?counter=1&secret=" + seed:  "",
		"otpauth://totp/Shop:ada?digits=999&secret=" + seed: "",
		"otpauth://totp/Shop:ada":                           "",
		"walnut-1":                                          "",
	} {
		if got, ok := oneTimeCode(value, time.Unix(59, 0)); got != want || ok != (want != "") {
			t.Errorf("%s gives %q, want %q", value, got, want)
		}
	}
}
