package driver

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"agentweb/internal/address"
)

// Dialog is a confirm, prompt or beforeunload question that waits for an answer.
type Dialog struct {
	Type, Message, Default string
}

func (s *cdpSession) onDialogOpening(e *page.EventJavascriptDialogOpening) {
	p := s.page
	// An alert has one possible answer, so it is given at once.
	if e.Type == "alert" {
		p.context.notify(Notice{Kind: AlertShown, Page: p, Text: e.Message})
		post(s, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	p.dialog, p.dialogURL = &Dialog{string(e.Type), e.Message, e.DefaultPrompt}, e.URL
	p.halt()
}

func (s *cdpSession) onDialogClosed(e *page.EventJavascriptDialogClosed) {
	p := s.page
	if p.dialog != nil && p.dialog.Type == "beforeunload" && !e.Result {
		p.main.navigation = nil
	}
	if p.dialog != nil {
		p.signal(Signal{Answer: &Answer{e.Result, e.UserInput}})
	}
	p.dialog = nil
	p.resume()
}

// DialogOrigin is that of the frame that asks, and empty if its address has none.
func (p *Page) DialogOrigin() string {
	return locked(p.browser, func() string { return address.Origin(p.dialogURL) })
}

// Answer closes the open dialog.
func (p *Page) Answer(ctx context.Context, accept bool, text string) error {
	open := p.Info().Dialog
	answer := page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
	if _, err := callBrowser(ctx, p.session, page.HandleJavaScriptDialog, answer); err != nil {
		return err
	}
	return p.browser.until(ctx, func() bool { return p.dialog != open })
}

// chooser is a file chooser that the page opened and that was held back.
type chooser struct {
	session  *cdpSession
	input    cdp.BackendNodeID
	multiple bool
}

// ErrOneFileOnly means that several files were given to a chooser that takes one.
var ErrOneFileOnly = errors.New("the chooser takes one file")

func (s *cdpSession) onFileChooser(e *page.EventFileChooserOpened) {
	s.page.chooser = &chooser{s, e.BackendNodeID, e.Mode == "selectMultiple"}
	s.page.context.notify(Notice{Kind: ChooserOpened, Page: s.page})
}

// HoldChoosers keeps file choosers from opening until the returned function is called.
// It matters only in a shared browser, where the person's own choosers must work.
func (f *Frame) HoldChoosers() (release func()) {
	b := f.page.browser
	s := locked(b, func() *cdpSession {
		f.page.chooser = nil
		return f.session
	})
	if !b.shared {
		return func() {}
	}
	post(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	return func() { post(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{}) }
}

// HasChooser reports whether a chooser is waiting for files.
func (p *Page) HasChooser() bool {
	return locked(p.browser, func() bool { return p.chooser != nil })
}

// ServeChooser gives files to the chooser that was last opened. It reports false if none was.
func (p *Page) ServeChooser(ctx context.Context, paths []string) (bool, error) {
	open := locked(p.browser, func() *chooser {
		open := p.chooser
		p.chooser = nil
		return open
	})
	if open == nil || open.input == 0 {
		return false, nil
	}
	if len(paths) > 1 && !open.multiple {
		return true, ErrOneFileOnly
	}
	_, err := callRenderer(
		ctx,
		open.session,
		dom.SetFileInputFiles,
		dom.SetFileInputFilesParams{Files: paths, BackendNodeID: open.input},
	)
	return true, err
}

// SetFiles gives files to a file input.
func (n Node) SetFiles(ctx context.Context, paths []string) error {
	_, err := callRenderer(
		ctx,
		n.world.session,
		dom.SetFileInputFiles,
		dom.SetFileInputFilesParams{Files: paths, ObjectID: n.id},
	)
	return err
}

// DropFiles drags files from outside the browser onto a point.
func (p *Page) DropFiles(ctx context.Context, at Point, paths []string) error {
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copyOperation}
	return p.dragEvents(ctx, at, data, 0, "dragEnter", "dragOver", "drop")
}
