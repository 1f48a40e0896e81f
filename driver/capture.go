package driver

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

const captureTimeout = 30 * time.Second

// Shot says what to capture. The area is in CSS pixels from the document's top left corner.
type Shot struct {
	X, Y, Width, Height float64
	// Scale is image pixels for each device pixel.
	Scale float64
	// Beyond is set when the area reaches outside the viewport.
	Beyond bool
	// JPEGQuality is 0 for PNG.
	JPEGQuality int
}

// Capture returns an encoded picture of part of the page.
func (p *Page) Capture(ctx context.Context, shot Shot) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, captureTimeout)
	defer cancel()
	params := page.CaptureScreenshotParams{
		Format: "png", CaptureBeyondViewport: &shot.Beyond,
		Clip: &page.Viewport{X: shot.X, Y: shot.Y, Width: shot.Width, Height: shot.Height, Scale: shot.Scale},
	}
	if shot.JPEGQuality > 0 {
		params.Format, params.Quality = "jpeg", new(int64(shot.JPEGQuality))
	}
	result, err := callRenderer(ctx, p.session, page.CaptureScreenshot, params)
	return result.Data, err
}

// Paper says how to print. Its sides are in inches.
type Paper struct {
	Width, Height float64
	Landscape     bool
	Pages         string
}

// PDF prints the page.
func (p *Page) PDF(ctx context.Context, paper Paper) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, captureTimeout)
	defer cancel()
	result, err := callRenderer(ctx, p.session, page.PrintToPDF, page.PrintToPDFParams{
		PaperWidth:      paper.Width,
		PaperHeight:     paper.Height,
		Landscape:       &paper.Landscape,
		PageRanges:      paper.Pages,
		PrintBackground: new(true),
	})
	return result.Data, err
}

// KeepDrawing gives a tab that may lie behind another its full rate of frames, until stop is called.
// Chrome draws such a tab about once a second, so its animations crawl, unless something captures it.
func (p *Page) KeepDrawing() (stop func()) {
	if alone := locked(p.browser, func() bool { return len(p.context.pages) == 1 }); alone && !p.browser.shared {
		return func() {}
	}
	// No frame is acknowledged, so Chrome sends only the first few.
	post(p.session, page.StartScreencast, page.StartScreencastParams{Format: "jpeg", MaxWidth: 16, MaxHeight: 16})
	return func() { post(p.session, page.StopScreencast, cdp.Empty{}) }
}
