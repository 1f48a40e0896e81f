package tab

import (
	"context"
	"strings"

	"agentweb/internal/extractor"
	"agentweb/internal/reply"
)

// HiddenNote says where a control with a text in its label may be brought out. It gives none of the hidden text.
func HiddenNote(ctx context.Context, t *Tab, text string) *reply.Node {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	for _, d := range t.Documents() {
		places, err := extractor.PlacesOfHidden(ctx, d, text)
		if err != nil || len(places) == 0 {
			continue
		}
		for i, id := range places {
			places[i] = d.PublicID(id)
		}
		return reply.Comment("A hidden control matches. A hover or a click at %s may show it", strings.Join(places, ", "))
	}
	return nil
}
