// Package progress carries word of how far a long call has got, from where the work is done to whoever waits for it.
package progress

import "context"

// Listener hears how many units are done. A total of 0 is unknown.
type Listener func(done, total int, unit string)

type key struct{}

// With returns a context whose reports go to a listener.
func With(ctx context.Context, listener Listener) context.Context {
	return context.WithValue(ctx, key{}, listener)
}

// Report tells the context's listener, if it has one.
func Report(ctx context.Context, done, total int, unit string) {
	if listener, ok := ctx.Value(key{}).(Listener); ok {
		listener(done, total, unit)
	}
}
