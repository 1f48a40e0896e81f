package extractor

import "agentweb/internal/wire"

const input = "InputMethods"

// Preparing and checking real input.
var (
	Aim        = query[wire.AimRequest, wire.Aim](input, "aim")
	AimThrough = query[wire.FrameAimRequest, wire.Aim](input, "aimThrough")
	// HasPointer reports whether the pointer has come to where a frame was last aimed at with no press.
	HasPointer = getter[bool](input, "hasPointer")
	// CheckUsable refuses an element that is disabled or gone.
	CheckUsable = command[wire.Target](input, "checkUsable")

	Focus         = command[wire.FocusRequest](input, "focus")
	HasFocus      = getter[bool](input, "hasFocus")
	Focused       = getter[string](input, "focused")
	EnterBox      = command[int](input, "enterBox")
	PrepareTyping = query[wire.TypeRequest, wire.Typing](input, "prepareTyping")
	ReadBack      = query[wire.Target, wire.Typed](input, "readBack")

	PlanDrag = query[wire.DragRequest, wire.DragPlan](input, "planDrag")
	// PlanSwap plans a second drag of an item that came to lie on the wrong side of its target.
	PlanSwap = getter[wire.DragPlan](input, "planSwap")
	HoldBy   = command[wire.Target](input, "holdBy")
	// SteerDrag takes a stage: look changes nothing, reveal scrolls to the target, and correct waits for the list.
	SteerDrag = query[string, wire.Steering](input, "steerDrag")
	Dropped   = getter[wire.Dropped](input, "dropped")
	// StopClick keeps the release that ends a drag from also being a click.
	StopClick = signal(input, "stopClick")

	WatchWheel = command[wire.Target](input, "watchWheel")
	WheelTaken = getter[bool](input, "wheelTaken")
	Scroll     = query[wire.ScrollRequest, wire.Scrolled](input, "scroll")
	ScrollTo   = command[wire.Target](input, "scrollTo")
	// Reveal scrolls only if the element is out of view, and begins no action.
	Reveal = command[wire.Target](input, "reveal")

	SelectText = query[wire.TextRequest, string](input, "selectText")
	Copy       = getter[string](input, "copy")
	// Paste reports whether the page took the text itself.
	Paste         = query[string, bool](input, "paste")
	ReadClipboard = getter[string](input, "readClipboard")

	FileInput    = query[wire.Target, wire.FileInput](input, "fileInput")
	NodeForFiles = nodeSource[wire.Target](input, "nodeForFiles")
	WatchDrop    = signal(input, "watchDrop")
	DropTaken    = getter[bool](input, "dropTaken")
)
