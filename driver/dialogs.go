package driver

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"agentweb/internal/address"
)

// Dialog is a question that waits for an answer: a page's confirm, prompt or beforeunload, or the browser's
// resubmit, app or auth. The Message of those is the address that they are about.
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
	if open != nil && open.IsBrowsers() {
		return p.prompts.answerBrowser(ctx, open, accept)
	}
	answer := page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
	if _, err := callBrowser(ctx, p.session, page.HandleJavaScriptDialog, answer); err != nil {
		return err
	}
	return p.browser.until(ctx, func() bool { return p.dialog != open })
}
