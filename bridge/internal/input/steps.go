package input

import (
	"context"
	"strings"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/nearest"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxSettingTime = time.Minute
	maxValues      = 200
	// A list of more options than this is told by its nearest ones.
	maxListedOptions = 25
	nearestOptions   = 8
)

// Set brings a field of any kind to its values, and reads them back once it has lost the focus.
// It reports whether that also set the request's next field.
func (in Input) Set(ctx context.Context, e tab.Element, request wire.SetRequest) (tookNext bool, err error) {
	value := strings.Join(request.Values, "")
	if len(request.Values) > maxValues || len(value) > maxText {
		return false, fault.Invalid("Give at most %d values, of 1 MB in all.", maxValues)
	}
	request.ID, request.Values = e.Local, append([]string{}, request.Values...)
	in.tab.NoteEntered(e, value)
	request.Secret = request.Mode == "fill" && strings.Contains(value, "{{")
	return in.runSteps(ctx, e, request, func() error {
		return in.typeInto(ctx, e, value, Typing{Clear: true, judgedLater: true})
	})
}

// runSteps sends the input that the page's procedure asks for, one step at a time. Text that comes from the page is
// typed as it is, so a page cannot have a secret filled in. Only typeValue, which types the agent's text, does that.
func (in Input) runSteps(
	ctx context.Context,
	e tab.Element,
	request wire.SetRequest,
	typeValue func() error,
) (tookNext bool, _ error) {
	deadline := time.Now().Add(maxSettingTime)
	step, err := extractor.StartSetting(ctx, e.Document, request)
	var failure error
	for err == nil {
		switch step.Do {
		case "done":
			for _, note := range step.Notes {
				in.tab.Note(reply.Leaf("note", note).Attr("eid", e.ID()))
			}
			return step.TookNext, nil
		case "fail":
			return false, failure
		case "lack":
			return false, noSuchOption(e, step)
		}
		if time.Now().After(deadline) {
			return false, fault.New(fault.Timeout, "%s was not set within a minute. Take a snapshot to see it.", e.ID())
		}
		refusal := in.takeStep(ctx, e, step, typeValue)
		if refusal != nil && !fault.Is(refusal, fault.Covered, fault.Stale, fault.Disabled, fault.NotEditable) {
			return false, refusal
		}
		if failure == nil {
			failure = refusal
		}
		step, err = extractor.NextStep(ctx, e.Document, refusal != nil)
	}
	return false, err
}

func (in Input) takeStep(ctx context.Context, e tab.Element, step wire.Step, typeValue func() error) (err error) {
	if step.Do == "frame" {
		return nil
	}
	if step.Do != "click" && step.Do != "doubleclick" && step.Do != "type" {
		in.action.ExpectEffects()
	}
	switch step.Do {
	case "click":
		err = in.ClickElement(ctx, e.Sibling(step.ID))
	case "doubleclick":
		err = in.clickElement(ctx, e.Sibling(step.ID), nil, driver.Click{Button: "left", Count: 2})
	case "hover":
		err = in.hoverElement(ctx, e.Sibling(step.ID))
	case "keys":
		err = in.sendText(ctx, step.Text, false, len(step.Text) <= maxKeyedText)
	case "insert":
		err = in.tab.Page().InsertText(ctx, step.Text)
	case "enter":
		err = in.PressKey(ctx, "Enter")
	case "press":
		err = in.repeatKey(ctx, e.Document, step.Text, step.Count)
	case "type":
		err = typeValue()
	}
	if err != nil {
		return err
	}
	return in.action.Settle(ctx)
}

// repeatKey lets the page draw after each press. A burst sets a widget and its application at odds.
func (in Input) repeatKey(ctx context.Context, d *tab.Document, name string, count int) error {
	for range count {
		err := in.PressKey(ctx, name)
		if err == nil && count > 1 {
			err = extractor.AwaitPaint(ctx, d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func noSuchOption(e tab.Element, lack wire.Step) error {
	remark := strings.TrimRight(" "+strings.Join(lack.Notes, " "), " ")
	if len(lack.Options) == 0 {
		return fault.New(fault.NotFound,
			"%s was clicked, but showed no options.%s Take a snapshot. For free text or tags, use fill_form.", e.ID(), remark)
	}
	which, options := "Its options", lack.Options
	if len(options) > maxListedOptions {
		which, options = "The nearest", nearest.Several(lack.Text, options, nearestOptions)
	}
	return fault.New(fault.NotFound, "%s has no such option as %q.%s %s: %s",
		e.ID(), reply.Cut(lack.Text, 200), remark, which, reply.Cut(strings.Join(options, " | "), 2000))
}
