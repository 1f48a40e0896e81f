// Package forms describes forms and their fields, and sets fields of any kind.
package forms

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"agentweb/bridge/internal/samples"
	"agentweb/bridge/internal/state"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/tokens"
	"agentweb/internal/wire"
)

const (
	maxFormOptions  = 15
	maxFormBlockers = 20
)

// Reader describes the forms of a tab.
type Reader struct{ tab *tab.Tab }

// NewReader returns the reader of a tab.
func NewReader(t *tab.Tab) Reader { return Reader{t} }

// Forms describes every form, or the one that an id is or is in, from the field at an offset.
func (r Reader) Forms(ctx context.Context, id string, withValues bool, offset int) (*reply.Node, error) {
	forms, err := r.readForms(ctx, id)
	if err != nil {
		return nil, err
	}
	result := reply.Result("forms").Int("count", len(forms))
	seen, end, spent := 0, offset, 0
	for _, form := range forms {
		var lines []*reply.Node
		for _, field := range form.Fields {
			seen++
			if seen <= offset || spent > tokens.ReplyLimit*3/4 {
				continue
			}
			line := fieldLine(field, withValues, optionsAttribute(field.Options))
			lines, end = append(lines, line), seen
			spent += reply.Tokens(line)
		}
		if len(lines) > 0 {
			ending := formEnding(form)
			spent += reply.Tokens(ending...)
			result.Add(reply.Element("form").Attr("id", form.ID).Attr("name", form.Name).Add(lines...).Add(ending...))
		}
	}
	return result.Add(reply.NextPage(end, seen), r.tab.UnreadParts()), nil
}

func (r Reader) readForms(ctx context.Context, id string) (all []wire.Form, err error) {
	e, err := r.tab.ElementOrPage(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, d := range r.tab.DocumentsFor(e) {
		forms, err := extractor.Forms(ctx, d, e.Target())
		if err != nil {
			return nil, err
		}
		for _, form := range forms {
			form.ID = d.PublicID(form.ID)
			for i := range form.Fields {
				renameField(d, &form.Fields[i])
			}
			if form.Submit != nil {
				d.Rename(form.Submit)
			}
			all = append(all, form)
		}
	}
	r.tab.Acknowledge()
	return all, nil
}

func renameField(d *tab.Document, field *wire.Field) {
	field.ID = d.PublicID(field.ID)
	for i := 1; i < len(field.Relations); i += 2 {
		field.Relations[i] = d.RenameIn(field.Relations[i])
	}
}

func fieldLine(field wire.Field, withValue bool, options string) *reply.Node {
	line := reply.Leaf("field", field.Label).
		Attr("id", field.ID).
		Attr("type", field.Type).
		Attr("purpose", field.Purpose).
		Flag("required", field.Required).
		Flag("readonly", field.ReadOnly).
		Flag("partial", field.Partial)
	if field.Disabled {
		line.Bool("enabled", false)
	}
	if withValue {
		line.TextAttr("val", reply.Cut(field.Value, 500))
	} else {
		line.Flag("filled", field.Value != "")
	}
	return line.Attrs(field.Constraints).
		Attr("options", options).
		Attr("hint", field.Hint).
		Attr("error", field.Error).
		Attrs(field.Relations)
}

func optionsAttribute(options []string) string {
	if len(options) <= maxFormOptions {
		return strings.Join(options, "|")
	}
	return fmt.Sprintf(
		"%s|… %d more: use get_field",
		strings.Join(options[:maxFormOptions], "|"),
		len(options)-maxFormOptions,
	)
}

// formEnding returns the submit button, what blocks it, and what to do next.
func formEnding(form wire.Form) (lines []*reply.Node) {
	var blockers []string
	var next, optional *reply.Node
	for _, field := range form.Fields {
		if field.Missing || (field.Error != "" && !field.Disabled) {
			blockers = append(blockers, field.ID)
			next = cmp.Or(next, nextStep(field.ID, cmp.Or(field.Error, "It is required and empty.")))
		} else if field.Value == "" && !field.Disabled && !field.ReadOnly {
			optional = cmp.Or(optional, nextStep(field.ID, "It is empty, and may be optional."))
		}
	}
	if len(blockers) > maxFormBlockers {
		blockers = append(blockers[:maxFormBlockers], "…")
	}
	if form.Hidden > 0 {
		lines = append(lines, reply.Comment("fields that are not shown now: %d", form.Hidden))
	}
	if button := form.Submit; button != nil {
		enabled := state.Attribute(*button, "enabled")
		submit := reply.Leaf("submit", button.Text).Attr("id", button.ID).Attr("enabled", enabled)
		lines = append(lines, submit.Attr("blocked_by", strings.Join(blockers, " ")))
		if enabled == "" {
			next = cmp.Or(next, nextStep(button.ID, "Nothing required is missing."))
		}
	}
	return append(lines, cmp.Or(next, optional))
}

func nextStep(eid, reason string) *reply.Node { return reply.Leaf("next", reason).Attr("eid", eid) }

// Field describes one field, with its format in words, values that it would accept, and its options from an offset.
func (r Reader) Field(ctx context.Context, eid string, offset int) (*reply.Node, error) {
	e, err := r.tab.ElementOrPage(ctx, eid)
	if err != nil {
		return nil, err
	}
	field, err := extractor.Field(ctx, e.Document, e.Target())
	if err != nil {
		return nil, err
	}
	candidates := append([]string{}, samples.Candidates(field, time.Now())...)
	accepted, err := extractor.Accepted(ctx, e.Document, wire.ValuesRequest{ID: e.Local, Values: candidates})
	if err != nil {
		return nil, err
	}
	renameField(e.Document, &field)
	result := reply.Result("field").Add(fieldLine(field, true, ""), reply.Leaf("format", samples.Format(field)))
	for _, value := range accepted {
		result.Add(reply.Leaf("suggestion", value))
	}
	if options, more := reply.PageOfTexts(field.Options, offset, 500); len(options) > 0 {
		result.Add(reply.Leaf("options", strings.Join(options, "|")), more)
	}
	return result, nil
}
