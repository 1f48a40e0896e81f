package mcp

import (
	"context"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// levelHooks notes who asks for silence. mcp-go's own record cannot tell that from never having asked.
func (s *Server) levelHooks() *server.Hooks {
	hooks := &server.Hooks{}
	hooks.AddAfterSetLevel(func(ctx context.Context, _ any, request *protocol.SetLevelRequest, _ *protocol.EmptyResult) {
		if id := server.ClientSessionFromContext(ctx).
			SessionID(); protocol.LoggingLevelNotice.ShouldSendTo(
			request.Params.Level,
		) {
			s.quiet.Delete(id)
		} else {
			s.quiet.Store(id, true)
		}
	})
	return hooks
}

// notify tells the client that a monitor or a timer has fired.
func (c *client) notify(xml string) {
	if _, quiet := c.server.quiet.Load(c.id); !quiet {
		// A client with no open stream hears of it in its next reply.
		_ = c.server.protocol.SendNotificationToSpecificClient(
			c.id,
			"notifications/message",
			map[string]any{"level": protocol.LoggingLevelNotice, "logger": "agentweb", "data": xml},
		)
	}
}
