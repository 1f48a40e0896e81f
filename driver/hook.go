package driver

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"agentweb/internal/address"
)

// usualDuties are those that the hook starts with. inject/src/hook/line.ts is the other end of this file.
const usualDuties = "prompts"

// calls says how the agent is using a page.
type calls struct {
	page *Page
	// running counts the calls on the page now, and began is when the last one began.
	running int
	began   Mark
	ever    bool
}

// BeginCall says that the agent has the page, until end is called.
func (p *Page) BeginCall() (end func()) {
	p.browser.update(func() {
		defer p.calls.changingHands()()
		p.calls = calls{page: p, running: p.calls.running + 1, began: p.next(), ever: true}
	})
	return func() {
		p.browser.update(func() {
			defer p.calls.changingHands()()
			p.calls.running--
		})
	}
}

func (c *calls) isLent() bool { return c.page.viewing.lent || c.answerable().viewing.lent }

// isPersons reports whether what happens on the page now is a person's doing, as far as can be told.
func (c *calls) isPersons() bool {
	mayBeInUse := c.page.browser.shared || c.page.shared || c.answerable().shared
	return c.isLent() || (mayBeInUse && c.answerable().calls.running == 0)
}

// isGuarded is false for what a person does. A page that the agent opened in their browser may have been left
// working, and one with no origin may be the agent's own script, so those stay guarded.
func (c *calls) isGuarded() bool {
	owner := c.answerable()
	leftWorking := c.page.own && !c.isLent() && !c.page.shared && !owner.shared
	return !c.isPersons() || leftWorking || (owner.calls.ever && address.Origin(owner.url) == "")
}

// answerable returns the page whose calls answer for this one: itself, or its opener until it has had a call.
func (c *calls) answerable() *Page {
	p := c.page
	for !p.calls.ever && p.opener != nil && !p.opener.closed {
		p = p.opener
	}
	return p
}

func (c *calls) showsPrompts() bool { return c.isPersons() && c.page.browser.HasWindow() }

func (c *calls) duties() string {
	p := c.page
	var duties []string
	if !c.showsPrompts() {
		duties = append(duties, "prompts")
	}
	// A hook outlives the connection, and must not be left holding a person's forms.
	if p.context.options.Guard.Submissions && !c.isPersons() {
		duties = append(duties, "submits")
	}
	if p.viewing.lent && p.viewing.watchers > 0 {
		duties = append(duties, "lists")
	}
	return strings.Join(duties, ",")
}

// changingHands returns what to call after a change, to tell the hooks of the page and its popups their new duties.
func (c *calls) changingHands() (done func()) {
	before := map[*Page]string{}
	for _, other := range c.page.context.pages {
		before[other] = other.calls.duties()
	}
	return func() {
		for _, s := range c.page.context.sessions() {
			if duties := s.page.calls.duties(); duties != before[s.page] && (s.kind == "page" || s.kind == "iframe") {
				s.setDuties(duties)
			}
		}
	}
}

func (s *cdpSession) openLineToHook() {
	if channel := s.page.context.options.HookChannel; channel != "" {
		post(s, runtime.AddBinding, runtime.AddBindingParams{Name: channel})
	}
}

// orderScript is for an isolated world, where the page cannot overhear the channel's name.
func (c *Context) orderScript(order string) string {
	const script = "dispatchEvent(new CustomEvent(%q,{detail:%q,cancelable:true}))"
	return fmt.Sprintf(script, c.options.HookChannel+"!", order)
}

// setDuties reaches the documents that are there, and those to come.
func (s *cdpSession) setDuties(duties string) {
	if s.page.context.options.HookChannel == "" {
		return
	}
	script := page.AddScriptToEvaluateOnNewDocumentParams{
		Source: s.page.context.orderScript("duties " + duties), WorldName: s.browser.worldName, RunImmediately: new(true),
	}
	then(s, page.AddScriptToEvaluateOnNewDocument, script, func(added page.AddScriptToEvaluateOnNewDocumentResult) {
		if s.dutiesScript != "" {
			earlier := page.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: s.dutiesScript}
			post(s, page.RemoveScriptToEvaluateOnNewDocument, earlier)
		}
		s.dutiesScript = added.Identifier
	})
}

// order has the frame's hook do something, and reports whether it could.
func (f *Frame) order(ctx context.Context, order string) (bool, error) {
	s := locked(f.page.browser, func() *cdpSession { return f.session })
	where := page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: s.browser.worldName}
	world, err := callRenderer(ctx, s, page.CreateIsolatedWorld, where)
	if err != nil {
		return false, err
	}
	script := runtime.EvaluateParams{
		Expression: f.page.context.orderScript(order), ContextID: world.ExecutionContextID, UserGesture: new(true),
	}
	done, err := callRenderer(ctx, s, runtime.Evaluate, script)
	if err != nil {
		return false, err
	}
	return string(done.Result.Value) == "true", nil
}

func (s *cdpSession) onHookReport(e *runtime.EventBindingCalled) {
	var report struct {
		Kind string `json:"kind"`
		Text string `json:"text"`
		ID   int    `json:"id"`
	}
	if decode([]byte(e.Payload), &report) != nil {
		return
	}
	p := s.page
	switch report.Kind {
	case "probe":
		p.prompts.probesHeard++
	case "awaited":
		p.guarded.noteAwaited(report.Text)
	case "submit":
		p.guarded.holdSubmitEvent(s.frameOf(e.ExecutionContextID), report.Text, report.ID)
	case "app", "passkey", "print", "permission", "chooser":
		p.context.notify(Notice{Kind: PromptClosed, Page: p, Prompt: report.Kind, Text: report.Text})
	}
}

// frameOf returns the frame whose own scripts run in an execution context, or else the main one.
func (s *cdpSession) frameOf(id runtime.ExecutionContextID) *Frame {
	for _, f := range s.page.frames {
		if f.session == s && f.pageWorld.id == id {
			return f
		}
	}
	return s.page.main
}
