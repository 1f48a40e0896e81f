package driver

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/runtime"
)

const (
	maxScripts = 20_000
	// maxInlineMaps bounds the bytes of all addresses of source maps in one session, since each may hold its map.
	maxInlineMaps = 128 << 20
)

// Position is a place in a script as Chrome runs it. Line and Column count from 0.
type Position struct {
	Function, URL string
	// ScriptID is empty where only the address is known.
	ScriptID     string
	Line, Column int
}

// Stack lists calls, the innermost first.
type Stack []Position

// Script is a script that has an address, its own or its document's.
type Script struct {
	ID, URL, MapURL, Hash           string
	StartLine, StartColumn, EndLine int
	// Document is the page's DocumentMark while the script ran.
	Document Mark

	session *cdpSession
}

// scriptList is filled only while a session's debugger is on.
type scriptList struct {
	scripts  []Script
	mapBytes int
}

func stackOf(trace *runtime.StackTrace) *Stack {
	if trace == nil {
		return nil
	}
	const maxFrames = 40
	var stack Stack
	for _, f := range trace.CallFrames[:min(len(trace.CallFrames), maxFrames)] {
		if f.URL != "" {
			url := f.URL[:min(len(f.URL), maxKeptURL)]
			stack = append(stack, Position{f.FunctionName, url, string(f.ScriptID), int(f.LineNumber), int(f.ColumnNumber)})
		}
	}
	return &stack
}

// Scripts lists those of the page, its frames and its workers. Unless the page is being debugged, Chrome's
// debugger is on only for the length of this call, and stops nothing.
func (d DevTools) Scripts(ctx context.Context) ([]Script, error) {
	p := d.page
	if err := p.Halted(); err != nil && !errors.Is(err, ErrPaused) {
		return nil, err
	}
	sessions := locked(p.browser, p.sessions)
	lists, failures := make([][]Script, len(sessions)), make([]error, len(sessions))
	var asking sync.WaitGroup
	for i, s := range sessions {
		asking.Go(func() { lists[i], failures[i] = s.listScripts(ctx) })
	}
	asking.Wait()
	if own := slices.Index(sessions, p.session); own >= 0 && failures[own] != nil {
		return nil, failures[own]
	}
	return slices.Concat(lists...), nil
}

func (s *cdpSession) listScripts(ctx context.Context) (scripts []Script, err error) {
	b := s.browser
	if locked(b, func() bool { return s.page.debugging.asked == nil }) {
		post(s, debugger.SetSkipAllPauses, debugger.SetSkipAllPausesParams{Skip: true})
		listed := send(s, debugger.Enable, debugger.EnableParams{})
		post(s, debugger.Disable, cdp.Empty{})
		_, err = listed.wait(ctx, nil)
		defer b.update(func() { s.known = scriptList{} })
	}
	return locked(b, func() []Script { return slices.Clone(s.known.scripts) }), err
}

// sessions lists the page's own, and those of its frames and workers.
func (p *Page) sessions() []*cdpSession {
	return slices.DeleteFunc(p.context.sessions(), func(s *cdpSession) bool { return s.page != p })
}

func (s *cdpSession) onScriptParsed(e *debugger.EventScriptParsed) {
	l, document := &s.known, s.page.main.committed
	if len(l.scripts) > 0 && l.scripts[0].Document != document {
		*l = scriptList{}
	}
	if e.URL == "" || len(l.scripts) == maxScripts {
		return
	}
	if l.mapBytes += len(e.SourceMapURL); l.mapBytes > maxInlineMaps {
		e.SourceMapURL = ""
	}
	l.scripts = append(l.scripts, Script{
		ID: string(e.ScriptID), URL: e.URL, MapURL: e.SourceMapURL, Hash: e.Hash, Document: document, session: s,
		StartLine: int(e.StartLine), StartColumn: int(e.StartColumn), EndLine: int(e.EndLine),
	})
}

func (l *scriptList) find(id cdp.ScriptID) Script {
	for _, script := range slices.Backward(l.scripts) {
		if script.ID == string(id) {
			return script
		}
	}
	return Script{}
}
