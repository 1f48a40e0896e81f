package harness

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"
)

// RunningCall is a call whose reply nobody has waited for yet.
type RunningCall struct {
	agent    *Agent
	tool     string
	id       string
	answered chan struct{}
	response *transport.JSONRPCResponse
	err      error
}

// Begin sends a call and returns at once.
func (a *Agent) Begin(tool string, pairs ...any) *RunningCall {
	call := &RunningCall{agent: a, tool: tool, id: rand.Text(), answered: make(chan struct{})}
	request := transport.JSONRPCRequest{
		JSONRPC: "2.0", ID: protocol.NewRequestId(call.id), Method: "tools/call",
		Params: Args("name", tool, "arguments", Args(pairs...)),
	}
	go func() {
		defer close(call.answered)
		ctx, cancel := context.WithTimeout(a.t.Context(), callTimeout)
		defer cancel()
		call.response, call.err = a.Client.GetTransport().SendRequest(ctx, request)
	}()
	return call
}

// SendTogether writes several steps as calls in one piece, and waits for none of them.
func (a *Agent) SendTogether(steps ...map[string]any) {
	a.t.Helper()
	var messages bytes.Buffer
	for _, step := range steps {
		params := Args("name", step["tool"], "arguments", step["args"])
		request := Args("jsonrpc", "2.0", "id", rand.Text(), "method", "tools/call", "params", params)
		if err := json.NewEncoder(&messages).Encode(request); err != nil {
			a.t.Fatal(err)
		}
	}
	if _, err := messages.WriteTo(a.input); err != nil {
		a.t.Fatal(err)
	}
}

// Reply waits for the call to end.
func (c *RunningCall) Reply() Reply {
	t := c.agent.t
	t.Helper()
	<-c.answered
	if c.err != nil {
		t.Fatalf("%s: %v", c.tool, c.err)
	}
	result, err := protocol.ParseCallToolResult(&c.response.Result)
	if err != nil {
		t.Fatalf("%s: %v", c.tool, err)
	}
	return c.agent.replyOf(c.tool, result)
}

// Cancel tells the server that the call is no longer wanted, and waits until it has ended.
func (c *RunningCall) Cancel() {
	t := c.agent.t
	t.Helper()
	cancellation := protocol.JSONRPCNotification{JSONRPC: "2.0"}
	cancellation.Method = "notifications/cancelled"
	cancellation.Params.AdditionalFields = Args("requestId", c.id)
	if err := c.agent.Client.GetTransport().SendNotification(t.Context(), cancellation); err != nil {
		t.Fatal(err)
	}
	<-c.answered
}
