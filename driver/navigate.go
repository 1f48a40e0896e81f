package driver

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// ErrEndOfHistory means that there is no page to go back or forward to.
var ErrEndOfHistory = errors.New("no such history entry")

// A navigation or popup that was asked for and has not begun by now never will.
const startGrace = 500 * time.Millisecond

// Navigate loads a URL. It returns once a document has arrived or a download has begun.
func (p *Page) Navigate(ctx context.Context, url string) error {
	downloads := len(p.context.Downloads())
	p.browser.update(p.revive)
	// A document can overtake a new tab's set-up, and would then start with no hook and send no events.
	if err := p.browser.until(ctx, func() bool { return p.setUp || !p.own || isClosed(p.halted) }); err != nil {
		return err
	}
	result, err := callRenderer(ctx, p.session, page.Navigate, page.NavigateParams{URL: url})
	var rejected *RejectedError
	switch {
	case errors.As(err, &rejected):
		return &NavigationError{rejected.Reason}
	case err != nil:
		return err
	case result.IsDownload:
		return p.awaitDownload(ctx, downloads)
	case result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		return &NavigationError{result.ErrorText}
	}
	// The browser answers before the renderer tells of the document, and the last one's events may still come in between.
	err = p.browser.until(ctx, func() bool {
		return result.LoaderID == "" || isClosed(p.halted) || slices.Contains(p.main.loaders, result.LoaderID)
	})
	if err != nil {
		return err
	}
	return p.awaitArrival(ctx, -1)
}

// revive lets commands through to a crashed page, which a navigation gives a new renderer.
func (p *Page) revive() {
	p.crashed = false
	p.resume()
}

// Traverse moves through history by delta entries.
func (p *Page) Traverse(ctx context.Context, delta int) error {
	history, err := callBrowser(ctx, p.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	index := int(history.CurrentIndex) + delta
	// The blank page that every tab starts with is no place to go back to.
	if index < 0 || index >= len(history.Entries) ||
		(index == 0 && delta < 0 && history.Entries[0].URL == "about:blank") {
		return ErrEndOfHistory
	}
	return move(
		ctx,
		p,
		page.NavigateToHistoryEntry,
		page.NavigateToHistoryEntryParams{EntryID: history.Entries[index].ID},
	)
}

// Reload loads the present document again.
func (p *Page) Reload(ctx context.Context) error {
	if p.prompts.asksBeforeReload() {
		return ErrDialog
	}
	return move(ctx, p, page.Reload, page.ReloadParams{})
}

func move[P any](ctx context.Context, p *Page, command cdp.Command[P, cdp.Empty], params P) error {
	var before int
	p.browser.update(func() {
		p.revive()
		before = p.moves()
	})
	if _, err := callRenderer(ctx, p.session, command, params); err != nil && !errors.Is(err, ErrDocumentGone) {
		return err
	}
	return p.awaitArrival(ctx, before)
}

func (p *Page) moves() (total int) {
	for _, f := range p.frames {
		total += f.moves
	}
	return total
}

// awaitArrival waits until no navigation is under way, and the count of moves is not the given one.
func (p *Page) awaitArrival(ctx context.Context, moves int) error {
	began := false
	err := p.browser.until(ctx, func() bool {
		moving := p.main.navigation != nil && p.main.navigation.started
		began = began || moving
		return isClosed(p.halted) || (!moving && (began || p.moves() != moves))
	})
	if err != nil {
		return err
	}
	return p.Halted()
}

// StopLoading abandons a navigation that is under way.
func (p *Page) StopLoading(ctx context.Context) {
	_, _ = callBrowser(ctx, p.session, page.StopLoading, cdp.Empty{}) // there may be nothing to stop
	p.browser.update(func() { p.main.navigation = nil })
}

// Probe returns once the page's main thread is free to answer.
func (p *Page) Probe(ctx context.Context) error {
	_, err := callRenderer(ctx, p.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	return err
}

// Interrupt stops the script that is running in the page.
func (p *Page) Interrupt(ctx context.Context) error {
	_, err := callRenderer(ctx, p.session, runtime.TerminateExecution, cdp.Empty{})
	return err
}

// Progress is how far a page has got with what began after some Mark.
type Progress struct {
	// Leaving is the address of a navigation that has brought no document yet.
	Leaving string
	// Arrived says that a new main document came; Parsed and Loaded describe the present one.
	Arrived, Parsed, Loaded bool
	// Frames lists child frames that are still loading.
	Frames []string
	// Opening says that a new page or a download is on its way.
	Opening  bool
	Requests []Request
	// Answers counts all answers so far, to tell whether any came between two reports.
	Answers int
}

// Progress reports the unfinished work that began after since.
func (p *Page) Progress(since Mark) Progress {
	return locked(p.browser, func() Progress {
		progress := Progress{Arrived: p.main.committed > since, Parsed: p.main.parsed, Loaded: p.main.loaded}
		for _, f := range p.frames {
			n := f.navigation
			moving := n != nil && (n.started || time.Since(n.asked) < startGrace)
			switch {
			case f == p.main && moving:
				progress.Leaving = n.url
			case f.parent.isInPDF():
				// Chrome's viewer is no work of the page's.
			case f != p.main && moving && n.mark > since:
				progress.Frames = append(progress.Frames, n.url)
			case f != p.main && f.committed > since && !f.parsed:
				progress.Frames = append(progress.Frames, f.url)
			}
		}
		if time.Since(p.popupAskedAt) > startGrace {
			p.awaitedPopups = 0
		}
		progress.Opening = p.awaitedPopups > 0 || p.isOpening(since)
		progress.Requests, progress.Answers = p.network.unfinished(since), p.network.answers
		return progress
	})
}

// isOpening reports whether a download is running, or a popup has yet to learn its address.
func (p *Page) isOpening(since Mark) bool {
	for _, download := range p.context.downloads {
		if download.page == p && download.mark > since && download.State == "" {
			return true
		}
	}
	for _, other := range p.context.pages {
		if other.opener == p && time.Since(p.popupAskedAt) < startGrace &&
			(other.url == "" || other.main.navigation != nil) {
			return true
		}
	}
	return false
}
