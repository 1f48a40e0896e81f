package gallery

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"agentweb/internal/harness"
)

// devtoolsOrigin is what the socket gives as its origin. The browser must be started to allow it.
const devtoolsOrigin = "http://127.0.0.1"

// devtools asks a tab in plain JSON, so that the oracle shares no code with the product.
type devtools struct {
	t      testing.TB
	socket *websocket.Conn
	lastID int
}

// connectToTab connects to the tab whose address starts with url.
func connectToTab(t testing.TB, port, url string) *devtools {
	socket, err := websocket.Dial(socketOfTab(t, port, url), "", devtoolsOrigin)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return &devtools{t: t, socket: socket}
}

func socketOfTab(t testing.TB, port, url string) string {
	response, err := http.Get("http://127.0.0.1:" + port + "/json/list")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var tabs []struct{ URL, WebSocketDebuggerURL string }
	if err := json.NewDecoder(response.Body).Decode(&tabs); err != nil {
		t.Fatal(err)
	}
	for _, tab := range tabs {
		if strings.HasPrefix(tab.URL, url) {
			return tab.WebSocketDebuggerURL
		}
	}
	t.Fatalf("no tab is at %s", url)
	return ""
}

// call sends a command, with names and values in turn, and decodes its result.
func (d *devtools) call(result any, method string, pairs ...any) {
	d.t.Helper()
	d.lastID++
	_ = d.socket.SetDeadline(time.Now().Add(harness.Patience))
	command := harness.Args("id", d.lastID, "method", method, "params", harness.Args(pairs...))
	if err := websocket.JSON.Send(d.socket, command); err != nil {
		d.t.Fatal(err)
	}
	var answer struct {
		ID     int
		Result json.RawMessage
		Error  json.RawMessage
	}
	for answer.ID != d.lastID {
		if err := websocket.JSON.Receive(d.socket, &answer); err != nil {
			d.t.Fatal(err)
		}
	}
	if answer.Error != nil {
		d.t.Fatalf("%s: %s", method, answer.Error)
	}
	if err := json.Unmarshal(answer.Result, result); err != nil {
		d.t.Fatal(err)
	}
}

type axNode struct {
	Ignored          bool
	Role, Name       struct{ Value string }
	BackendDOMNodeID int
}

func (d *devtools) accessibilityTree() []axNode {
	var tree struct{ Nodes []axNode }
	d.call(&tree, "Accessibility.getFullAXTree")
	return tree.Nodes
}

// evaluate decodes the value of an expression in which el is the node's element.
func (d *devtools) evaluate(node axNode, expression string, into any) {
	d.t.Helper()
	var resolved struct{ Object struct{ ObjectID string } }
	d.call(&resolved, "DOM.resolveNode", "backendNodeId", node.BackendDOMNodeID)
	var called struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	d.call(&called, "Runtime.callFunctionOn",
		"objectId", resolved.Object.ObjectID,
		"functionDeclaration", "function () { const el = this; return "+expression+"; }",
		"returnByValue", true,
	)
	if err := json.Unmarshal(called.Result.Value, into); err != nil {
		d.t.Fatalf("%s: %v %s", expression, err, called.ExceptionDetails)
	}
}
