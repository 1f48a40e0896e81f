package pictures

import (
	"context"
	"slices"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// A box that takes less of the viewport than this is a widget, and not the page's content.
	leastShare = 0.25
	// A box whose height is a share of the viewport's opens only by that share each time.
	maxStretches  = 6
	maxImagesWait = 5 * time.Second
)

// unfold makes the page show all that it has: it loads lazy images, and makes the viewport tall enough for an
// application that scrolls inside a box. It returns what the picture must be told with, and what folds it again.
func (c Camera) unfold(ctx context.Context) (notes []*reply.Node, fold func(), err error) {
	fold = func() {}
	if err := c.tab.Refresh(ctx); err != nil {
		return nil, fold, err
	}
	defer c.tab.Page().KeepDrawing()()
	view := c.tab.View().Page
	stretch := stretching{Camera: c, view: view, height: view.Height, restore: func() {}}
	fold = func() { stretch.undo(context.WithoutCancel(ctx)) }
	if err := stretch.run(ctx); err != nil {
		return nil, fold, err
	}
	if stretch.height > view.Height {
		notes = append(notes, reply.Comment("The window was made taller for this, so its pixels are not those of click"))
	}
	if stretch.hidden > 1 {
		const advice = "A box that scrolls still hides %d pixels. Scroll it, and take another picture"
		notes = append(notes, reply.Comment(advice, stretch.hidden))
	}
	bounded, cancel := context.WithTimeout(ctx, tab.WholeReadTimeout)
	defer cancel()
	if err := extractor.ScrollThrough(bounded, c.tab.Main(), maxCapturedSide); err != nil {
		return nil, fold, err
	}
	if err := c.tab.Until(ctx, time.Now().Add(maxImagesWait), func() bool { return !c.isLoadingImages() }); err != nil {
		return nil, fold, err
	}
	if c.isLoadingImages() {
		notes = append(notes, reply.Comment("Some images were still loading"))
	}
	return notes, fold, extractor.AwaitPaint(ctx, c.tab.Main())
}

func (c Camera) isLoadingImages() bool {
	isImage := func(r driver.Request) bool { return r.Type == "image" }
	return slices.ContainsFunc(c.tab.Page().Progress(0).Requests, isImage)
}

type stretching struct {
	Camera
	// view is the page as it was, and height the viewport's now. hidden is what the largest box still hides.
	view           wire.Page
	height, hidden int
	restore        func()
}

func (s *stretching) run(ctx context.Context) error {
	s.hidden = s.measure(ctx)
	for round := 0; round < maxStretches && s.hidden > 1 && s.height < maxCapturedSide; round++ {
		height, hidden := s.height, s.hidden
		if err := s.resize(ctx, min(maxCapturedSide, height+hidden)); err != nil {
			return err
		}
		if s.hidden >= hidden {
			// The box has a height of its own.
			return s.resize(ctx, height)
		}
	}
	return nil
}

func (s *stretching) resize(ctx context.Context, height int) (err error) {
	s.height = height
	if s.restore, err = s.tab.Page().Stretch(ctx, s.view.Width, height); err != nil {
		return err
	}
	if err := extractor.AwaitPaint(ctx, s.tab.Main()); err != nil {
		return err
	}
	if err := s.tab.Refresh(ctx); err != nil {
		return err
	}
	s.hidden = s.measure(ctx)
	return nil
}

// measure passes over a frame that does not answer.
func (s *stretching) measure(ctx context.Context) (hidden int) {
	for _, d := range s.tab.Documents() {
		overflow, _ := extractor.Overflow(ctx, d, leastShare*float64(s.view.Width*s.view.Height))
		hidden = max(hidden, overflow)
	}
	return hidden
}

func (s *stretching) undo(ctx context.Context) {
	s.restore()
	for _, d := range s.tab.Documents() {
		d.Try(ctx, extractor.ScrollBack)
	}
}
