package secrets

import (
	"cmp"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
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

// writers each escape a text in their own way.
var writers = []func(string) string{
	strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace,
	strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace,
	strings.NewReplacer(`\`, `\\`, "#", `\#`, "<", "&lt;", "-", `\-`).Replace,
	strings.NewReplacer(" ", "%20", `"`, "%22", "<", "%3C", "é", "%E9", "語", "%26%2335486%3B").Replace,
	html.EscapeString,
	url.QueryEscape,
	url.PathEscape,
	func(text string) string {
		var out strings.Builder
		for _, unit := range utf16.Encode([]rune(text)) {
			if unit > '~' || strings.ContainsRune("\"'<>&\n\\", rune(unit)) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			} else {
				out.WriteByte(byte(unit))
			}
		}
		return out.String()
	},
}

func TestKnownSecretsAreMaskedWholeAndNothingElseChanges(t *testing.T) {
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		var vault Vault
		text, want := "", ""
		for range 1 + random.IntN(5) {
			secret := strings.TrimSpace(randomSecret(random))
			vault.Add(secret)
			for range random.IntN(3) {
				secret = writers[random.IntN(len(writers))](secret)
			}
			text += "(" + secret + ") "
			want += "(*) "
			// After each secret, since the vault keeps what it built for the ones before.
			expectMasking(t, vault.Known, map[string]string{text: want})
		}
	})
}

func TestAnyValueUnderASecretKeyIsMaskedAndRemembered(t *testing.T) {
	inJSON := writers[0]
	eachSeed(t, func(t *testing.T, random *rand.Rand) {
		secret := "k" + randomSecret(random) + "k"
		body, want := `{"password":"`+inJSON(secret)+`","user":"ada"}`, `{"password":"*","user":"ada"}`
		for range random.IntN(3) {
			body, want = inJSON(body), inJSON(want)
		}
		var vault Vault
		expectMasking(t, vault.Data, map[string]string{body: want})
		expectMasking(t, vault.Known, map[string]string{secret: "*"})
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
		key, other := randomSecret(random), randomSecret(random)
		content := fmt.Sprintf("KEY=\"%s\" # a comment\nOTHER=\"%s\"", escape(key), escape(other))
		named, err := load(t, content)
		if err != nil {
			t.Errorf("%q gives %v", content, err)
		}
		typed, err := named.Fill("{{OTHER}}|{{KEY}}", "", new(Vault))
		if err != nil || typed != other+"|"+key {
			t.Errorf("%q is typed as %q, %v", content, typed, err)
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
