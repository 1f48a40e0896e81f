package mcp

import (
	"context"
	"fmt"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/progress"
)

const progressInterval = 500 * time.Millisecond

// withProgress passes a call's progress on to a client that asked for it.
func (c *client) withProgress(ctx context.Context, request protocol.CallToolRequest) context.Context {
	meta := request.Params.Meta
	if meta == nil || meta.ProgressToken == nil {
		return ctx
	}
	var last time.Time
	reached := 0
	return progress.With(ctx, func(done, total int, unit string) {
		// The protocol has progress only grow.
		if done <= reached || time.Since(last) < progressInterval {
			return
		}
		last, reached = time.Now(), done
		params := map[string]any{
			"progressToken": meta.ProgressToken, "progress": done, "message": fmt.Sprintf("%d %s", done, unit),
		}
		if total >= done {
			params["total"] = total
		}
		_ = c.server.protocol.SendNotificationToClient(ctx, "notifications/progress", params) // the reply still comes
	})
}
