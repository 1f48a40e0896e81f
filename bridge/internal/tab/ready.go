package tab

import (
	"context"
	"errors"
	"time"

	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Ready fails at once if the page cannot take a call, and waits for a navigation that is under way.
func (t *Tab) Ready(ctx context.Context) error {
	leaving, err := t.awaitDocument(ctx)
	switch {
	case err != nil:
		return err
	case leaving != "":
		return fault.New(fault.Timeout,
			"The page is still waiting for %s to answer. Try again, or navigate elsewhere.", reply.Cut(leaving, 200))
	case t.stuck:
		return t.Probe(ctx, ProbeTimeout)
	}
	return nil
}

// Stuck reports whether the page failed to answer when it was last asked.
func (t *Tab) Stuck() bool { return t.stuck }

// Probe returns once the page's main thread is free, and notes the page as stuck if that takes too long.
func (t *Tab) Probe(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := t.Page().Probe(ctx)
	t.stuck = errors.Is(err, driver.ErrNoAnswer)
	if t.stuck {
		return err
	}
	return t.Page().Halted()
}

// Interrupt stops the script that is running. Only a probe can tell whether that worked.
func (t *Tab) Interrupt(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, ProbeTimeout)
	defer cancel()
	_ = t.Page().Interrupt(ctx)
}

// awaitDocument waits while a navigation has brought no document. It returns the address if that outlasts the timeout.
func (t *Tab) awaitDocument(ctx context.Context) (leaving string, err error) {
	err = t.Until(ctx, time.Now().Add(t.NavigationTimeout()), func() bool {
		leaving = t.Page().Progress(t.Page().Mark()).Leaving
		return leaving == ""
	})
	return leaving, err
}

// NavigationTimeout is how long a server may take to start answering.
func (t *Tab) NavigationTimeout() time.Duration {
	return time.Duration(t.Workspace.Settings.NavigationTimeoutMs) * time.Millisecond
}

// Until tests a condition after each event from the browser, up to a deadline. It fails only if the page halts.
func (t *Tab) Until(ctx context.Context, deadline time.Time, met func() bool) error {
	// Some conditions expire with no event.
	const recheck = 100 * time.Millisecond
	deadline = deadline.Add(-t.verdicts.thinking())
	for {
		deadline := deadline.Add(t.verdicts.thinking())
		changed := t.Page().Changed()
		if err := t.Page().Halted(); err != nil {
			return err
		}
		if met() || !time.Now().Before(deadline) {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(min(recheck, max(time.Until(deadline), time.Millisecond))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Sleep reports whether the time passed before the context ended.
func Sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
