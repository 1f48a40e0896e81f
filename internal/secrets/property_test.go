package secrets

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"
)

var pieces = []string{
	"a", "Z", "7", " ", "-", "é", "語", "😀", `"`, "'", `\`, `\n`, "\n", "<", ">", "&", "%", "+", "/", "#", "=", "$1",
	"{{KEY}}",
}

// eachSeed runs a property on fixed seeds, a hundred for each that SEEDS asks for.
func eachSeed(t *testing.T, property func(t *testing.T, random *rand.Rand)) {
	hundreds, _ := strconv.Atoi(os.Getenv("SEEDS"))
	for seed := range 100 * cmp.Or(hundreds, 3) {
		property(t, rand.New(rand.NewPCG(uint64(seed), 0)))
		if t.Failed() {
			t.Fatalf("the seed is %d", seed)
		}
	}
}

// randomSecret is long and odd enough for a vault to remember.
func randomSecret(random *rand.Rand) string {
	var secret strings.Builder
	for range random.IntN(8) {
		secret.WriteString(pieces[random.IntN(len(pieces))])
	}
	fmt.Fprintf(&secret, "%06d", random.IntN(1e6))
	for range random.IntN(8) {
		secret.WriteString(pieces[random.IntN(len(pieces))])
	}
	return secret.String()
}

func TestKnownSecretsAreMaskedWholeAndNothingElseChanges(t *testing.T) {
	inJSON := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	inXML := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		var vault Vault
		text, want := "", ""
		for range 1 + random.IntN(5) {
			secret := randomSecret(random)
			vault.Add(secret)
			forms := []string{secret, inJSON(secret), inXML(secret), url.QueryEscape(secret), url.PathEscape(secret)}
			text += "(" + forms[random.IntN(len(forms))] + ") "
			want += "(*) "
			// After each secret, since the vault keeps what it built for the ones before.
			expectMasking(t, vault.Text, map[string]string{text: want})
		}
	})
}

func TestASecretInAnAddressIsMaskedThoughNeverSeen(t *testing.T) {
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		secret := randomSecret(random)
		user := url.UserPassword("ada", secret).String()
		expectMasking(t, new(Vault).Text, map[string]string{
			"/in?a=1&token=" + url.QueryEscape(secret) + "&b=2": "/in?a=1&token=*&b=2",
			"https://" + user + "@shop.test/":                   "https://ada:*@shop.test/",
		})
	})
}

func TestAnyValueComesBackFromAFileAndIsTypedAsItIs(t *testing.T) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		want := Named{"KEY": randomSecret(random), "OTHER": randomSecret(random)}
		content := fmt.Sprintf("KEY=\"%s\" # a comment\nOTHER=\"%s\"", escape(want["KEY"]), escape(want["OTHER"]))
		named, err := load(t, content)
		if err != nil || !maps.Equal(named, want) {
			t.Errorf("%q gives %q, %v", content, named, err)
		}
		typed, err := named.Fill("{{OTHER}}|{{KEY}}")
		if err != nil || typed != want["OTHER"]+"|"+want["KEY"] {
			t.Errorf("%q is typed as %q, %v", want, typed, err)
		}
	})
}

func TestExactlyOneCheckDigitMakesACardNumber(t *testing.T) {
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		start := fmt.Sprintf("4%014d", random.Int64N(1e14))
		masked := 0
		for digit := range 10 {
			if new(Vault).Data(start+strconv.Itoa(digit)) == Mask {
				masked++
			}
		}
		if masked != 1 {
			t.Errorf("%d numbers that start with %s are masked", masked, start)
		}
	})
}
