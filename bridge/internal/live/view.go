// Package live lets a person watch one agent's browser from another, and take over. It serves the page, and
// one WebSocket for each viewer. With no viewer, nothing of it runs.
package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	maxViewers = 8
	maxCalls   = 100
)

// Tabs is what a view needs of its session.
type Tabs interface {
	Current() *tab.Tab
	Tabs() []*tab.Tab
}

// View is one session as its viewers see it. It is safe for use by several calls at once.
type View struct {
	server *Server
	tabs   Tabs
	exit   reply.Exit

	lifetime context.Context
	end      context.CancelFunc
	serving  sync.WaitGroup

	mu sync.Mutex
	// key is the secret part of the address. It is empty until that has been asked for.
	key     string
	viewers int
	// taken is set while the person has taken control of their own accord.
	taken    bool
	question *question
	// chosen is the tab that a person in control has turned to, and seen holds those that were open before.
	chosen *tab.Tab
	seen   []*tab.Tab
	// lent holds the pages that the person has given input since they got control.
	lent []*driver.Page
	// used is set once the person has given input that the agent has not been told of.
	used     bool
	calls    []Call
	lastCall int
	// revision grows with each change to calls.
	revision int
}

// Call is one call of the agent's, with its secrets masked.
type Call struct {
	Number  int       `json:"number"`
	At      time.Time `json:"at"`
	Tool    string    `json:"tool"`
	Details string    `json:"details"`
	// Outcome is running, ok, or the code of an error.
	Outcome string   `json:"outcome"`
	Sent    []string `json:"sent"`
}

// NewView returns a view that has no address yet.
func NewView(server *Server, tabs Tabs, exit reply.Exit) *View {
	v := &View{server: server, tabs: tabs, exit: exit}
	v.lifetime, v.end = context.WithCancel(context.Background())
	return v
}

func (v *View) change(do func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	do()
}

// Close ends the viewers' connections, and the address with them.
func (v *View) Close() {
	v.change(v.end)
	v.server.remove(v)
	v.serving.Wait()
}

// Address returns the view's URL, which is the same for the whole session.
func (v *View) Address(ctx context.Context) (string, error) {
	key, base, err := v.server.add(ctx, v)
	if err != nil {
		return "", fault.New(fault.Blocked,
			"The live view cannot listen: %v. Have the server started with another --live-view-port.", err)
	}
	v.change(func() { v.key = key })
	return base + Prefix + key + "/", nil
}

// Result is the reply of the tool that gives the address.
func (v *View) Result(ctx context.Context) (*reply.Node, error) {
	url, err := v.Address(ctx)
	if err != nil {
		return nil, err
	}
	advice := reply.Plain("Give the person this address. There they can watch, and take control.")
	return reply.Result("live_view").Attr("url", url).Flag("watched", v.IsWatched()).Say(advice), nil
}

// HasAddress reports whether the agent has been given the address, and so may have passed it on.
func (v *View) HasAddress() (has bool) {
	v.change(func() { has = v.key != "" })
	return has
}

// IsWatched reports whether anybody has the view open.
func (v *View) IsWatched() (watched bool) {
	v.change(func() { watched = v.viewers > 0 })
	return watched
}

// Begin lists a call as running, and returns its number.
func (v *View) Begin(tool, details string) (number int) {
	v.change(func() {
		v.lastCall++
		v.revision++
		number = v.lastCall
		call := Call{Number: number, At: time.Now(), Tool: tool, Details: details, Outcome: "running"}
		v.calls = append(v.calls[max(0, len(v.calls)-maxCalls+1):], call)
	})
	return number
}

// Finish says how a call ended. Details that are not empty replace those that it began with.
func (v *View) Finish(number int, details, outcome string, sent []string) {
	v.change(func() {
		at := slices.IndexFunc(v.calls, func(call Call) bool { return call.Number == number })
		if at < 0 {
			return
		}
		v.revision++
		v.calls[at].Outcome, v.calls[at].Sent = outcome, sent
		if details != "" {
			v.calls[at].Details = details
		}
	})
}

// callsSince returns the calls if they have changed since a revision, and nil if not.
func (v *View) callsSince(revision int) (calls []Call, now int) {
	v.change(func() {
		now = v.revision
		if now != revision {
			calls = append([]Call{}, v.calls...)
		}
	})
	// A secret may have become known since.
	for i, call := range calls {
		calls[i].Details = v.exit.Text(reply.Plain(call.Details))
	}
	return calls, now
}

// TakeNews tells the agent, once, that the page is not as it left it.
func (v *View) TakeNews() (news []*reply.Node) {
	v.change(func() {
		if v.used && v.question == nil {
			news = append(news, reply.Leaf("note", "The person used the browser through the live view."))
			v.used = false
		}
	})
	return news
}
