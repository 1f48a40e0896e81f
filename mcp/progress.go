package mcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/progress"
)

const (
	progressInterval = 500 * time.Millisecond
	// Many clients end a call after a minute with no sign of life.
	heartbeatInterval = 5 * time.Second
	// heartbeatStep keeps progress growing, as the protocol wants, while nothing is counted.
	heartbeatStep = 0.001
)

// reporter sends the progress of one call.
type reporter struct {
	send func(params map[string]any)

	mu      sync.Mutex
	last    time.Time
	reached float64
}

// withProgress passes a call's progress on to a client that asked for it, until stop is called.
func (c *client) withProgress(ctx context.Context, request protocol.CallToolRequest) (_ context.Context, stop func()) {
	meta := request.Params.Meta
	if meta == nil || meta.ProgressToken == nil {
		return ctx, func() {}
	}
	r := &reporter{send: func(params map[string]any) {
		params["progressToken"] = meta.ProgressToken
		_ = c.server.protocol.SendNotificationToClient(ctx, "notifications/progress", params) // the reply still comes
	}}
	ended := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() { r.beat(ended) })
	return progress.With(ctx, r.count), func() {
		close(ended)
		beating.Wait()
	}
}

func (r *reporter) count(done, total int, unit string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if float64(done) <= r.reached || time.Since(r.last) < progressInterval {
		return
	}
	r.last, r.reached = time.Now(), float64(done)
	params := map[string]any{"progress": done, "message": fmt.Sprintf("%d %s", done, unit)}
	if total >= done {
		params["total"] = total
	}
	r.send(params)
}

func (r *reporter) beat(ended <-chan struct{}) {
	started, ticker := time.Now(), time.NewTicker(heartbeatInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ended:
			return
		case <-ticker.C:
		}
		r.mu.Lock()
		if time.Since(r.last) >= heartbeatInterval/2 {
			r.reached += heartbeatStep
			message := fmt.Sprintf("Still running after %.0f s", time.Since(started).Seconds())
			r.send(map[string]any{"progress": r.reached, "message": message})
		}
		r.mu.Unlock()
	}
}
