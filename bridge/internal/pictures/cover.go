package pictures

import (
	"context"
	"image"
	"unicode/utf16"

	"agentweb/bridge/internal/picture"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/wire"
)

// coverSecrets has the shot painted over wherever a field or a text holds a secret.
func (c Camera) coverSecrets(ctx context.Context, s *shot) error {
	var covers []image.Rectangle
	for _, d := range c.tab.Documents() {
		boxes, err := c.locateSecrets(ctx, d)
		if err != nil && d == c.tab.Main() {
			return err
		}
		if err != nil {
			s.notes = append(s.notes, reply.Comment("A frame did not answer, so secrets in it are not covered"))
		}
		for _, box := range boxes {
			if cover := s.pixelsOf(box).Inset(-1); cover.Overlaps(s.pixelsOf(s.area)) {
				covers = append(covers, cover)
			}
		}
	}
	if len(covers) == 0 {
		return nil
	}
	s.notes = append(s.notes, reply.Comment("Dark bars cover secrets"))
	drawRest := s.draw
	s.draw = func(drawn *picture.Picture) {
		for _, cover := range covers {
			drawn.Cover(cover)
		}
		if drawRest != nil {
			drawRest(drawn)
		}
	}
	return nil
}

// locateSecrets searches the document's text here, so that no secret is sent to a page that does not have it.
func (c Camera) locateSecrets(ctx context.Context, d *tab.Document) ([]wire.Box, error) {
	text, err := extractor.DrawnText(ctx, d)
	if err != nil {
		return nil, err
	}
	boxes, err := extractor.SecretBoxes(ctx, d, inUTF16(text, c.tab.Workspace.Vault.Find(text)))
	if err != nil || len(boxes) == 0 {
		return nil, err
	}
	place, err := c.placer(ctx, d)
	for i, box := range boxes {
		boxes[i] = place(box)
	}
	return boxes, err
}

// inUTF16 takes ranges that are in order.
func inUTF16(text string, ranges []secrets.Range) []wire.Span {
	bytes, units := 0, 0
	advanceTo := func(offset int) int {
		for _, char := range text[bytes:offset] {
			units += utf16.RuneLen(char)
		}
		bytes = offset
		return units
	}
	spans := make([]wire.Span, len(ranges))
	for i, r := range ranges {
		spans[i].Start = advanceTo(r.Start)
		spans[i].End = advanceTo(r.End)
	}
	return spans
}
