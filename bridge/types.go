package bridge

import (
	"context"

	"agentweb/bridge/internal/content"
	"agentweb/bridge/internal/emulation"
	"agentweb/bridge/internal/forms"
	"agentweb/bridge/internal/input"
	"agentweb/bridge/internal/jobs"
	"agentweb/bridge/internal/network"
	"agentweb/bridge/internal/pictures"
	"agentweb/bridge/internal/session"
	"agentweb/bridge/internal/storage"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// Error is a refusal or a failure. Its Code is one of those in docs/state.md, and Reply gives it with its details.
type Error = fault.Error

// Response says how much of the state an action answers with.
type Response = tab.Response

// The responses. Deferred is for a step of a batch: only its observations are given.
const (
	Diff     = tab.Diff
	Full     = tab.Full
	None     = tab.None
	Deferred = tab.Deferred
)

// The requests that the methods of Session and Page take. Their fields are the parameters in docs/tools.md.
type (
	// Which says what page a call is for: that with an ID, a New one, or the one last used.
	Which = session.Which
	// Snapshot says what a snapshot shows.
	Snapshot = tab.Snapshot
	// Spot is an element, a point in the viewport, or a point from an element's top left corner.
	Spot = input.Spot
	// Click says how to click. Its zero value is one click of the left button.
	Click = input.Click
	// Typing says how to type.
	Typing = input.Typing
	// FieldValue is what one field should hold.
	FieldValue = forms.FieldValue
	// Filling says what follows once the fields are filled.
	Filling = forms.Filling
	// Find says what to search the page for.
	Find = content.Find
	// HTML says how much of an element's markup to return.
	HTML = content.HTML
	// Table says which table to return, and how.
	Table = content.Table
	// Screenshot says what to capture, and how.
	Screenshot = pictures.Screenshot
	// Calls says which requests to list, and how much of each.
	Calls = network.Calls
	// Route blocks or mocks requests.
	Route = network.Route
	// Storage is work on the cookies and web storage of the page's site.
	Storage = storage.Storage
	// Emulation holds the changes to what pages pretend.
	Emulation = emulation.Emulation
	// Condition is what to wait for.
	Condition = jobs.Condition
	// Watch says what a monitor waits for.
	Watch = jobs.Watch
)

// Reply is an answer with pictures.
type Reply struct {
	Text   string
	Images []Image
}

// Image is an encoded picture.
type Image = reply.Image

// Deed is one thing that a person did.
type Deed struct {
	// Kind is click, type, select, press, upload, navigate, answer, or switch for a move to the page in Values.
	Kind   string
	EID    string
	Values []string
	// Secret is set for text that was kept back.
	Secret bool
}

// Trail collects what it takes to repeat a call on a later visit, and to write it down without its secrets.
type Trail = tab.Trail

// WithTrail returns a context in which a call leaves a trail.
func WithTrail(ctx context.Context) (context.Context, *Trail) { return tab.WithTrail(ctx) }

// asker puts a yes-or-no question to the person. It fails if no answer comes.
type asker func(ctx context.Context, question string) (bool, error)

// WithAsker returns a context in which a call can ask the person, as the confirm setting needs.
func WithAsker(ctx context.Context, ask asker) context.Context {
	return tab.WithApprover(ctx, tab.Approver(ask))
}
