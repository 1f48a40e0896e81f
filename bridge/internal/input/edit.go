package input

import (
	"context"
	"strings"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Edit replaces the one place in a field or an editor that reads old, and checks the whole text afterwards.
func (in Input) Edit(ctx context.Context, eid, old, replacement string) error {
	if old == "" {
		return fault.Invalid("old is empty. Give the text to replace, or use type to add some.")
	}
	if len(old)+len(replacement) > maxText {
		return fault.Invalid("old and new are longer than 1 MB. Edit it in parts.")
	}
	e, err := in.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	if replacement, err = e.Document.FillSecrets(ctx, replacement); err != nil {
		return err
	}
	if e.Document != in.tab.Main() {
		// A frame is edited only if nothing lies over it.
		if _, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"}); err != nil {
			return err
		}
	}
	e.Document.LinkEditors(ctx, true)
	request := wire.SetRequest{
		ID:     e.Local,
		Mode:   "edit",
		Values: []string{lineEnds.Replace(old), lineEnds.Replace(replacement)},
	}
	_, err = in.runSteps(ctx, e, request, nil)
	return err
}

// typeInCell replaces a cell's value, as typing in a spreadsheet does. A cell that is a field is typed in as any other.
func (in Input) typeInCell(ctx context.Context, e tab.Element, text string, how Typing) error {
	if len(text) > maxText {
		return fault.Invalid("The text is longer than 1 MB.")
	}
	request := wire.SetRequest{
		ID: e.Local, Mode: "cell", Values: []string{text},
		Appends: how.At == "end" && !how.Clear, Secret: strings.Contains(text, "{{"),
	}
	_, err := in.runSteps(ctx, e, request, func() error {
		if err := in.typeInto(ctx, e, text, how); err != nil || !how.Submit {
			return err
		}
		return in.PressKey(ctx, "Enter")
	})
	return err
}
