package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"agentweb/internal/fault"
)

const questionID = "approval"

// suspended is a call of the sessionless revision, in which a server asks by answering, and the client repeats the call.
// The first call is resumed, so that the steps of a batch do not run twice.
type suspended struct {
	client *client
	// results gives a question for the client, or at last the call's result.
	results chan *protocol.CallToolResult
	answers chan protocol.InputResponses
	cancel  context.CancelFunc
	// abandoned is set once a question has had no answer, after which no request is there to carry another.
	abandoned atomic.Bool
}

type suspendedKey struct{}

func suspendedIn(ctx context.Context) *suspended {
	call, _ := ctx.Value(suspendedKey{}).(*suspended)
	return call
}

func (c *client) startSuspendable(ctx context.Context, run func(context.Context) *protocol.CallToolResult) *suspended {
	call := &suspended{
		client: c, results: make(chan *protocol.CallToolResult, 2), answers: make(chan protocol.InputResponses, 1),
	}
	ctx, call.cancel = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), suspendedKey{}, call))
	c.background.Go(func() {
		defer call.cancel()
		defer context.AfterFunc(c.lifetime, call.cancel)()
		call.results <- run(ctx)
	})
	return call
}

func (c *client) resume(ctx context.Context, request protocol.CallToolRequest) *protocol.CallToolResult {
	waiting, ok := c.suspended.LoadAndDelete(request.Params.RequestState)
	if !ok {
		return errorResult(fault.New(fault.Timeout, "The question has expired, and what it asked about was not done."))
	}
	call := waiting.(*suspended)
	call.answers <- request.Params.InputResponses
	return call.next(ctx)
}

// next returns the call's next question, or its result.
func (s *suspended) next(ctx context.Context) *protocol.CallToolResult {
	select {
	case result := <-s.results:
		return result
	case <-ctx.Done():
		s.cancel()
		return errorResult(fault.New(fault.Timeout, "The call was canceled."))
	}
}

// ask answers the open request with a question, and waits for the request that brings the answer.
func (s *suspended) ask(ctx context.Context, put func(*server.InputRequestBuilder)) (protocol.InputResponses, error) {
	if !s.abandoned.Load() {
		token := rand.Text()
		s.client.suspended.Store(token, s)
		defer s.client.suspended.Delete(token)
		round := server.NewInputRequestBuilder(token)
		put(round)
		s.results <- round.ToolResult()
		select {
		case answers := <-s.answers:
			return answers, nil
		case <-ctx.Done():
		}
	}
	// Nobody will read the result, so the call must do no more.
	s.abandoned.Store(true)
	s.cancel()
	return nil, errors.New("the question was left open")
}
