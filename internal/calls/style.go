package calls

import "context"

type briefKey struct{}

// WithBrief returns a context whose call is answered in the brief style or not, whatever the settings say.
func WithBrief(ctx context.Context, brief bool) context.Context {
	return context.WithValue(ctx, briefKey{}, brief)
}

// IsBrief reports whether a call is answered in the brief style, given the setting.
func IsBrief(ctx context.Context, setting bool) bool {
	if brief, chosen := ctx.Value(briefKey{}).(bool); chosen {
		return brief
	}
	return setting
}

// OwnTab marks the line about a new tab that the page of the call opened, and not another page or a person.
type OwnTab struct{}
