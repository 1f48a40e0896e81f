// Package request names the requests that bridge.Trees and bridge.Action take.
// Their fields are the parameters in docs/tools.md.
package request

import (
	"agentweb/bridge/internal/content"
	"agentweb/bridge/internal/emulation"
	"agentweb/bridge/internal/forms"
	"agentweb/bridge/internal/input"
	"agentweb/bridge/internal/jobs"
	"agentweb/bridge/internal/network"
	"agentweb/bridge/internal/pictures"
	"agentweb/bridge/internal/storage"
	"agentweb/bridge/internal/tab"
)

// Response says how much of the state an action answers with.
type Response = tab.Response

// The requests.
type (
	// Snapshot says what a snapshot shows.
	Snapshot = tab.Snapshot
	// Spot is an element, a point in the viewport, or a point from an element's top left corner.
	Spot = input.Spot
	// Click says how to click. Its zero value is one click of the left button.
	Click = input.Click
	// Dragging says how to drag.
	Dragging = input.Dragging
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
	// Gathering says how to get the rows of a table that are not drawn.
	Gathering = content.Gathering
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
