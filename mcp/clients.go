package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"agentweb/internal/fault"
)

// clients holds the HTTP clients by session id, or by the name that a sessionless one gave.
// It is also mcp-go's manager of session ids, so that a session and its pages end together.
type clients struct {
	server *Server
	idle   time.Duration

	mu    sync.Mutex
	seats map[string]*seat
}

// seat is a client's place. It is given up after a time with no call running.
type seat struct {
	*client
	calls  int
	expiry *time.Timer
}

func (all *clients) errFull() error {
	return fault.New(
		fault.Blocked,
		"The server has its limit of %d clients. Try again when one has left, or raise --max-clients.",
		all.server.settings.MaxClients,
	)
}

func (all *clients) count() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.seats)
}

// add is called with the lock held. It returns nil if there is no room.
func (all *clients) add(id string) *seat {
	if len(all.seats) >= all.server.settings.MaxClients {
		return nil
	}
	all.seats[id] = &seat{
		client: all.server.newClient(id, true),
		expiry: time.AfterFunc(all.idle, func() { all.remove(id, true) }),
	}
	return all.seats[id]
}

// enter returns a client for the length of one call. A named one is added if it is new.
func (all *clients) enter(id string, named bool) (c *client, leave func(), _ error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	s := all.seats[id]
	if s == nil && !named {
		return nil, nil, fault.New(fault.NoBrowser, "The session has expired, and its pages are closed. Connect again.")
	} else if s == nil {
		s = all.add(id)
		if s == nil {
			return nil, nil, all.errFull()
		}
	}
	s.calls++
	return s.client, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		s.calls--
		if all.seats[id] == s {
			s.expiry.Reset(all.idle)
		}
	}, nil
}

func (all *clients) remove(id string, ifIdle bool) {
	all.mu.Lock()
	s := all.seats[id]
	if s == nil || (ifIdle && s.calls > 0) {
		all.mu.Unlock()
		return
	}
	delete(all.seats, id)
	s.expiry.Stop()
	all.mu.Unlock()
	s.close()
	all.server.protocol.UnregisterSession(context.Background(), id)
}

func (all *clients) removeAll() {
	all.mu.Lock()
	ids := slices.Collect(maps.Keys(all.seats))
	all.mu.Unlock()
	for _, id := range ids {
		all.remove(id, false)
	}
}

// Generate starts a session. One that lost the race for the last seat is told at its next request.
func (all *clients) Generate() string {
	all.mu.Lock()
	defer all.mu.Unlock()
	id := rand.Text()
	all.add(id)
	return id
}

// Validate fails for a session that has ended or never began.
func (all *clients) Validate(id string) (terminated bool, _ error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.seats[id] == nil || strings.HasPrefix(id, namePrefix) {
		return false, errors.New("no such session")
	}
	return false, nil
}

// Terminate ends a session.
func (all *clients) Terminate(id string) (refused bool, _ error) {
	all.remove(id, false)
	return false, nil
}
