// Package calls holds what the tools know of a call and the bridge has to honor: its place among the calls of
// its client, and which of a page's changes are the work of its batch.
package calls

import (
	"context"
	"slices"
	"sync"
)

// Queue makes the calls that work on one page run in the order in which they came.
type Queue struct {
	mu      sync.Mutex
	running []*Place
}

// Place is a call's place in a Queue. A nil Place waits for nothing.
type Place struct {
	queue *Queue
	// pages is guarded by the queue's lock. chosen is closed once it holds the first, or will hold none.
	pages  []string
	chosen chan struct{}
	choose func()
	done   chan struct{}
	leave  func()
}

type placeKey struct{}

// Enter gives a call the last place. It must be left again.
func (q *Queue) Enter() *Place {
	p := &Place{queue: q, chosen: make(chan struct{}), done: make(chan struct{})}
	p.choose = sync.OnceFunc(func() { close(p.chosen) })
	p.leave = sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.running = slices.DeleteFunc(q.running, func(other *Place) bool { return other == p })
		p.choose()
		close(p.done)
	})
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = append(q.running, p)
	return p
}

// Leave lets later calls go ahead. It may be repeated.
func (p *Place) Leave() { p.leave() }

// In returns a context for the call that has the place.
func (p *Place) In(ctx context.Context) context.Context { return context.WithValue(ctx, placeKey{}, p) }

// PlaceOf returns the place of the call that a context is for, or nil.
func PlaceOf(ctx context.Context) *Place {
	p, _ := ctx.Value(placeKey{}).(*Place)
	return p
}

// AwaitChoices returns once each earlier call has chosen its page, which may decide what the page last used is.
func (p *Place) AwaitChoices(ctx context.Context) error {
	for _, other := range p.earlier(func(*Place) bool { return true }) {
		if err := await(ctx, other.chosen); err != nil {
			return err
		}
	}
	return nil
}

// AwaitTurn notes that the call works on a page, and returns once the earlier calls on that page have ended.
func (p *Place) AwaitTurn(ctx context.Context, page string) error {
	if p == nil {
		return nil
	}
	p.queue.mu.Lock()
	if !slices.Contains(p.pages, page) {
		p.pages = append(p.pages, page)
	}
	p.queue.mu.Unlock()
	p.choose()
	for _, other := range p.earlier(func(other *Place) bool { return slices.Contains(other.pages, page) }) {
		if err := await(ctx, other.done); err != nil {
			return err
		}
	}
	return nil
}

func (p *Place) earlier(counts func(*Place) bool) (found []*Place) {
	if p == nil {
		return nil
	}
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	for _, other := range p.queue.running[:max(0, slices.Index(p.queue.running, p))] {
		if counts(other) {
			found = append(found, other)
		}
	}
	return found
}

func await(ctx context.Context, closed <-chan struct{}) error {
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
