package driver

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/runtime"
)

// Pause is where a page has stopped.
type Pause struct {
	// Calls leaves out those in scripts with no address. The innermost is first.
	Calls []Call
	// Thrown describes the exception that stopped it, if one did.
	Thrown string
	Caught bool

	session *cdpSession
}

// Call is one frame of a paused stack.
type Call struct {
	Position
	// Local holds the variables of the function and its blocks, and Outer those around it. The innermost are first.
	Local, Outer []Value
}

// Value is a variable or a property, for as long as the page stays paused.
type Value struct {
	Name, Text string
	IsFunction bool

	// isShallow is set for a small object that holds others.
	isShallow bool
	object    runtime.RemoteObjectID
	session   *cdpSession
}

// Paused returns where the page has stopped, or nil.
func (p *Page) Paused() *Pause {
	return locked(p.browser, func() *Pause { return p.debugging.pause })
}

func (s *cdpSession) pauseOf(e *debugger.EventPaused, thrown bool) *Pause {
	pause := &Pause{session: s}
	for _, frame := range e.CallFrames {
		call := Call{Position: positionIn(s.known.find(frame.Location.ScriptID), frame.FunctionName, frame.Location)}
		into := &call.Local
		for _, scope := range frame.ScopeChain {
			if scope.Type != "global" {
				*into = append(*into, s.valueOf("", scope.Object))
			}
			if scope.Type == "local" {
				into = &call.Outer
			}
		}
		if call.URL != "" {
			pause.Calls = append(pause.Calls, call)
		}
	}
	var exception runtime.RemoteObject
	var fate struct {
		Uncaught bool `json:"uncaught"`
	}
	if thrown && decode(e.Data, &exception) == nil && decode(e.Data, &fate) == nil {
		pause.Thrown, pause.Caught = describeValue(&exception), !fate.Uncaught
	}
	return pause
}

func (s *cdpSession) valueOf(name string, object *runtime.RemoteObject) Value {
	value := Value{Name: name, Text: describeValue(object), object: object.ObjectID, session: s}
	value.Text = value.Text[:min(len(value.Text), maxConsoleText)]
	if preview := object.Preview; preview != nil && !preview.Overflow {
		isObject := func(part *runtime.PropertyPreview) bool { return part.Type == "object" }
		value.isShallow = slices.ContainsFunc(preview.Properties, isObject)
	}
	switch object.Type {
	case "string":
		value.Text = strconv.Quote(value.Text)
	case "function":
		value.Text, value.IsFunction = "function", true
	}
	return value
}

// Parts lists the variables of a scope, or the own properties of an object. It runs no code of the page's.
func (v Value) Parts(ctx context.Context) (parts []Value, _ error) {
	if v.object == "" {
		return nil, nil
	}
	ask := runtime.GetPropertiesParams{ObjectID: v.object, OwnProperties: new(true), GeneratePreview: new(true)}
	found, err := callBrowser(ctx, v.session, runtime.GetProperties, ask)
	for _, property := range found.Result {
		if property.Value != nil {
			parts = append(parts, v.session.valueOf(property.Name, property.Value))
		} else if property.Get != nil {
			parts = append(parts, Value{Name: property.Name, Text: "(a getter, which was not run)"})
		}
	}
	for _, inner := range found.InternalProperties {
		if inner.Value != nil && (inner.Name == "[[Entries]]" || inner.Name == "[[Target]]") {
			parts = append(parts, v.session.valueOf(inner.Name, inner.Value))
		}
	}
	return parts, err
}

// Unfolded is Text with one more level, where that names its parts only by their class.
func (v Value) Unfolded(ctx context.Context) string {
	const maxParts = 10
	isList := strings.HasPrefix(v.Text, "[")
	if !v.isShallow || (!isList && !strings.HasPrefix(v.Text, "{")) {
		return v.Text
	}
	parts, err := v.Parts(ctx)
	if err != nil {
		return v.Text
	}
	var texts []string
	for _, part := range parts {
		switch {
		case len(texts) == maxParts:
			texts = append(texts, "…")
		case len(texts) > maxParts || (isList && part.Name == "length"):
		case isList:
			texts = append(texts, part.Text)
		default:
			texts = append(texts, part.Name+": "+part.Text)
		}
	}
	return v.Text[:1] + strings.Join(texts, ", ") + v.Text[len(v.Text)-1:]
}
