package tab

import (
	"context"
	"slices"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// A person cannot judge more than this in a client's dialog, and must not approve what they were not shown.
const maxQuestion = 20_000

// Approver puts a yes-or-no question to the person. It fails if no answer comes.
type Approver func(ctx context.Context, question string) (bool, error)

type approverKey struct{}

// WithApprover returns a context in which a call can ask the person.
func WithApprover(ctx context.Context, approver Approver) context.Context {
	return context.WithValue(ctx, approverKey{}, approver)
}

// Confirms reports whether the settings want the person's approval for this kind of effect.
func (t *Tab) Confirms(kind string) bool { return slices.Contains(t.Workspace.Settings.Confirm, kind) }

// Confirm is RequireApproval, if the settings want that for this kind of effect.
func (t *Tab) Confirm(ctx context.Context, kind, intent string) error {
	if !t.Confirms(kind) {
		return nil
	}
	return t.RequireApproval(ctx, intent)
}

// RequireApproval fails unless the person agrees to what the agent wants to do.
func (t *Tab) RequireApproval(ctx context.Context, intent string) error {
	if len(intent) > maxQuestion {
		return fault.New(fault.Blocked,
			"This needs the person's approval, and is too long to show them. Keep it under %d characters.", maxQuestion)
	}
	approver, canAsk := ctx.Value(approverKey{}).(Approver)
	if !canAsk {
		return fault.New(fault.Blocked,
			"This needs the person's approval, and the client cannot ask them. They can do it themselves.")
	}
	question := reply.Format("On %s the agent wants to %s", reply.Cut(t.Page().Info().URL, 200), intent)
	approved, err := t.verdicts.ask(ctx, approver, t.Workspace.Exit().Text(question))
	switch {
	case err != nil:
		return fault.New(fault.Blocked, "This needs the person's approval, and no answer came: %v.", err)
	case !approved:
		return fault.New(fault.Blocked, "The person declined. Do not try another way; ask them what they want.")
	}
	return nil
}
