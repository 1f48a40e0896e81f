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

// minSeatTime lets a client make its first call before it can lose its seat.
const minSeatTime = 5 * time.Second

// clients holds the HTTP clients by session id, or by the name or handle of a sessionless one.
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
	calls    int
	expiry   *time.Timer
	lastCall time.Time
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
		client:   all.server.newClient(id, true),
		expiry:   time.AfterFunc(all.idle, func() { all.remove(id, true) }),
		lastCall: time.Now(),
	}
	return all.seats[id]
}

func (all *clients) has(id string) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.seats[id] != nil
}

// makeRoom reports whether there is a seat. If all are taken, the client that has longest had no call and no page
// gives up its own, since many leave without a word.
func (all *clients) makeRoom() bool {
	all.mu.Lock()
	seats := maps.Clone(all.seats)
	idleSince := map[string]time.Time{}
	for id, s := range seats {
		if s.calls == 0 && time.Since(s.lastCall) > minSeatTime {
			idleSince[id] = s.lastCall
		}
	}
	all.mu.Unlock()
	if len(seats) < all.server.settings.MaxClients {
		return true
	}
	longestFirst := func(a, b string) int { return idleSince[a].Compare(idleSince[b]) }
	for _, id := range slices.SortedFunc(maps.Keys(idleSince), longestFirst) {
		if !seats[id].HasPage() {
			all.remove(id, true)
			break
		}
	}
	return all.count() < all.server.settings.MaxClients
}

// handleAsking returns the handle of the client whose call asked a question, or else the one given.
func (all *clients) handleAsking(token, given string) string {
	all.mu.Lock()
	defer all.mu.Unlock()
	for id, s := range all.seats {
		handle, isHandle := strings.CutPrefix(id, handlePrefix)
		if _, asked := s.suspended.Load(token); asked && isHandle {
			return handle
		}
	}
	return given
}

// enter returns a client for the length of one call.
func (all *clients) enter(id string, mayBeNew bool) (visit, error) {
	if mayBeNew && !all.has(id) {
		all.makeRoom()
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	s := all.seats[id]
	if s == nil && !mayBeNew {
		return visit{}, fault.New(fault.NoBrowser, "The session has expired, and its pages are closed. Connect again.")
	}
	if s == nil {
		s = all.add(id)
	}
	if s == nil {
		return visit{}, all.errFull()
	}
	s.calls++
	return visit{s.client, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		s.calls--
		s.lastCall = time.Now()
		if all.seats[id] == s {
			s.expiry.Reset(all.idle)
		}
	}}, nil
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
	if all.seats[id] == nil || strings.HasPrefix(id, namePrefix) || strings.HasPrefix(id, handlePrefix) {
		return false, errors.New("no such session")
	}
	return false, nil
}

// Terminate ends a session.
func (all *clients) Terminate(id string) (refused bool, _ error) {
	all.remove(id, false)
	return false, nil
}
