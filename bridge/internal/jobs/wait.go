package jobs

import (
	"context"
	"errors"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
)

const (
	// Styles, values and frames change with no mutation to wake a wait.
	recheckEvery = 200 * time.Millisecond
	// minRecheckGap keeps a page that never stops changing from being read without pause.
	minRecheckGap = 20 * time.Millisecond
)

// Waiter works within one action.
type Waiter struct{ tab *tab.Tab }

// NewWaiter returns the waiter of an action.
func NewWaiter(a *tab.Action) Waiter { return Waiter{a.Tab} }

// Wait returns after a pause, once a condition holds.
func (w Waiter) Wait(ctx context.Context, until Condition, pause, timeout time.Duration) error {
	if until.State != "" && until.EID == "" {
		return fault.Invalid("state needs an eid.")
	}
	if until == (Condition{}) && pause == 0 {
		return fault.Invalid("Give text, text_gone, url, eid, load or ms.")
	}
	if err := w.tab.Until(ctx, time.Now().Add(pause), func() bool { return false }); err != nil {
		return err
	}
	for deadline := time.Now().Add(timeout); ; {
		met, err := w.check(ctx, until, deadline, timeout)
		if errors.Is(err, driver.ErrNoAnswer) && time.Now().Before(deadline) {
			// A long computation may be the very thing that is waited for.
			err = w.tab.Probe(ctx, time.Until(deadline))
		}
		if met || err != nil {
			return err
		}
	}
}

// check tests the condition once. If it does not hold yet, it returns when the page may have changed.
func (w Waiter) check(ctx context.Context, until Condition, deadline time.Time, timeout time.Duration) (bool, error) {
	checked := time.Now()
	unmet, err := until.unmet(ctx, w.tab)
	if err != nil || unmet.IsEmpty() {
		return err == nil, err
	}
	if !checked.Before(deadline) {
		return false, w.withChanges(ctx, fault.New(fault.Timeout, "After %v, %s.", timeout, unmet))
	}
	longest := min(recheckEvery, time.Until(deadline))
	err = extractor.AwaitChange(ctx, w.tab.Main(), int(longest.Milliseconds()))
	if err != nil && !errors.Is(err, driver.ErrDocumentGone) {
		return false, err
	}
	time.Sleep(minRecheckGap - time.Since(checked))
	return false, nil
}

// withChanges adds to an error what has changed since the agent last looked.
func (w Waiter) withChanges(ctx context.Context, cause *fault.Error) error {
	changes, err := w.tab.Snapshot(ctx, tab.Snapshot{Diff: true})
	if err != nil {
		return err
	}
	return cause.With(changes)
}
