package forms

import (
	"context"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

// Select picks options by value or visible text, or one by its index, in a native or an ARIA list.
func (f Filler) Select(ctx context.Context, eid string, values []string, index *int) error {
	e, err := f.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	return f.selectIn(ctx, e, wire.ChooseRequest{ID: e.Local, Values: append([]string{}, values...), Index: index})
}

func (f Filler) selectIn(ctx context.Context, e tab.Element, request wire.ChooseRequest) error {
	choice, err := extractor.Choose(ctx, e.Document, request)
	if err != nil || choice.Next == "done" {
		if err == nil {
			f.action.ExpectEffects()
		}
		return err
	}
	opened := choice.Next != "click" && len(choice.Offered) == 0
	if opened {
		if choice, err = f.chooseAfter(ctx, e, request, f.input.ClickElement(ctx, e)); err != nil {
			return err
		}
	}
	offered := choice.Offered
	filtered := choice.Next == "filter" && len(request.Values) == 1
	if filtered {
		if choice, err = f.chooseAfter(ctx, e, request, f.input.Replace(ctx, e, request.Values[0])); err != nil {
			return err
		}
		if len(choice.Offered) > 0 {
			offered = choice.Offered
		}
	}
	if choice.Next != "click" {
		return f.abandonChoice(ctx, e, offered, opened, filtered)
	}
	return f.clickOptions(ctx, e, request, choice)
}

// chooseAfter looks at the list again once a step has had its effects.
func (f Filler) chooseAfter(
	ctx context.Context,
	e tab.Element,
	request wire.ChooseRequest,
	step error,
) (wire.Choice, error) {
	if step == nil {
		step = f.action.Settle(ctx)
	}
	if step != nil {
		return wire.Choice{}, step
	}
	return extractor.Choose(ctx, e.Document, request)
}

func (f Filler) clickOptions(ctx context.Context, e tab.Element, request wire.ChooseRequest, choice wire.Choice) error {
	if len(request.Values) > 1 && !choice.Multiple {
		return fault.Invalid("%s takes one value, not several.", e.ID())
	}
	for _, option := range choice.Options {
		err := f.input.ClickElement(ctx, e.Sibling(option))
		if fault.Is(err, fault.Stale) {
			// Some lists close after each choice.
			if err = f.input.ClickElement(ctx, e); err == nil {
				err = f.input.ClickElement(ctx, e.Sibling(option))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// abandonChoice puts the list back as it was, and says what it offers.
func (f Filler) abandonChoice(ctx context.Context, e tab.Element, offered []string, opened, filtered bool) error {
	if filtered {
		if err := f.input.Replace(ctx, e, state.Attribute(f.tab.LastRead(e.ID()), "val")); err != nil {
			return err
		}
	}
	// With no list open, Escape would close a dialog around the field.
	if opened && len(offered) > 0 {
		if err := f.input.PressKey(ctx, "Escape"); err != nil {
			return err
		}
		if err := f.action.Settle(ctx); err != nil {
			return err
		}
	}
	if len(offered) == 0 {
		return fault.New(fault.NotFound, "%s showed no options. Click it and choose from what opens.", e.ID())
	}
	return fault.New(fault.NotFound, "%s has no such option. Its options: %s", e.ID(), strings.Join(offered, " | "))
}
