package tools

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	// DefaultSession is the one that calls use until they name another.
	DefaultSession = bridge.DefaultSession
	maxSessions    = 50
	maxSessionName = 64
)

var sessionName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{N}_.@-]*$`)

// sessions holds one agent's sessions by name. All but the first have cookies and storage of their own.
type sessions struct {
	first *bridge.Session

	mu     sync.Mutex
	named  map[string]*bridge.Session
	last   *bridge.Session
	notify func(xml string)
}

func newSessions(first *bridge.Session) *sessions {
	return &sessions{first: first, last: first, named: map[string]*bridge.Session{}}
}

// SessionName returns a name in the form in which it is kept, or says what is wrong with it.
func SessionName(typed string) (string, error) {
	name := strings.ToLower(strings.TrimSpace(typed))
	if utf8.RuneCountInString(name) > maxSessionName || !sessionName.MatchString(name) {
		return "", fault.Invalid("A session's name has up to 64 letters, digits and _ . @ -, such as buyer.")
	}
	return name, nil
}

// get returns the session of a name, and starts one if mayStart is set.
func (all *sessions) get(typed string, mayStart bool) (*bridge.Session, error) {
	name, err := SessionName(typed)
	if err != nil || name == DefaultSession {
		return all.first, err
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	switch {
	case all.named[name] != nil:
	case !mayStart:
		return nil, fault.New(fault.NotFound, "There is no session %s. Use navigate to start it.", name)
	case len(all.named) >= maxSessions:
		return nil, fault.Invalid("%d sessions are open, which is the limit. Close one first.", maxSessions)
	default:
		all.named[name] = all.first.Beside(name)
		if all.notify != nil {
			all.named[name].OnFired(all.notify)
		}
	}
	return all.named[name], nil
}

func (all *sessions) list() []*bridge.Session {
	all.mu.Lock()
	defer all.mu.Unlock()
	list := []*bridge.Session{all.first}
	for _, name := range slices.Sorted(maps.Keys(all.named)) {
		list = append(list, all.named[name])
	}
	return list
}

func (all *sessions) lastUsed() *bridge.Session {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.last
}

func (all *sessions) use(session *bridge.Session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.last = session
}

// ownerOf returns the session that has a page, or nil.
func (all *sessions) ownerOf(pageID string) *bridge.Session {
	for _, session := range all.list() {
		if session.HasPageID(pageID) {
			return session
		}
	}
	return nil
}

// end closes a named session, with its pages and cookies.
func (all *sessions) end(session *bridge.Session) {
	all.mu.Lock()
	maps.DeleteFunc(all.named, func(_ string, other *bridge.Session) bool { return other == session })
	if all.last == session {
		all.last = all.first
	}
	all.mu.Unlock()
	session.Close()
}

// enter makes a session the call's, and that of later calls unless the client is tied to one.
func (c *call) enter(session *bridge.Session) {
	if session != c.session {
		c.session, c.pageID = session, ""
	}
	if c.tiedTo == nil {
		c.sessions.use(session)
	}
}

// enterNamed moves to a session, which it starts if need be. With no name it stays.
func (c *call) enterNamed(name, pageID string) error {
	if name == "" {
		return nil
	}
	session, err := c.sessions.get(name, pageID == "")
	if err != nil {
		return err
	}
	if owner := c.sessions.ownerOf(pageID); owner != nil && owner != session {
		return fault.Invalid("Page %s is in the session %s. Leave out page_id or session.", pageID, owner.Name())
	}
	c.enter(session)
	return nil
}

// MayStartSession reports whether a tool makes sense before any page is open. With any other, a new name is a slip.
func MayStartSession(tool string) bool {
	first := []string{"navigate", "batch", "script", "more", "browser", "storage", "emulate", "route", "recording"}
	return slices.Contains(first, tool)
}

// enterOwnerOf moves to the session of a page, if there are several.
func (c *call) enterOwnerOf(pageID string) {
	if pageID == "" || len(c.sessions.list()) == 1 {
		return
	}
	if owner := c.sessions.ownerOf(pageID); owner != nil {
		c.enter(owner)
	}
}

// listPages lists the pages of all sessions. Only the one that a call would use now is marked current.
func (c *call) listPages(ctx context.Context) (*reply.Node, error) {
	all := c.sessions.list()
	if len(all) == 1 {
		return c.session.Trees().Pages.ListPages(ctx)
	}
	var lines []*reply.Node
	for _, session := range all {
		lines = append(lines, session.Trees().Pages.PageLines(session == c.session)...)
	}
	return reply.Result("pages").Int("count", len(lines)).Add(lines...), nil
}

// ListSessions lists the client's sessions, each with its pages.
func (c *Client) ListSessions() *reply.Node {
	var lines []*reply.Node
	for _, session := range c.sessions.list() {
		pages := session.Trees().Pages.PageLines(true)
		if session != c.sessions.first || session.HasPage() {
			lines = append(lines, reply.Element("session").Attr("name", session.Name()).Add(pages...))
		}
	}
	return reply.Result("sessions").Int("count", len(lines)).Add(lines...)
}

// TiedTo returns a client whose calls are all in one session, whatever other callers do meanwhile.
// It has a recording and an order of calls of its own.
func (c *Client) TiedTo(name string, mayStart bool) (*Client, error) {
	session, err := c.sessions.get(name, mayStart)
	if err != nil {
		return nil, err
	}
	tied := &Client{Roots: c.Roots, toolbox: c.toolbox, sessions: c.sessions, trace: c.trace, tiedTo: session}
	known, _ := c.tied.LoadOrStore(session, tied)
	return known.(*Client), nil
}

// CloseSession ends a session, and reports whether any other is in use. The default one only loses its pages.
func (c *Client) CloseSession(ctx context.Context, name string) (othersRemain bool, _ error) {
	session, err := c.sessions.get(name, false)
	if err != nil {
		return true, err
	}
	c.tied.Delete(session)
	if session != c.sessions.first {
		c.sessions.end(session)
		return len(c.sessions.list()) > 1 || c.sessions.first.HasPage(), nil
	}
	if len(c.sessions.list()) == 1 {
		return false, nil
	}
	session.Trees().Pages.CloseAllOwn(ctx)
	return true, nil
}
