package mcp

import (
	"encoding/json"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
)

// maxAdmissionWait is reached only when all workers are busy. Other messages, such as a cancellation, must still get in.
const maxAdmissionWait = time.Second

// admission holds back the next message until the call before it has its place in the order.
// The protocol library hands calls to a pool of workers, which would race for those places.
type admission struct {
	admitted chan struct{}
	waiting  bool
}

func newAdmission() *admission { return &admission{admitted: make(chan struct{}, 1)} }

// passOn notes a message that is being handed to the protocol.
func (a *admission) passOn(message []byte) {
	var head struct {
		ID     any                `json:"id"`
		Method protocol.MCPMethod `json:"method"`
	}
	a.waiting = json.Unmarshal(message, &head) == nil && head.Method == protocol.MethodToolsCall && head.ID != nil
	select {
	case <-a.admitted:
	default:
	}
}

// await returns once the last message needs no more waiting for.
func (a *admission) await() {
	if !a.waiting {
		return
	}
	a.waiting = false
	select {
	case <-a.admitted:
	case <-time.After(maxAdmissionWait):
	}
}

// admit says that a call has its place, or has been turned away.
func (a *admission) admit() {
	select {
	case a.admitted <- struct{}{}:
	default:
	}
}
