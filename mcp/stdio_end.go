package mcp

import (
	"io"
	"sync"
	"time"
)

// maxQuietAtEnd is how long the server stays, once its input has ended, with no call finishing.
const maxQuietAtEnd = time.Minute

// running counts the calls that have begun and not ended.
type running struct {
	mu    sync.Mutex
	count int
	ended chan struct{}
}

func newRunning() *running { return &running{ended: make(chan struct{}, 1)} }

func (r *running) begin() (end func()) {
	r.add(1)
	return func() {
		r.add(-1)
		select {
		case r.ended <- struct{}{}:
		default:
		}
	}
}

func (r *running) add(change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count += change
	return r.count
}

// answeringReader holds back the end of the input until the calls have been answered, since the protocol library
// cancels them there. That lets a script pipe in its requests and read the replies.
type answeringReader struct {
	io.Reader
	calls   *running
	stopped <-chan struct{}
}

func (r answeringReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	for err != nil && r.calls.add(0) > 0 {
		select {
		case <-r.calls.ended:
		case <-r.stopped:
			return n, err
		case <-time.After(maxQuietAtEnd):
			return n, err
		}
	}
	return n, err
}
