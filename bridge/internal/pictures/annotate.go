package pictures

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"agentweb/bridge/internal/picture"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

func (c Camera) annotate(ctx context.Context, s *shot) error {
	labels, err := c.locateControls(ctx, s.FullPage)
	if err != nil {
		return err
	}
	labels = slices.DeleteFunc(
		labels,
		func(label wire.Label) bool { return !s.pixelsOf(label.Box).Overlaps(s.pixelsOf(s.area)) },
	)
	for i, label := range labels {
		// The font has no other letters.
		if strings.ContainsFunc(label.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
			labels[i].Text = "#" + strconv.Itoa(len(s.notes)+1)
			s.notes = append(s.notes, reply.Leaf("label", labels[i].Text).Attr("eid", label.Text))
		}
	}
	c.tab.Acknowledge()
	s.draw = func(drawn *picture.Picture) {
		for _, label := range labels {
			drawn.Outline(s.pixelsOf(label.Box), label.Text)
		}
	}
	return nil
}

// locateControls returns the id and the box of each control, in all frames.
func (c Camera) locateControls(ctx context.Context, wholePage bool) (labels []wire.Label, err error) {
	if err := c.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	for _, d := range c.tab.Documents() {
		request := wire.SurfaceRequest{Controls: "viewport"}
		if wholePage && d == c.tab.Main() {
			request.Controls = "all"
		}
		surface, err := extractor.Surface(ctx, d, request)
		if err != nil {
			return nil, err
		}
		place, err := c.placer(ctx, d)
		if err != nil {
			return nil, err
		}
		for _, control := range surface.Controls {
			labels = append(labels, wire.Label{Text: d.PublicID(control.Text), Box: place(control.Box)})
		}
	}
	return labels, nil
}

// placer is pageBox for many boxes of one document.
func (c Camera) placer(ctx context.Context, d *tab.Document) (func(wire.Box) wire.Box, error) {
	const side = 1000
	unit, err := d.PageBox(ctx, wire.Box{Width: side, Height: side})
	across, down := unit.Width/side, unit.Height/side
	return func(box wire.Box) wire.Box {
		return wire.Box{
			X:      unit.X + box.X*across,
			Y:      unit.Y + box.Y*down,
			Width:  box.Width * across,
			Height: box.Height * down,
		}
	}, err
}
