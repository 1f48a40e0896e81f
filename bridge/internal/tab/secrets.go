package tab

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"agentweb/bridge/internal/state"
	"agentweb/internal/extractor"
	"agentweb/internal/wire"
)

// FillSecrets puts the values of named secrets in place of their names, in text that is for this document.
func (d *Document) FillSecrets(ctx context.Context, text string) (_ string, err error) {
	space, origin := d.tab.Workspace, ""
	if space.Secrets.HasBound(text) {
		// The document is asked, since a frame's address says nothing of one that is sandboxed or written by its parent.
		origin, err = extractor.Origin(ctx, d)
		if err != nil {
			return "", err
		}
	}
	return space.Reveal(text, origin)
}

// learnSecretWords notes the words of the secrets that an item shows. Ids are made of words, and cannot be masked.
func (d *Document) learnSecretWords(item wire.Item) {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	text := state.Text(item)
	for _, found := range d.tab.Workspace.Vault.FindKnown(text) {
		secret := strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text[found.Start:found.End]))
		for word := range strings.FieldsFuncSeq(secret, isSeparator) {
			put(&d.secretWords, word, true)
		}
	}
}

// withoutSecretWords leaves an id that has been given out as it is.
func (d *Document) withoutSecretWords(local string) string {
	if len(d.secretWords) == 0 || d.tab.ids.owners[local] == (Element{d, local}) {
		return local
	}
	words := strings.Split(local, "-")
	kind, rest := words[0], slices.DeleteFunc(words[1:], d.isSecretWord)
	if len(rest) == 0 && len(words) > 1 {
		rest = []string{"secret"}
	}
	return strings.Join(append([]string{kind}, rest...), "-")
}

// isSecretWord allows for an id's having only the start of a long word.
func (d *Document) isSecretWord(word string) bool {
	const shortestStart = 5
	for secret := range d.secretWords {
		if word == secret || (len(word) >= shortestStart && strings.HasPrefix(secret, word)) {
			return true
		}
	}
	return false
}
