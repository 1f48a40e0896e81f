package mcp

import (
	"context"

	protocol "github.com/mark3labs/mcp-go/mcp"
)

// unlistedCall carries a call past the protocol library, which runs only the tools that it lists.
// It is a type of its own so that no client can send one, and disguise a tool as another.
type unlistedCall struct {
	name      string
	arguments map[string]any
}

// rerouteUnlisted lets a tool be called by its name, whether or not it is listed.
func (s *Server) rerouteUnlisted(_ context.Context, _ any, request *protocol.CallToolRequest) {
	name := request.Params.Name
	if s.protocol.GetTool(name) != nil || !s.toolbox.Knows(name) || s.anyListed == "" {
		return
	}
	request.Params.Name, request.Params.Arguments = s.anyListed, unlistedCall{name, request.GetArguments()}
}

func asItWasSent(request protocol.CallToolRequest) protocol.CallToolRequest {
	if call, ok := request.Params.Arguments.(unlistedCall); ok {
		request.Params.Name, request.Params.Arguments = call.name, call.arguments
	}
	return request
}
