package driver

import (
	"cmp"
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/runtime"

	"agentweb/internal/panics"
)

// ErrPaused means that the page has stopped in its debugger.
var ErrPaused = errors.New("the page is paused")

// Debugging says what stops a page, besides its breakpoints.
type Debugging struct {
	// Exceptions is all, uncaught or empty.
	Exceptions string
	// Statements lets a debugger statement stop it.
	Statements bool
	// Libraries is a regular expression for the addresses of scripts that are stepped through.
	Libraries string
	// BeforeScript may set breakpoints in a script that has yet to run. If it returns ErrPaused,
	// it is called again once the script runs. It may be nil.
	BeforeScript func(context.Context, Script) error
}

// debugging is the state of a page's debugger.
type debugging struct {
	asked    *Debugging
	pause    *Pause
	stepping bool
	// held counts the scripts that wait for BeforeScript.
	held int
}

func (d *debugging) isStopped() bool { return d.pause != nil || d.held > 0 }

// Debug turns the debugger on, or changes what it stops for. With nil it turns it off, which lets a paused page go.
func (d DevTools) Debug(ctx context.Context, asked *Debugging) error {
	p := d.page
	p.browser.update(func() {
		p.debugging.asked = asked
		for _, s := range p.sessions() {
			s.applyDebugging()
		}
	})
	// Its answer follows those of the commands before it, and the list of scripts.
	_, err := callBrowser(ctx, p.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	return err
}

// Debugged returns what the debugger stops for, or nil if it is off.
func (d DevTools) Debugged() *Debugging {
	return locked(d.page.browser, func() *Debugging { return d.page.debugging.asked })
}

func (s *cdpSession) applyDebugging() {
	asked := s.page.debugging.asked
	if asked == nil {
		post(s, debugger.Disable, cdp.Empty{})
		s.known, s.scriptTrap = scriptList{}, ""
		s.onResumed(nil)
		return
	}
	post(s, debugger.Enable, debugger.EnableParams{})
	post(s, debugger.SetSkipAllPauses, debugger.SetSkipAllPausesParams{Skip: false})
	// Our own scripts have no address.
	passed := debugger.SetBlackboxPatternsParams{Patterns: []string{asked.Libraries}, SkipAnonymous: new(true)}
	post(s, debugger.SetBlackboxPatterns, passed)
	exceptions := debugger.SetPauseOnExceptionsState(cmp.Or(asked.Exceptions, "none"))
	post(s, debugger.SetPauseOnExceptions, debugger.SetPauseOnExceptionsParams{State: exceptions})
	if asked.BeforeScript != nil && s.scriptTrap == "" {
		s.scriptTrap = "beforeScriptExecution"
		post(s, debugger.SetInstrumentationBreakpoint,
			debugger.SetInstrumentationBreakpointParams{Instrumentation: s.scriptTrap})
	}
}

// Breakpoint is one that Chrome has set, at the first place that can stop from where it was asked for.
type Breakpoint struct {
	Position
	id      debugger.BreakpointID
	session *cdpSession
}

// Break sets a breakpoint in the script.
func (s Script) Break(ctx context.Context, line, column int) (Breakpoint, error) {
	at := &debugger.Location{ScriptID: cdp.ScriptID(s.ID), LineNumber: int64(line), ColumnNumber: new(int64(column))}
	set, err := callBrowser(ctx, s.session, debugger.SetBreakpoint, debugger.SetBreakpointParams{Location: at})
	if err != nil {
		return Breakpoint{}, err
	}
	return Breakpoint{positionIn(s, "", set.ActualLocation), set.BreakpointID, s.session}, nil
}

// Remove takes the breakpoint away.
func (b Breakpoint) Remove() {
	post(b.session, debugger.RemoveBreakpoint, debugger.RemoveBreakpointParams{BreakpointID: b.id})
}

func positionIn(script Script, function string, at *debugger.Location) Position {
	position := Position{Function: function, URL: script.URL, ScriptID: script.ID, Line: int(at.LineNumber)}
	if at.ColumnNumber != nil {
		position.Column = int(*at.ColumnNumber)
	}
	return position
}

func (s *cdpSession) onPaused(e *debugger.EventPaused) {
	d := &s.page.debugging
	thrown := e.Reason == "exception" || e.Reason == "promiseRejection"
	switch {
	case d.asked == nil:
	case e.Reason == "instrumentation" && d.asked.BeforeScript != nil:
		s.prepareScript(e, d.asked.BeforeScript)
		return
	case e.Reason == "instrumentation" || d.pause != nil:
	case len(e.HitBreakpoints) > 0 || thrown || d.stepping || d.asked.Statements:
		d.pause, d.stepping = s.pauseOf(e, thrown), false
		s.page.halt()
		return
	}
	post(s, debugger.Resume, debugger.ResumeParams{})
}

func (s *cdpSession) prepareScript(e *debugger.EventPaused, prepare func(context.Context, Script) error) {
	var about struct {
		ScriptID cdp.ScriptID `json:"scriptId"`
	}
	_ = decode(e.Data, &about) // an unknown script has nothing to prepare
	script, d := s.known.find(about.ScriptID), &s.page.debugging
	try := func() (err error) {
		ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
		defer cancel()
		_ = panics.Catch("a breakpoint", func() { err = prepare(ctx, script) }) // Catch has logged it
		return err
	}
	d.held++
	s.browser.tasks.Go(func() {
		err := try()
		s.browser.update(func() { d.held-- })
		post(s, debugger.Resume, debugger.ResumeParams{})
		if errors.Is(err, ErrPaused) {
			_ = try() // the next call of the debugger tells what is not set
		}
	})
}

func (s *cdpSession) onResumed(*debugger.EventResumed) {
	if d := &s.page.debugging; d.pause != nil && d.pause.session == s {
		d.pause = nil
		s.page.resume()
	}
}

// Resume lets a paused page go on: freely, or for one step that is over, into or out.
func (d DevTools) Resume(ctx context.Context, step string) error {
	p := d.page
	pause := p.Paused()
	if pause == nil {
		return nil
	}
	s := pause.session
	p.browser.update(func() { p.debugging.stepping = step != "" })
	// A step off the end of a handler would stop in whichever script runs next.
	defer p.browser.update(func() { p.debugging.stepping = false })
	switch step {
	case "over":
		post(s, debugger.StepOver, debugger.StepOverParams{})
	case "into":
		post(s, debugger.StepInto, debugger.StepIntoParams{})
	case "out":
		post(s, debugger.StepOut, cdp.Empty{})
	default:
		post(s, debugger.Resume, debugger.ResumeParams{})
	}
	if err := p.browser.until(ctx, func() bool { return p.debugging.pause != pause }); err != nil {
		return err
	}
	// This is answered when the script has ended, or has stopped again.
	_, err := callRenderer(ctx, s, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	return cmp.Or(p.Halted(), err)
}
