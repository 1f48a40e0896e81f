package bridge

import (
	"context"
	"time"

	"agentweb/bridge/internal/session"
	"agentweb/bridge/internal/tab"
	"agentweb/bridge/request"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Error is a refusal or a failure. Its Code is one of those in docs/state.md, and Reply gives it with its details.
type Error = fault.Error

// Response says how much of the state an action answers with.
type Response string

// The responses. Deferred is for a step of a batch: only its observations are given.
const (
	Diff     = Response(tab.Diff)
	Full     = Response(tab.Full)
	None     = Response(tab.None)
	Deferred = Response(tab.Deferred)
)

// The requests that the methods of Session and Page take. Their fields are the parameters in docs/tools.md.
type (
	// Which says what page a call is for: that with an ID, a New one, or the one last used.
	Which session.Which
	// Snapshot says what a snapshot shows.
	Snapshot request.Snapshot
	// Spot is an element, a point in the viewport, or a point from an element's top left corner.
	Spot request.Spot
	// Click says how to click. Its zero value is one click of the left button.
	Click request.Click
	// Typing says how to type.
	Typing request.Typing
	// FieldValue is what one field should hold.
	FieldValue request.FieldValue
	// Filling says what follows once the fields are filled.
	Filling request.Filling
	// Find says what to search the page for.
	Find request.Find
	// HTML says how much of an element's markup to return.
	HTML request.HTML
	// Table says which table to return, and how.
	Table request.Table
	// Screenshot says what to capture, and how.
	Screenshot request.Screenshot
	// Calls says which requests to list, and how much of each.
	Calls request.Calls
	// Route blocks or mocks requests.
	Route request.Route
	// Storage is work on the cookies and web storage of the page's site.
	Storage request.Storage
	// Emulation holds the changes to what pages pretend.
	Emulation request.Emulation
	// Condition is what to wait for.
	Condition request.Condition
)

// Watch says what a monitor waits for.
type Watch struct {
	Condition
	// Percent is to be reached by EID, or else by the page's first sign of progress.
	Percent *float64
	Label   string
	Longest time.Duration
}

// Reply is an answer with pictures.
type Reply struct {
	Text   string
	Images []Image
}

// Image is an encoded picture.
type Image reply.Image

// Deed is one thing that a person did.
type Deed struct {
	// Kind is click, type, select, press, upload, navigate, answer, or switch for a move to the page in Values.
	Kind   string
	EID    string
	Values []string
	// Secret is set for text that was kept back.
	Secret bool
	ByRole RoleLocator
}

// RoleLocator is how a test finds an element.
type RoleLocator = wire.RoleLocator

// StandardChord writes a key or a chord with the names that KeyboardEvent gives keys. What is no key stays as it is.
func StandardChord(text string) string {
	chord, err := driver.ParseChord(text, 0)
	if err != nil {
		return text
	}
	return chord.String()
}

// Trail collects what it takes to repeat a call on a later visit, and to write it down without its secrets.
type Trail tab.Trail

// Lasting returns an eid for the element that the call's eid meant, with fallbacks.
func (t *Trail) Lasting(eid string) string { return (*tab.Trail)(t).Lasting(eid) }

// MayBeSecret is false only for a field that was found to be an ordinary one.
func (t *Trail) MayBeSecret(eid string) bool { return (*tab.Trail)(t).MayBeSecret(eid) }

// ByRole returns how a test finds each element of the call, by its lasting eid.
func (t *Trail) ByRole() map[string]RoleLocator { return (*tab.Trail)(t).ByRole() }

// WithTrail returns a context in which a call leaves a trail.
func WithTrail(ctx context.Context) (context.Context, *Trail) {
	ctx, trail := tab.WithTrail(ctx)
	return ctx, (*Trail)(trail)
}

// asker puts a yes-or-no question to the person. It fails if no answer comes.
type asker func(ctx context.Context, question string) (bool, error)

// WithAsker returns a context in which a call can ask the person, as the confirm setting needs.
func WithAsker(ctx context.Context, ask asker) context.Context {
	return tab.WithApprover(ctx, tab.Approver(ask))
}
