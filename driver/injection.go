package driver

import (
	"context"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// starter is a global of our own world, which the page cannot see.
const starter = "globalThis.agentwebStart"

// preloadExtractor sends the extractor once for all documents of a tab, and V8 then keeps its bytecode from one to
// the next. It does not run until it is started. Frames in other processes, most of them never read, get it on demand.
func (s *cdpSession) preloadExtractor() {
	post(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: starter + "=()=>" + s.page.context.options.Extractor, WorldName: s.browser.worldName,
	})
}

// startExtractor returns its entry function.
func (s *cdpSession) startExtractor(
	ctx context.Context, world runtime.ExecutionContextID, gone <-chan struct{},
) (entry runtime.RemoteObjectID, _ error) {
	// In a world without it, an element's id could have taken the name.
	const start = `typeof ` + starter + `=="function"&&` + starter + "()"
	for _, script := range []string{start, s.page.context.options.Extractor} {
		params := runtime.EvaluateParams{Expression: script, ContextID: world}
		started, err := send(s, runtime.Evaluate, params).wait(ctx, gone)
		if err != nil {
			return "", err
		}
		if started.ExceptionDetails != nil {
			return "", scriptError(started.ExceptionDetails)
		}
		if entry = started.Result.ObjectID; entry != "" {
			break
		}
	}
	return entry, nil
}
