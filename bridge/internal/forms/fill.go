package forms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxFilledFields = 200
	maxSliderSteps  = 1000
)

// Input is what filling needs of the mouse and the keyboard.
type Input interface {
	ClickElement(ctx context.Context, e tab.Element) error
	// Replace types text in place of a field's value.
	Replace(ctx context.Context, e tab.Element, text string) error
	PressKey(ctx context.Context, name string) error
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

// Fill sets fields of any kind, in order. It notes each one that fails, and then does not submit.
func (f Filler) Fill(ctx context.Context, fields []FieldValue, how Filling) error {
	if len(fields) == 0 || len(fields) > maxFilledFields {
		return fault.Invalid("Give from 1 to %d fields.", maxFilledFields)
	}
	failures := make([]*fault.Error, len(fields))
	var last tab.Element
	// A second pass reaches a field that a later one revealed or enabled.
	for pass, lastFilled := 0, len(fields); pass < 2; pass++ {
		for i, field := range fields {
			if pass > 0 && (failures[i] == nil || i > lastFilled || !fault.Is(failures[i], fault.NotFound, fault.Disabled)) {
				continue
			}
			e, err := f.fillOne(ctx, field)
			refusal, refused := errors.AsType[*fault.Error](err)
			if (err != nil && !refused) || (refused && tab.ShowsState(refusal)) {
				return err
			}
			failures[i] = refusal
			if err == nil && pass == 0 {
				last, lastFilled = e, i
			}
		}
	}
	if failed, err := f.reportUnfilled(fields, failures, how); failed || !how.Submit {
		return err
	}
	return f.submit(ctx, last)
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

func (f Filler) fillOne(ctx context.Context, field FieldValue) (tab.Element, error) {
	e, err := f.action.Element(ctx, field.EID)
	if err != nil {
		return e, err
	}
	request := wire.ValuesRequest{ID: e.Local, Values: append([]string{}, field.Values...)}
	step, err := extractor.FillStep(ctx, e.Document, request)
	value := strings.Join(field.Values, "")
	switch {
	case err != nil || step.How == "done":
		return e, err
	case step.How == "select":
		err = f.selectIn(ctx, e, wire.ChooseRequest{ID: e.Local, Values: request.Values})
	case step.How == "type" || step.How == "suggest":
		if err = f.input.Replace(ctx, e, value); err == nil && step.How == "suggest" {
			err = f.takeSuggestion(ctx, e, value)
		}
	default:
		err = f.stepTowards(ctx, e, request, step)
	}
	if err == nil {
		err = f.action.Settle(ctx)
	}
	return e, err
}

// takeSuggestion picks the option that is exactly the typed text. With none, the text stays.
func (f Filler) takeSuggestion(ctx context.Context, e tab.Element, value string) error {
	request := wire.ChooseRequest{ID: e.Local, Values: []string{value}}
	choice, err := f.chooseAfter(ctx, e, request, nil)
	if err == nil && choice.Next == "click" {
		return f.clickOptions(ctx, e, request, choice)
	}
	return err
}

// stepTowards clicks or presses keys until the field has the value, and stops when that brings it no nearer.
func (f Filler) stepTowards(
	ctx context.Context,
	e tab.Element,
	request wire.ValuesRequest,
	step wire.FillStep,
) (err error) {
	if step.How == "press" {
		if _, err = f.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"}); err == nil {
			err = extractor.Focus(ctx, e.Document, wire.FocusRequest{ID: e.Local})
		}
	}
	var tried []string
	for ; err == nil && step.How != "done"; step, err = extractor.FillStep(ctx, e.Document, request) {
		if slices.Contains(tried, step.Now) || len(tried) == maxSliderSteps {
			return fault.New(
				fault.NotEditable,
				"%s did not take the value, and is at %s. Use get_field to see what it accepts.",
				e.ID(),
				step.Now,
			)
		}
		tried = append(tried, step.Now)
		if step.How == "click" {
			err = f.input.ClickElement(ctx, e.Sibling(step.ID))
		} else if err = f.input.PressKey(ctx, step.Key); err == nil {
			err = f.action.Settle(ctx)
		}
		if err != nil {
			return err
		}
	}
	// A box that takes itself off the page when ticked has done its work.
	if len(tried) > 0 && fault.Is(err, fault.Stale) {
		return nil
	}
	return err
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
