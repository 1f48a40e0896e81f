package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"sync"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// The sessionless revision gives a server no way to tell its HTTP clients apart. One that sends no header
// for that is handed a handle, which its agent passes with each call.
const (
	handleArgument = "client"
	newHandle      = "new"
	handlePrefix   = "handle:"
	handleLength   = 16
	handleSchema   = `{"type":"string","description":"Your handle, or new"}`
	// maxProgramsOnConnection bounds what one connection can make the server remember.
	maxProgramsOnConnection = 100
)

// caller is what the HTTP request says of who sent it.
type caller struct {
	name string
	// connection is nil if several clients could be sharing it.
	connection *connection
}

// connection holds the handle last used on it, by the name of the client's program.
type connection struct {
	mu      sync.Mutex
	handles map[string]string
}

type (
	callerKey     struct{}
	connectionKey struct{}
)

func withConnection(ctx context.Context, _ net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, &connection{handles: map[string]string{}})
}

func withCaller(ctx context.Context, r *http.Request) context.Context {
	from := caller{name: r.Header.Get(clientHeader)}
	peer, _, _ := net.SplitHostPort(r.RemoteAddr)
	host, _, _ := net.SplitHostPort(r.Host)
	isSet := func(name string) bool { return r.Header.Get(name) != "" }
	forwarded := slices.ContainsFunc([]string{"Forwarded", "Via", "X-Forwarded-For", "X-Real-Ip"}, isSet)
	if address.IsLoopback(peer) && address.IsLoopback(host) && !forwarded {
		from.connection, _ = r.Context().Value(connectionKey{}).(*connection)
	}
	return context.WithValue(ctx, callerKey{}, from)
}

// needsHandle reports whether a request has neither a session nor a name.
func needsHandle(ctx context.Context) bool {
	from, overHTTP := ctx.Value(callerKey{}).(caller)
	return overHTTP && from.name == "" && server.IsModernRequest(ctx)
}

// addHandleArgument changes the list of tools for a client that needs a handle.
func addHandleArgument(ctx context.Context, _ any, _ *protocol.ListToolsRequest, list *protocol.ListToolsResult) {
	if !needsHandle(ctx) {
		return
	}
	for i, tool := range list.Tools {
		schema := struct {
			Type       string                     `json:"type"`
			Properties map[string]json.RawMessage `json:"properties"`
			Required   []string                   `json:"required"`
		}{Properties: map[string]json.RawMessage{}}
		_ = json.Unmarshal(tool.RawInputSchema, &schema) // the toolbox wrote it
		schema.Properties[handleArgument] = json.RawMessage(handleSchema)
		schema.Required = append(schema.Required, handleArgument)
		list.Tools[i].RawInputSchema, _ = json.Marshal(schema)
	}
}

// enterByHandle takes the handle out of a call's arguments. With none, the call is a new client's,
// unless the same program has used one on the same connection.
func (all *clients) enterByHandle(ctx context.Context, request protocol.CallToolRequest) (visit, error) {
	handle, _ := request.GetArguments()[handleArgument].(string)
	delete(request.GetArguments(), handleArgument)
	from, _ := ctx.Value(callerKey{}).(caller)
	program := ""
	if info := server.RequestProtocolInfoFromContext(ctx).ClientInfo; info != nil {
		program = info.Name + " " + info.Version
	}
	if from.connection != nil {
		from.connection.mu.Lock()
		defer from.connection.mu.Unlock()
		if known := from.connection.handles[program]; handle == "" && all.has(handlePrefix+known) {
			handle = known
		}
	}
	if request.Params.RequestState != "" {
		handle = all.handleAsking(request.Params.RequestState, handle)
	}
	isNew := handle == "" || handle == newHandle
	if isNew {
		handle = rand.Text()[:handleLength]
	} else if !all.has(handlePrefix + handle) {
		const advice = "That client handle is unknown, or has expired with its pages. Pass client=new to start again."
		return visit{}, fault.New(fault.NoBrowser, advice)
	}
	entered, err := all.enter(handlePrefix+handle, isNew)
	if from.connection != nil && len(from.connection.handles) < maxProgramsOnConnection {
		from.connection.handles[program] = handle
	}
	if err == nil && isNew {
		entered.client.greeting.Store(handleNotice(handle))
	}
	return entered, err
}

func handleNotice(handle string) *reply.Node {
	const advice = "This handle is yours, and has its own pages. Pass it as client in every call. " +
		"If you had one already, go on with that."
	return reply.Leaf("client", advice).Attr("handle", handle)
}
