package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/params"
)

type formArgs struct {
	onPage
	FormID string `json:"form_id"`
	Values bool   `json:"include_values" default:"true"`
	Offset int    `json:"offset" range:"0 1000000"`
}

type fieldArgs struct {
	onPage
	EID    string `json:"eid" required:"true"`
	Offset int    `json:"offset" range:"0 1000000"`
}

type fillArgs struct {
	acting
	Fields []struct {
		EID   string           `json:"eid" required:"true"`
		Value params.OneOrMore `json:"value" required:"true" holds:"typed" help:"Text, an option, or true/false"`
	} `json:"fields" required:"true"`
	Submit bool `json:"submit"`
}

func init() {
	declareReader(about{name: "get_form", help: "List forms: fields, rules, errors, dependencies and what to fill next."},
		func(ctx context.Context, page bridge.Trees, a formArgs) (*reply.Node, error) {
			return page.Forms.Forms(ctx, a.FormID, a.Values, a.Offset)
		})
	declareReader(about{name: "get_field", help: "One field's rules, format and all its options."},
		func(ctx context.Context, page bridge.Trees, a fieldArgs) (*reply.Node, error) {
			return page.Forms.Field(ctx, a.EID, a.Offset)
		})
	declare(
		about{name: "fill_form", help: "Set several fields of any kind in one call.", effect: changes, acts: true},
		fill,
	)
	declareAction(
		about{
			name:   "submit_form",
			help:   "Submit the form that eid is or is in, with its validation.",
			effect: changes,
			extra:  true,
		},
		func(ctx context.Context, do bridge.Action, a targetArgs) error { return do.Forms.Submit(ctx, a.EID) },
	)
}

func fill(ctx context.Context, c *call, a fillArgs) (*reply.Node, error) {
	fields := make([]request.FieldValue, len(a.Fields))
	for i, field := range a.Fields {
		fields[i] = request.FieldValue{EID: field.EID, Values: field.Value}
	}
	return c.act(ctx, a, func(do bridge.Action) error {
		return do.Forms.Fill(ctx, fields, request.Filling{Submit: a.Submit, Strict: c.deferred})
	})
}
