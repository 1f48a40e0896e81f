package tab

import (
	"cmp"
	"context"
	"time"

	"agentweb/internal/calls"
	"agentweb/internal/fault"
)

// maxQueueWait bounds the wait behind other calls on the same page.
const maxQueueWait = 3 * time.Minute

// turn lets one call at a time use a tab.
type turn struct {
	page  string
	taken chan struct{}
}

func (t turn) take(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, maxQueueWait)
	defer cancel()
	select {
	case t.taken <- struct{}{}:
		return nil
	case <-waiting.Done():
		return stillBusy(ctx, t.page)
	}
}

func (t turn) release() { <-t.taken }

// AwaitEarlierCalls returns once the calls on a tab that the client sent before this one have ended.
func AwaitEarlierCalls(ctx context.Context, t *Tab) error {
	waiting, cancel := context.WithTimeout(ctx, maxQueueWait)
	defer cancel()
	if calls.PlaceOf(ctx).AwaitTurn(waiting, t.id) != nil {
		return stillBusy(ctx, t.id)
	}
	return nil
}

func stillBusy(ctx context.Context, page string) error {
	const advice = "Earlier calls on page %s are still running. Wait for their replies."
	return cmp.Or[error](ctx.Err(), fault.New(fault.Timeout, advice, page))
}
