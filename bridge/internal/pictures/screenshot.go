// Package pictures takes screenshots, and lists what is drawn on a canvas.
package pictures

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"agentweb/bridge/internal/picture"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxInlineSide = 2000
	// Scaled to less than this, text is illegible, so the picture is saved at full size.
	minInlineScale = 0.5
	maxInlineBytes = 1 << 20
	// Chrome draws no larger picture.
	maxCapturedSide = 16384
	defaultQuality  = 80
)

// Camera takes pictures of one tab.
type Camera struct{ tab *tab.Tab }

// New returns the camera of a tab.
func New(t *tab.Tab) Camera { return Camera{t} }

// Screenshot says what to capture, and how.
type Screenshot struct {
	EID                string
	FullPage, Annotate bool
	// Format is png or jpeg. When empty, Path or Quality decides.
	Format            string
	Quality, MaxWidth int
	Path              string
}

// shot is a picture in the making. Its area is in the coordinates that click takes.
type shot struct {
	Screenshot
	surface wire.Surface
	area    wire.Box
	scale   float64
	notes   []*reply.Node
	draw    func(*picture.Picture)
	// fold undoes what was done to the page for a picture of all of it.
	fold func()
}

// Screenshot captures the viewport, the whole page or an element.
func (c Camera) Screenshot(ctx context.Context, request Screenshot) (*reply.Node, error) {
	s, err := c.frameShot(ctx, request)
	defer s.fold()
	if err == nil && request.Annotate {
		err = c.annotate(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	return c.deliver(ctx, s, "screenshot", func(*reply.Node) {})
}

// frameShot returns a shot that must be folded, even with an error.
func (c Camera) frameShot(ctx context.Context, request Screenshot) (s *shot, err error) {
	s = &shot{Screenshot: request, fold: func() {}}
	if request.EID != "" && request.FullPage {
		return s, fault.Invalid("Give eid or fullPage, not both.")
	}
	switch {
	case request.EID != "":
		s.area, err = c.bringIntoView(ctx, request.EID)
	case request.FullPage:
		s.notes, s.fold, err = c.unfold(ctx)
	default:
		err = c.tab.Refresh(ctx)
	}
	if err == nil {
		s.surface, err = extractor.Surface(ctx, c.tab.Main(), wire.SurfaceRequest{})
	}
	if err != nil {
		return s, err
	}
	view := s.surface.Viewport
	whole := wire.Box{X: -view.X, Y: -view.Y, Width: s.surface.Width, Height: s.surface.Height}
	if request.FullPage {
		s.area = whole
	} else if request.EID == "" {
		s.area = wire.Box{Width: view.Width, Height: view.Height}
	} else {
		s.area = overlap(s.area, whole)
	}
	if request.EID != "" && (s.area.Width < 1 || s.area.Height < 1) {
		return s, fault.New(fault.NotFound, "%s has no visible area. Take a screenshot of the page.", request.EID)
	}
	if max(s.area.Width, s.area.Height) > maxCapturedSide {
		s.notes = append(
			s.notes,
			reply.Comment(
				"Cut at %d of %s×%s pixels. Scroll, or give an eid, for the rest",
				maxCapturedSide,
				tab.Pixels(s.area.Width),
				tab.Pixels(s.area.Height),
			),
		)
		s.area.Width, s.area.Height = min(s.area.Width, maxCapturedSide), min(s.area.Height, maxCapturedSide)
	}
	if request.FullPage {
		s.notes = append(s.notes, c.tab.WindowNote(ctx, tab.Element{}, "shown", true))
	}
	s.chooseEncoding()
	return s, nil
}

func (s *shot) chooseEncoding() {
	extension := strings.ToLower(filepath.Ext(s.Path))
	if s.Format == "" && (extension == ".jpg" || extension == ".jpeg" || (s.Quality > 0 && extension == "")) {
		s.Format = "jpeg"
	}
	s.Format = cmp.Or(s.Format, "png")
	if s.Format == "png" {
		s.Quality = 0
	} else {
		s.Quality = cmp.Or(s.Quality, defaultQuality)
	}
	s.scale = 1
	if s.MaxWidth > 0 {
		s.scale = min(1, float64(s.MaxWidth)/s.area.Width)
	}
	inline := maxInlineSide / max(s.area.Width, s.area.Height)
	if s.Path == "" && inline >= minInlineScale {
		s.scale = min(s.scale, inline)
	}
}

func (c Camera) bringIntoView(ctx context.Context, eid string) (wire.Box, error) {
	e, err := c.tab.Element(ctx, eid)
	if err != nil {
		return wire.Box{}, err
	}
	return e.Reveal(ctx)
}

func overlap(a, b wire.Box) wire.Box {
	x, y := math.Round(max(a.X, b.X)), math.Round(max(a.Y, b.Y))
	return wire.Box{
		X:      x,
		Y:      y,
		Width:  math.Round(min(a.X+a.Width, b.X+b.Width)) - x,
		Height: math.Round(min(a.Y+a.Height, b.Y+b.Height)) - y,
	}
}

func (s *shot) pixelsOf(box wire.Box) image.Rectangle {
	at := func(value, origin float64) int { return int(math.Round((value - origin) * s.scale)) }
	return image.Rect(
		at(box.X, s.area.X),
		at(box.Y, s.area.Y),
		at(box.X+box.Width, s.area.X),
		at(box.Y+box.Height, s.area.Y),
	)
}

func (c Camera) capture(ctx context.Context, s *shot) ([]byte, image.Point, error) {
	if err := c.coverSecrets(ctx, s); err != nil {
		return nil, image.Point{}, err
	}
	view, area := s.surface.Viewport, s.area
	size := s.pixelsOf(area).Size()
	size = image.Pt(max(1, size.X), max(1, size.Y))
	data, err := c.captureDrawn(ctx, s.EID, driver.Shot{
		X:           area.X + view.X,
		Y:           area.Y + view.Y,
		Width:       area.Width,
		Height:      area.Height,
		Scale:       s.scale / s.surface.Ratio,
		JPEGQuality: s.Quality,
		Beyond:      area.X < 0 || area.Y < 0 || area.X+area.Width > view.Width || area.Y+area.Height > view.Height,
	})
	if err != nil || (s.draw == nil && picture.HasSize(data, size)) {
		return data, size, err
	}
	drawn, err := picture.Decode(data, size)
	if err != nil {
		return nil, size, err
	}
	if s.draw != nil {
		s.draw(drawn)
	}
	data, err = drawn.Encode(s.Quality)
	return data, size, err
}

// captureDrawn tries again when an element of a frame comes out blank, since the frame's own process may lag.
func (c Camera) captureDrawn(ctx context.Context, eid string, area driver.Shot) ([]byte, error) {
	const maxCaptures = 5
	if eid == "" {
		return c.tab.Page().Capture(ctx, area)
	}
	e, err := c.tab.Element(ctx, eid)
	if err != nil {
		return nil, err
	}
	for captures := 1; ; captures++ {
		data, err := c.tab.Page().Capture(ctx, area)
		if err != nil || e.Document == c.tab.Main() || captures == maxCaptures || !picture.IsBlank(data) {
			return data, err
		}
		if err := extractor.AwaitScreen(ctx, e.Document); err != nil {
			return nil, err
		}
	}
}

// deliver answers with the picture, or with the path of one that is large or was asked for as a file.
func (c Camera) deliver(ctx context.Context, s *shot, kind string, describe func(*reply.Node)) (*reply.Node, error) {
	data, size, err := c.capture(ctx, s)
	if err != nil {
		return nil, err
	}
	result := reply.Result(kind).Attr("size", fmt.Sprintf("%dx%d", size.X, size.Y)).Add(s.notes...)
	describe(result)
	if s.area.X != 0 || s.area.Y != 0 {
		result.Attr("origin", tab.Pixels(s.area.X)+","+tab.Pixels(s.area.Y))
	}
	if s.scale != 1 {
		result.Attr("scale", strconv.FormatFloat(s.scale, 'g', 4, 64))
		result.Add(reply.Comment("Divide a position in the picture by scale to get CSS pixels"))
	}
	small := max(size.X, size.Y) <= maxInlineSide && len(data) <= maxInlineBytes
	if s.Path == "" && small && c.tab.Workspace.Settings.ImageResponses != "omit" {
		return result.Attach(reply.Image{MIMEType: "image/" + s.Format, Data: data}), nil
	}
	path, err := c.tab.Workspace.Save(cmp.Or(s.Path, kind+"."+s.Format), data)
	return result.Attr("path", path), err
}

// Encoded returns a picture and writes no file. The request's Path only decides the format.
func (c Camera) Encoded(ctx context.Context, request Screenshot) ([]byte, error) {
	s, err := c.frameShot(ctx, request)
	defer s.fold()
	if err != nil {
		return nil, err
	}
	data, _, err := c.capture(ctx, s)
	return data, err
}
