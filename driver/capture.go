package driver

import (
	"cmp"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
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

// Stretch makes this page's viewport as tall as a picture needs, until the function that it returns is called.
func (p *Page) Stretch(ctx context.Context, width, height int) (restore func(), _ error) {
	screen := p.context.Emulation().Screen
	usual := emulation.SetDeviceMetricsOverrideParams{
		Width: int64(screen.Width), Height: int64(screen.Height), DeviceScaleFactor: screen.Scale, Mobile: screen.Mobile,
		ScreenWidth: int64(screen.Width), ScreenHeight: int64(screen.Height),
	}
	tall := usual
	tall.Width, tall.Height = cmp.Or(usual.Width, int64(width)), int64(height)
	_, err := callRenderer(ctx, p.session, emulation.SetDeviceMetricsOverride, tall)
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), captureTimeout)
		defer cancel()
		// A page that does not answer has got the command all the same.
		if screen == (Screen{}) {
			_, _ = callRenderer(ctx, p.session, emulation.ClearDeviceMetricsOverride, cdp.Empty{})
		} else {
			_, _ = callRenderer(ctx, p.session, emulation.SetDeviceMetricsOverride, usual)
		}
	}, err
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
	unlessWatched := func(do func()) {
		p.browser.update(func() {
			if p.viewing.watchers == 0 {
				do()
			}
		})
	}
	// No frame is acknowledged, so Chrome sends only the first few.
	tiny := page.StartScreencastParams{Format: "jpeg", MaxWidth: 16, MaxHeight: 16}
	unlessWatched(func() { post(p.session, page.StartScreencast, tiny) })
	return func() { unlessWatched(func() { post(p.session, page.StopScreencast, cdp.Empty{}) }) }
}
