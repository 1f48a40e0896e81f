package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"agentweb/bridge"
	"agentweb/internal/fault"
)

const (
	answerTimeout = 5 * time.Minute
	rootsTimeout  = 5 * time.Second
	questionID    = "approval"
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
	ctx, cancel := context.WithTimeout(ctx, rootsTimeout)
	defer cancel()
	listed, err := c.server.protocol.RequestRoots(ctx, protocol.ListRootsRequest{})
	if err != nil {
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

func approvalForm(question string) protocol.ElicitationParams {
	return protocol.ElicitationParams{
		Message:         question,
		RequestedSchema: map[string]any{"type": "object", "properties": map[string]any{}},
	}
}

func approves(answer *protocol.ElicitationResult) bool {
	return answer != nil && answer.Action == protocol.ElicitationResponseActionAccept
}

// serve runs a call in a context that can ask the person, if the client can.
func (c *client) serve(ctx context.Context, request protocol.CallToolRequest) *protocol.CallToolResult {
	place := c.Enqueue()
	c.server.order.admit()
	if request.Params.RequestState != "" {
		// This resumes a call that has a place already.
		place.Leave()
	}
	run := func(ctx context.Context) *protocol.CallToolResult {
		answer, failed := c.Call(c.withProgress(place.In(ctx), request), request.Params.Name, request.GetArguments())
		return toolResult(c.Exit(), answer, failed)
	}
	switch {
	case capabilities(ctx).Elicitation == nil:
		return run(ctx)
	case server.IsModernRequest(ctx):
		return c.serveInRounds(ctx, request, run)
	}
	return run(bridge.WithAsker(ctx, func(ctx context.Context, question string) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, answerTimeout)
		defer cancel()
		answer, err := c.server.protocol.RequestElicitation(
			ctx,
			protocol.ElicitationRequest{Params: approvalForm(question)},
		)
		return approves(answer), err
	}))
}

// suspended is a call that waits for the person's answer.
type suspended struct {
	// results gives a question for the client, or at last the call's result.
	results chan *protocol.CallToolResult
	answers chan bool
	cancel  context.CancelFunc
}

// serveInRounds is for the sessionless revision, in which a server asks by answering, and the client repeats the call.
// The first call is resumed, so that the steps of a batch do not run twice.
func (c *client) serveInRounds(
	ctx context.Context,
	request protocol.CallToolRequest,
	run func(context.Context) *protocol.CallToolResult,
) *protocol.CallToolResult {
	var call *suspended
	if token := request.Params.RequestState; token == "" {
		call = c.startSuspendable(ctx, run)
	} else if waiting, ok := c.suspended.LoadAndDelete(token); ok {
		call = waiting.(*suspended)
		call.answers <- approves(server.ElicitationResponse(request.Params.InputResponses, questionID))
	} else {
		return errorResult(fault.New(fault.Timeout, "The question has expired, and what it asked about was not done."))
	}
	select {
	case result := <-call.results:
		return result
	case <-ctx.Done():
		call.cancel()
		return errorResult(fault.New(fault.Timeout, "The call was canceled."))
	}
}

func (c *client) startSuspendable(ctx context.Context, run func(context.Context) *protocol.CallToolResult) *suspended {
	call := &suspended{results: make(chan *protocol.CallToolResult, 2), answers: make(chan bool, 1)}
	ctx, call.cancel = context.WithCancel(context.WithoutCancel(ctx))
	abandoned := false
	ctx = bridge.WithAsker(ctx, func(ctx context.Context, question string) (bool, error) {
		token := rand.Text()
		c.suspended.Store(token, call)
		defer c.suspended.Delete(token)
		if !abandoned {
			call.results <- server.NewInputRequestBuilder(token).Elicit(questionID, approvalForm(question)).ToolResult()
			select {
			case approved := <-call.answers:
				return approved, nil
			case <-ctx.Done():
			case <-time.After(answerTimeout):
			}
		}
		abandoned = true
		return false, errors.New("the question was left open")
	})
	c.background.Go(func() {
		defer call.cancel()
		defer context.AfterFunc(c.lifetime, call.cancel)()
		call.results <- run(ctx)
	})
	return call
}
