package secrets

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

// expectMasking maps texts to what they become, with * for the mask.
func expectMasking(t *testing.T, mask func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got := strings.ReplaceAll(mask(text), Mask, "*")
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestASeenValueIsMaskedUnlessItIsOrdinaryText(t *testing.T) {
	var vault Vault
	vault.Add("tulip-5521", "a1b2c", "Welcome", "")
	expectMasking(t, vault.Known, map[string]string{
		"xtulip-5521, tulip-5521": "x*, *",
		"a1b2c Welcome":           "a1b2c Welcome",
	})
}

func TestAPinnedValueIsMaskedFromThreeCharacters(t *testing.T) {
	var vault Vault
	for _, value := range []string{"cat", "is", ""} {
		vault.Pin(value)
	}
	expectMasking(t, vault.Known, map[string]string{"the cat is in": "the * is in"})
}

func TestASecretIsMaskedInEachSpelling(t *testing.T) {
	var vault Vault
	vault.Add(`a "b" <c>&1`, "4242 4242 4242 4242")
	expectMasking(t, vault.Known, map[string]string{
		`a \"b\" <c>&1`:                   "*",
		"a+%22b%22+%3Cc%3E%261":           "*",
		"a%20%22b%22%20%3Cc%3E%261":       "*",
		`a "b" &lt;c&gt;&amp;1`:           "*",
		"a &quot;b&quot; &lt;c&gt;&amp;1": "*",
		"4242424242424242":                "*",
		"4242-4242-4242-4242":             "*",
	})
}

func TestASecretIsMaskedHoweverThePageDrawsOrCutsIt(t *testing.T) {
	var vault Vault
	vault.Add("tulip  55(21)!", "(21)!-fern")
	expectMasking(t, vault.Known, map[string]string{
		"tulip 55(21)!":         "*",
		"TULIP\u00a0 55(21)!":   "*",
		"tulip%20%2055(21)!":    "*",
		"Key: tulip 5… and tu…": "Key: *… and tu…",
		"tulip 55(21)!-fern":    "*",
		"tulip 55":              "tulip 55",
	})
}

func TestASecretThatBeginsWithAnotherIsMaskedWhole(t *testing.T) {
	var vault Vault
	vault.Add("tulip-55", "tulip-5521-long")
	expectMasking(t, vault.Known, map[string]string{"tulip-5521-long tulip-55": "* *"})
}

func TestAFullVaultForgetsTheOldestSeenValueAndNoPinnedOne(t *testing.T) {
	var vault Vault
	vault.Pin("walnut")
	for i := range maxKnown + 1 {
		vault.Add(fmt.Sprintf("token-%d.", i))
	}
	expectMasking(t, vault.Known, map[string]string{"walnut token-0. token-1.": "* token-0. *"})
}

func TestASecretIsMaskedOnceAddedWhileOthersUseTheVault(t *testing.T) {
	var vault Vault
	var users sync.WaitGroup
	for i := range 20 {
		users.Go(func() {
			secret := fmt.Sprintf("token-%d.", i)
			vault.Add(secret)
			expectMasking(t, vault.Known, map[string]string{secret: "*"})
		})
	}
	users.Wait()
}
