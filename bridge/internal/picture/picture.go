// Package picture resizes screenshots and draws on them, so that the page itself is never touched.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	glyphWidth, labelHeight = 7, 13
	// minGridLabelGap keeps the numbers on a fine grid from running together.
	minGridLabelGap = 36
)

var (
	palette = []color.RGBA{
		{200, 0, 60, 255},
		{0, 90, 200, 255},
		{0, 120, 60, 255},
		{150, 60, 0, 255},
		{120, 0, 170, 255},
	}
	gridLine = color.NRGBA{255, 0, 120, 90}
)

// Picture is a screenshot being drawn on.
type Picture struct {
	pixels *image.RGBA
	labels []image.Rectangle
}

// HasSize reports whether an encoded picture has this size.
func HasSize(data []byte, size image.Point) bool {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && config.Width == size.X && config.Height == size.Y
}

// IsBlank reports whether an encoded picture has only one colour.
func IsBlank(data []byte) bool {
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return false
	}
	bounds := decoded.Bounds()
	first := decoded.At(bounds.Min.X, bounds.Min.Y)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if decoded.At(x, y) != first {
				return false
			}
		}
	}
	return true
}

// Decode reads a PNG or JPEG, and brings it to a size.
func Decode(data []byte, size image.Point) (*Picture, error) {
	source, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the screenshot is unreadable: %w", err)
	}
	p := &Picture{pixels: image.NewRGBA(image.Rectangle{Max: size})}
	if source.Bounds().Size() == size {
		draw.Copy(p.pixels, image.Point{}, source, source.Bounds(), draw.Src, nil)
	} else {
		draw.BiLinear.Scale(p.pixels, p.pixels.Rect, source, source.Bounds(), draw.Src, nil)
	}
	return p, nil
}

// Encode writes a JPEG of this quality, or a PNG for 0.
func (p *Picture) Encode(quality int) ([]byte, error) {
	var out bytes.Buffer
	var err error
	if quality > 0 {
		err = jpeg.Encode(&out, p.pixels, &jpeg.Options{Quality: quality})
	} else {
		err = png.Encode(&out, p.pixels)
	}
	return out.Bytes(), err
}

// Cover paints a box over.
func (p *Picture) Cover(box image.Rectangle) { p.fill(box, color.Gray{Y: 48}) }

// Outline draws a box with an ASCII label, placed where it hides no earlier label if there is such a place.
func (p *Picture) Outline(box image.Rectangle, label string) {
	ink := palette[len(p.labels)%len(palette)]
	p.fill(image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+1), ink)
	p.fill(image.Rect(box.Min.X, box.Max.Y-1, box.Max.X, box.Max.Y), ink)
	p.fill(image.Rect(box.Min.X, box.Min.Y, box.Min.X+1, box.Max.Y), ink)
	p.fill(image.Rect(box.Max.X-1, box.Min.Y, box.Max.X, box.Max.Y), ink)
	above, below := image.Pt(box.Min.X, box.Min.Y-labelHeight), image.Pt(box.Min.X, box.Max.Y)
	place := p.labelBox(above, label)
	for _, corner := range []image.Point{above, below, {box.Max.X, box.Min.Y}, above.Sub(image.Pt(0, labelHeight)), below.Add(image.Pt(0, labelHeight))} {
		if tried := p.labelBox(corner, label); corner.Y >= 0 && !slices.ContainsFunc(p.labels, tried.Overlaps) {
			place = tried
			break
		}
	}
	p.labels = append(p.labels, place)
	p.write(place, label, ink)
}

// Grid draws numbered lines every spacing units. origin is the picture's corner, and scale its pixels for each unit.
func (p *Picture) Grid(origin image.Point, spacing int, scale float64) {
	size := p.pixels.Rect.Size()
	every := spacing * int(math.Ceil(minGridLabelGap/(float64(spacing)*scale)))
	lines := func(start, length int, line func(at int, label string)) {
		for unit := (start/spacing + 1) * spacing; float64(unit-start)*scale < float64(length); unit += spacing {
			label := ""
			if unit%every == 0 {
				label = strconv.Itoa(unit)
			}
			line(int(float64(unit-start)*scale), label)
		}
	}
	lines(origin.X, size.X, func(x int, label string) {
		p.fill(image.Rect(x, 0, x+1, size.Y), gridLine)
		p.write(p.labelBox(image.Pt(x, 0), label), label, palette[0])
	})
	lines(origin.Y, size.Y, func(y int, label string) {
		p.fill(image.Rect(0, y, size.X, y+1), gridLine)
		p.write(p.labelBox(image.Pt(0, y), label), label, palette[0])
	})
}

func (p *Picture) labelBox(corner image.Point, label string) image.Rectangle {
	width, size := len(label)*glyphWidth, p.pixels.Rect.Size()
	corner = image.Pt(max(0, min(corner.X, size.X-width)), max(0, min(corner.Y, size.Y-labelHeight)))
	return image.Rectangle{corner, corner.Add(image.Pt(width, labelHeight))}
}

func (p *Picture) write(box image.Rectangle, label string, paper color.Color) {
	p.fill(box, paper)
	pen := font.Drawer{Dst: p.pixels, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(box.Min.X, box.Max.Y-3)}
	pen.DrawString(label)
}

func (p *Picture) fill(box image.Rectangle, ink color.Color) {
	draw.Draw(p.pixels, box, image.NewUniform(ink), image.Point{}, draw.Over)
}
