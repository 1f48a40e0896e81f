package mcp

import (
	"context"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"agentweb/bridge"
)

const (
	answerTimeout = 5 * time.Minute
	rootsTimeout  = 5 * time.Second
	approveField  = "approve"
)

func capabilities(ctx context.Context) protocol.ClientCapabilities {
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientCapabilities != nil {
		return *info.ClientCapabilities
	}
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		return session.GetClientCapabilities()
	}
	return protocol.ClientCapabilities{}
}

// roots returns the folders that the client has opened. A client that does not say has none.
func (c *client) roots(ctx context.Context) (folders []string) {
	// Over HTTP, any caller could name any folder of the server's.
	if capabilities(ctx).Roots == nil || c.server.settings.Transport == "http" {
		return nil
	}
	listed := c.listRoots(ctx)
	if listed == nil {
		return nil
	}
	for _, root := range listed.Roots {
		if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" {
			if runtime.GOOS == "windows" {
				address.Path = strings.TrimPrefix(address.Path, "/")
			}
			folders = append(folders, filepath.FromSlash(address.Path))
		}
	}
	return folders
}

func (c *client) listRoots(ctx context.Context) *protocol.ListRootsResult {
	ctx, cancel := context.WithTimeout(ctx, rootsTimeout)
	defer cancel()
	if call := suspendedIn(ctx); call != nil {
		answers, _ := call.ask(ctx, func(round *server.InputRequestBuilder) { round.Roots(questionID) })
		return server.RootsResponse(answers, questionID)
	}
	listed, _ := c.server.protocol.RequestRoots(ctx, protocol.ListRootsRequest{}) // no answer gives no roots
	return listed
}

// approvalForm has a field to fill in, since a client may accept a form with none by itself.
func approvalForm(question string) protocol.ElicitationParams {
	field := map[string]any{"type": "boolean", "title": "Allow this", "default": false}
	return protocol.ElicitationParams{
		Message: question,
		RequestedSchema: map[string]any{
			"type": "object", "properties": map[string]any{approveField: field}, "required": []string{approveField},
		},
	}
}

func approves(answer *protocol.ElicitationResult) bool {
	if answer == nil || answer.Action != protocol.ElicitationResponseActionAccept {
		return false
	}
	form, _ := answer.Content.(map[string]any)
	return form[approveField] == true
}

func (c *client) askPerson(ctx context.Context, question string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	form := approvalForm(question)
	if call := suspendedIn(ctx); call != nil {
		answers, err := call.ask(ctx, func(round *server.InputRequestBuilder) { round.Elicit(questionID, form) })
		return approves(server.ElicitationResponse(answers, questionID)), err
	}
	answer, err := c.server.protocol.RequestElicitation(ctx, protocol.ElicitationRequest{Params: form})
	return approves(answer), err
}

// serve runs a call in a context that can ask the client for what the client offers.
func (c *client) serve(ctx context.Context, request protocol.CallToolRequest) *protocol.CallToolResult {
	if request.Params.RequestState != "" && server.IsModernRequest(ctx) {
		c.server.order.admit()
		return c.resume(ctx, request)
	}
	place := c.Enqueue()
	c.server.order.admit()
	offers := capabilities(ctx)
	run := func(ctx context.Context) *protocol.CallToolResult {
		if offers.Elicitation != nil {
			ctx = bridge.WithAsker(ctx, c.askPerson)
		}
		ctx, stop := c.withProgress(place.In(ctx), request)
		defer stop()
		answer, failed := c.Call(ctx, request.Params.Name, request.GetArguments())
		if greeting := c.greeting.Swap(nil); greeting != nil {
			// It must not go to a file with a reply that is too long.
			answer = c.Exit().Finish(answer).Add(greeting)
		}
		return toolResult(c.Exit(), answer, failed)
	}
	if server.IsModernRequest(ctx) && (offers.Elicitation != nil || offers.Roots != nil) {
		return c.startSuspendable(ctx, run).next(ctx)
	}
	return run(ctx)
}
