// Package debugging stops a page at lines of its original sources, and looks at its variables.
package debugging

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	maxInspected     = 50
	maxInspectedText = 1000
)

var errRunning = fault.Invalid("The page is not paused. Set a breakpoint with action=break, then do what reaches it.")

// Debugger works on one tab.
type Debugger struct{ tab *tab.Tab }

// New returns the debugger of a tab.
func New(t *tab.Tab) Debugger { return Debugger{t} }

// Stepper lets a paused page go on, within one action.
type Stepper struct{ action *tab.Action }

// NewStepper returns the stepper of an action.
func NewStepper(a *tab.Action) Stepper { return Stepper{a} }

// Resume goes on freely, or for a step that is over, into or out.
func (s Stepper) Resume(ctx context.Context, step string) error {
	page := s.action.Tab.Page()
	if page.Paused() == nil {
		return errRunning
	}
	s.action.ContinueEarlier()
	s.action.ExpectEffects()
	return page.DevTools().Resume(ctx, step)
}

// Inspect gives the variables that a call of the stack can see, or what one of them holds.
// The call is the innermost that is at the place given, and the value a path such as cart.items.0.
func (d Debugger) Inspect(ctx context.Context, at, value string) (*reply.Node, error) {
	pause := d.tab.Page().Paused()
	if pause == nil || len(pause.Calls) == 0 {
		return nil, errRunning
	}
	paused := d.tab.PausedAt(ctx)
	matches, line := placeOf(at)
	index := slices.IndexFunc(pause.Calls, func(call driver.Call) bool {
		place := d.tab.Sources.Locate(ctx, d.tab.Page().DocumentMark(), call.Position)
		return at == "" || (matches(address.WithoutQuery(place.File)) && (line == 0 || line == place.Line))
	})
	if index < 0 {
		return nil, fault.New(fault.NotFound, "No call of the stack is at %s. Give the file:line of one:", at).With(paused)
	}
	call, result := pause.Calls[index], reply.Result("debugger")
	visible := tab.Variables(ctx, slices.Concat(call.Local, call.Outer))
	if value != "" {
		lines, err := follow(ctx, visible, value)
		return result.Attr("value", value).Add(lines...), err
	}
	locals := len(tab.Variables(ctx, call.Local))
	paused.Add(tab.ValueLines("local", visible[:min(locals, len(visible))], maxInspected, maxInspectedText)...)
	outer := slices.DeleteFunc(visible[min(locals, len(visible)):], func(v driver.Value) bool { return v.IsFunction })
	return result.Add(paused.Add(tab.ValueLines("outer", outer, maxInspected/2, maxInspectedText/5)...)), nil
}

// follow walks through properties, and evaluates nothing.
func follow(ctx context.Context, among []driver.Value, path string) ([]*reply.Node, error) {
	var found driver.Value
	for _, name := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`.[]"'`, r) }) {
		at := slices.IndexFunc(among, func(v driver.Value) bool { return strings.Trim(v.Name, "[]") == name })
		if at < 0 {
			return nil, fault.New(fault.NotFound, "There is no %s in %s. Give a path through these:", name, path).
				With(tab.ValueLines("value", among, maxInspected/2, 60)...)
		}
		var err error
		found = among[at]
		if among, err = found.Parts(ctx); err != nil {
			return nil, err
		}
	}
	if len(among) == 0 {
		among = []driver.Value{found}
	}
	return tab.ValueLines("value", among, maxInspected, maxInspectedText), nil
}
