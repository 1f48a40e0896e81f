package state

import (
	"cmp"
	"slices"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// maskedValue is how the extractor shows what a secret field holds.
const maskedValue = "••••"

// markEchoes marks the lines of a diff in which nothing changed but the value that the agent gave.
func markEchoes(regions []*reply.Node, before *Shown, entered map[string]string) {
	for _, region := range regions {
		for _, node := range region.Children() {
			line, isLine := node.Source().(*Line)
			if !isLine || node.Value("focused") != "" {
				continue
			}
			if given, wasEntered := entered[line.Item.ID]; wasEntered && isEcho(before.item(line), line.Item, given) {
				node.Implied()
			}
		}
	}
}

// item is how a line was when it was last shown.
func (s *Shown) item(line *Line) wire.Item {
	for _, entries := range [][]Entry{s.top, s.page} {
		isEarlier := func(e Entry) bool { return e.Document == line.Document && e.Key == line.Key }
		if at := slices.IndexFunc(entries, isEarlier); at >= 0 {
			return entries[at].Item
		}
	}
	return wire.Item{}
}

func isEcho(was, is wire.Item, given string) bool {
	value := Attribute(is, "val")
	start, isCut := strings.CutSuffix(value, "…")
	holds := value == given || (value == maskedValue && given != "") || (isCut && strings.HasPrefix(given, start))
	if is.Tag == "chk" || is.Tag == "rad" {
		holds = given == cmp.Or(Attribute(is, "checked"), "false")
	}
	// A placeholder shows only while its field is empty.
	own := []string{"val", "checked", "placeholder"}
	return holds && signature(without(was, own)) == signature(without(is, own))
}

func without(item wire.Item, names []string) wire.Item {
	var attrs []string
	for pair := range slices.Chunk(item.Attrs, 2) {
		if !slices.Contains(names, pair[0]) {
			attrs = append(attrs, pair...)
		}
	}
	item.Attrs = attrs
	return item
}
