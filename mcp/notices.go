package mcp

import (
	"context"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// onSetLevel notes who asks for silence. mcp-go's own record cannot tell that from never having asked.
func (s *Server) onSetLevel(ctx context.Context, _ any, request *protocol.SetLevelRequest, _ *protocol.EmptyResult) {
	s.setLevel(server.ClientSessionFromContext(ctx).SessionID(), request.Params.Level)
}

// followRequestLevel is for the sessionless revision, where each request sets the level, and none means silence.
func (c *client) followRequestLevel(ctx context.Context) {
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.Modern {
		c.server.setLevel(c.id, info.LogLevel)
	}
}

func (s *Server) setLevel(client string, level protocol.LoggingLevel) {
	if level != "" && protocol.LoggingLevelNotice.ShouldSendTo(level) {
		s.quiet.Delete(client)
	} else {
		s.quiet.Store(client, true)
	}
}

// notify tells the client that a monitor or a timer has fired.
func (c *client) notify(xml string) {
	if _, quiet := c.server.quiet.Load(c.id); quiet {
		return
	}
	params := map[string]any{"level": protocol.LoggingLevelNotice, "logger": "agentweb", "data": xml}
	// A client with no open stream hears of it in its next reply.
	_ = c.server.protocol.SendNotificationToSpecificClient(c.id, "notifications/message", params)
}
