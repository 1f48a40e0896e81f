package calls

import "context"

// Step says which changes of a page count as seen, for one step of a batch, script or replay.
type Step struct {
	// FollowsWork is set if what changed just before the step is an earlier step's doing.
	FollowsWork bool
	// Works is set if what changes during the step is its own doing, or an earlier step's.
	Works bool
}

type stepKey struct{}

// In returns a context for the step.
func (s Step) In(ctx context.Context) context.Context { return context.WithValue(ctx, stepKey{}, s) }

// StepOf returns the step that a context is for, and whether it is for one.
func StepOf(ctx context.Context) (Step, bool) {
	step, ok := ctx.Value(stepKey{}).(Step)
	return step, ok
}
