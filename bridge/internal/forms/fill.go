package forms

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const maxFilledFields = 200

// Input is what filling needs of the mouse and the keyboard.
type Input interface {
	ClickElement(ctx context.Context, e tab.Element) error
	PressKey(ctx context.Context, name string) error
	// Set brings a field to its values, and reports whether that also set the request's next field.
	Set(ctx context.Context, e tab.Element, request wire.SetRequest) (tookNext bool, err error)
}

// Filler sets fields within one action.
type Filler struct {
	action *tab.Action
	tab    *tab.Tab
	input  Input
}

// NewFiller returns the filler of an action.
func NewFiller(a *tab.Action, input Input) Filler { return Filler{a, a.Tab, input} }

// FieldValue is what one field should hold. Only a list of several options takes more than one value.
type FieldValue struct {
	EID    string
	Values []string
}

// Filling says what follows once the fields are filled.
type Filling struct {
	Submit bool
	// Strict makes any field's failure the call's, for a caller that goes on to further steps.
	Strict bool
}

// Select picks options by value, visible text or path, or one by its index, in a list of any kind.
func (f Filler) Select(ctx context.Context, eid string, values []string, index *int) error {
	e, err := f.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	_, err = f.input.Set(ctx, e, wire.SetRequest{Values: values, Index: index, Mode: "select"})
	return err
}

// progress is how far the filling of some fields has come.
type progress struct {
	fields   []FieldValue
	elements []tab.Element
	failures []*fault.Error
	// last is the position of the field that was filled last.
	last int
}

// Fill sets fields of any kind, in order. It notes each one that fails, and then does not submit.
func (f Filler) Fill(ctx context.Context, fields []FieldValue, how Filling) error {
	if len(fields) == 0 || len(fields) > maxFilledFields {
		return fault.Invalid("Give from 1 to %d fields.", maxFilledFields)
	}
	p := &progress{
		fields:   fields,
		elements: make([]tab.Element, len(fields)),
		failures: make([]*fault.Error, len(fields)),
	}
	if err := f.fillEach(ctx, p, func(int) bool { return true }); err != nil {
		return err
	}
	// A second pass reaches a field that a later one revealed, enabled or reset.
	last := p.last
	isDue := func(i int) bool {
		wasOutOfReach := p.failures[i] != nil && fault.Is(p.failures[i], fault.NotFound, fault.Disabled)
		return i < last && (wasOutOfReach || f.hasChanged(ctx, p, i))
	}
	if err := f.fillEach(ctx, p, isDue); err != nil {
		return err
	}
	for i := range fields {
		if p.last != last && f.hasChanged(ctx, p, i) {
			p.failures[i] = fault.New(fault.NotEditable, "%s was filled, but another field changed it.", p.elements[i].ID())
		}
	}
	if failed, err := f.reportUnfilled(fields, p.failures, how); failed || !how.Submit {
		return err
	}
	return f.submit(ctx, p.elements[last])
}

// fillEach keeps the refusals of single fields, and returns an error that ends the whole call.
func (f Filler) fillEach(ctx context.Context, p *progress, isDue func(i int) bool) error {
	for i := 0; i < len(p.fields); i++ {
		if !isDue(i) {
			continue
		}
		tookNext, err := f.fillOne(ctx, p, i)
		refusal, refused := errors.AsType[*fault.Error](err)
		if (err != nil && !refused) || (refused && tab.ShowsState(refusal)) {
			return err
		}
		p.failures[i] = refusal
		if err == nil {
			p.last = i
		}
		if tookNext {
			i++
		}
	}
	return nil
}

func (f Filler) fillOne(ctx context.Context, p *progress, i int) (tookNext bool, err error) {
	e, err := f.action.Element(ctx, p.fields[i].EID)
	if err != nil {
		return false, err
	}
	p.elements[i] = e
	return f.input.Set(ctx, e, wire.SetRequest{Values: p.fields[i].Values, Mode: "fill", Next: f.rangeEnd(ctx, p, i)})
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// rangeEnd returns the next field if it and this one are both given dates, and so may be the ends of one picker.
func (f Filler) rangeEnd(ctx context.Context, p *progress, i int) *wire.ValuesRequest {
	isDate := func(field FieldValue) bool { return len(field.Values) == 1 && isoDate.MatchString(field.Values[0]) }
	if i+1 == len(p.fields) || !isDate(p.fields[i]) || !isDate(p.fields[i+1]) {
		return nil
	}
	next, err := f.tab.Element(ctx, p.fields[i+1].EID)
	if err != nil || next.Document != p.elements[i].Document {
		return nil
	}
	return &wire.ValuesRequest{ID: next.Local, Values: p.fields[i+1].Values}
}

func (f Filler) hasChanged(ctx context.Context, p *progress, i int) bool {
	e := p.elements[i]
	if p.failures[i] != nil || e.Document == nil {
		return false
	}
	// A document that has gone has taken the form to its next step.
	changed, _ := extractor.HasChanged(ctx, e.Document, e.Target())
	return changed
}

func (f Filler) reportUnfilled(fields []FieldValue, failures []*fault.Error, how Filling) (failed bool, _ error) {
	var lines []*reply.Node
	code := ""
	for i, failure := range failures {
		if failure != nil {
			code = cmp.Or(code, failure.Code)
			line := reply.Leaf("failed", failure.Message).Add(failure.Details...)
			lines = append(lines, line.Attr("type", "field").Attr("eid", fields[i].EID).Attr("code", failure.Code))
		}
	}
	if len(lines) > 0 && (how.Strict || len(lines) == len(fields)) {
		return true, fault.New(code, "%d of %d fields could not be filled, and nothing was submitted:", len(lines), len(fields)).
			With(lines...)
	}
	if len(lines) > 0 && how.Submit {
		f.tab.Remark("The form was not submitted, since some fields failed.")
	}
	for _, line := range lines {
		f.tab.Note(line)
	}
	return len(lines) > 0, nil
}

// Submit submits the form that an element is or is in, as a person would.
func (f Filler) Submit(ctx context.Context, eid string) error {
	e, err := f.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	return f.submit(ctx, e)
}

func (f Filler) submit(ctx context.Context, e tab.Element) error {
	how, err := extractor.Submission(ctx, e.Document, e.Target())
	switch {
	case err != nil:
		return err
	case how.Button != "":
		return f.input.ClickElement(ctx, e.Sibling(how.Button))
	case how.Field == "":
		return fault.New(
			fault.NotFound,
			"The form has no clear submit button, and was not submitted. Click the one you mean.",
		)
	}
	if err := extractor.Focus(ctx, e.Document, wire.FocusRequest{ID: how.Field}); err != nil {
		return err
	}
	f.tab.Remark("The form has no submit button, so Enter was pressed in %s.", e.Document.PublicID(how.Field))
	return f.input.PressKey(ctx, "Enter")
}
