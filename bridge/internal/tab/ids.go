package tab

import (
	"cmp"
	"fmt"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/internal/wire"
)

// maxGoneIDs is how many ids may pile up before those that are not on the page are forgotten.
const maxGoneIDs = 100_000

// idTable makes ids unique across frames: the first document to use an id keeps it as it is.
type idTable struct {
	owners map[string]Element
	// orphans holds the ids of frame documents that went away since the agent last looked.
	orphans map[string]bool
	// kept is how many ids were left when the table was last pruned.
	kept int
}

func (t *idTable) release(d *Document) {
	for id, owner := range t.owners {
		if owner.Document == d {
			delete(t.owners, id)
			put(&t.orphans, id, true)
		}
	}
}

// prune bounds the table on a page that runs for days. Each document still refuses its own old ids.
func (t *idTable) prune(view *state.View) {
	if len(t.owners) < t.kept+maxGoneIDs {
		return
	}
	present := map[string]bool{}
	for _, e := range view.Entries {
		for _, item := range state.WithIDs(e.Item) {
			present[item.ID] = true
		}
	}
	for id, owner := range t.owners {
		if !present[id] {
			delete(t.owners, id)
			delete(owner.Document.renamed, owner.Local)
		}
	}
	t.kept = len(t.owners)
}

func put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}

// PublicID returns the id for agents of one of the document's own ids, and reserves it.
func (d *Document) PublicID(local string) string {
	if renamed, ok := d.renamed[local]; ok || local == "" {
		return renamed
	}
	table, own := &d.tab.ids, Element{d, local}
	base := d.withoutSecretWords(local)
	id := base
	for n := 2; ; n++ {
		if owner, taken := table.owners[id]; !taken || owner == own {
			break
		}
		id = fmt.Sprintf("%s-f%d", base, n)
	}
	put(&table.owners, id, own)
	if id != local {
		put(&d.renamed, local, id)
	}
	return id
}

// knownAs is PublicID for an id that no element may have, and which must not be reserved.
func (d *Document) knownAs(local string) string { return cmp.Or(d.renamed[local], local) }

// Rename gives an item from the document its ids for agents.
func (d *Document) Rename(item *wire.Item) {
	d.learnSecretWords(*item)
	item.ID = d.PublicID(item.ID)
	for i := range item.Parts {
		item.Parts[i].ID = d.PublicID(item.Parts[i].ID)
	}
}

// RenameIn corrects the ids in a message from the document.
func (d *Document) RenameIn(message string) string {
	if len(d.renamed) == 0 {
		return message
	}
	words := strings.Split(message, " ")
	for i, word := range words {
		words[i] = d.knownAs(word)
	}
	return strings.Join(words, " ")
}
