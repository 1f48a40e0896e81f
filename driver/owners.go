package driver

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/domdebugger"
)

const (
	maxProbedListeners = 12
	// ownersList is a global of the page's for the length of one call.
	ownersList = "agentwebOwners"
)

// Hearing one of these changes nothing that a page keeps.
var harmlessEvents = []string{"keyup", "mouseleave"}

// CallWithListeners is CallInPage with some listeners in an element as the request: the name of a global list, and then
// each one's type and function. While the method runs, a listener that is called adds its this to that list.
// That reaches objects which a bundled script keeps in closures. Runtime.queryObjects does too, but crashes VS Code's page.
func (w *World) CallWithListeners(ctx context.Context, method string, element *Node) ([]byte, error) {
	defer w.Release()
	s := w.session
	handle, err := w.inPageWorld(ctx, element)
	if err != nil {
		return nil, err
	}
	search := domdebugger.GetEventListenersParams{ObjectID: handle.ObjectID, Depth: new(int64(-1))}
	found, err := inWorld(ctx, w, send(s, domdebugger.GetEventListeners, search))
	if err != nil {
		return nil, err
	}
	listeners := slices.DeleteFunc(found.Listeners, func(l *domdebugger.EventListener) bool {
		return l.Handler == nil || !slices.Contains(harmlessEvents, l.Type)
	})
	if locked(s.browser, func() bool { return s.page.debugging.asked == nil }) {
		post(s, debugger.Enable, debugger.EnableParams{})
		post(s, debugger.SetSkipAllPauses, debugger.SetSkipAllPausesParams{Skip: false})
		defer s.browser.update(func() { s.known = scriptList{} })
		defer post(s, debugger.Disable, cdp.Empty{})
	}
	parts := []argument{jsonArgument(ownersList)}
	for _, listener := range listeners[:min(len(listeners), maxProbedListeners)] {
		trap := debugger.SetBreakpointOnFunctionCallParams{
			ObjectID: listener.Handler.ObjectID, Condition: "globalThis." + ownersList + "?.push(this),false",
		}
		// A function that listens twice has its trap already.
		if set, err := inWorld(ctx, w, send(s, debugger.SetBreakpointOnFunctionCall, trap)); err == nil {
			defer Breakpoint{id: set.BreakpointID, session: s}.Remove()
			parts = append(parts, jsonArgument(listener.Type), argument{ObjectID: listener.Handler.ObjectID})
		}
	}
	list, err := w.invoke(ctx, callParams{
		Function: "(...parts)=>parts", UniqueContext: w.pageWorld().unique, Arguments: parts, ObjectGroup: w.group(),
	})
	if err != nil {
		return nil, err
	}
	return w.callPageScript(ctx, method, argument{ObjectID: list.ObjectID}, handle)
}
