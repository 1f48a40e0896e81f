package extractor

import "agentweb/internal/wire"

const content = "ContentMethods"

// Looking more closely than a state does.
var (
	Render       = query[wire.RenderRequest, wire.Rendered](content, "render")
	Markup       = query[wire.MarkupRequest, wire.Rendered](content, "markup")
	Windows      = query[wire.Target, []wire.Item](content, "windows")
	HasNewEditor = getter[bool](content, "hasNewEditor")
	// NodeOfHiddenEditor is told whether editors' texts are needed. It gives one whose object has yet to be sought.
	NodeOfHiddenEditor = nodeSource[bool](content, "nodeOfHiddenEditor")
	Surface            = query[wire.SurfaceRequest, wire.Surface](content, "surface")
	// Overflow gives the most pixels that a scrolling box of at least some area hides.
	// ScrollBack puts those boxes back as they were then.
	Overflow   = query[float64, int](content, "overflow")
	ScrollBack = signal(content, "scrollBack")
	// ScrollThrough passes over the page down to a height and returns, so that what loads on sight does.
	ScrollThrough = command[int](content, "scrollThrough")
	Chart         = query[wire.Target, wire.Chart](content, "chart")
	// Tooltip gives the lines that the pointer has brought up over the chart that Chart last answered with.
	Tooltip    = getter[[]string](content, "tooltip")
	Canvas     = query[wire.Target, wire.Canvas](content, "canvas")
	Progress   = query[wire.Target, []wire.Progress](content, "progress")
	Health     = getter[wire.Health](content, "health")
	Theme      = getter[wire.Theme](content, "theme")
	ApplyTheme = query[wire.ThemeRequest, string](content, "applyTheme")
	Contrast   = query[wire.ContrastRequest, wire.Contrast](content, "contrast")
)

const site = "SiteMethods"

// What a site stores and offers.
var (
	Storage       = query[wire.StorageRequest, []wire.Entry](site, "storage")
	DatabaseNames = getter[[]string](site, "databaseNames")
	SaveDatabase  = query[wire.DatabaseRequest, wire.SavedDatabase](site, "saveDatabase")
	// RestoreDatabase takes the JSON of a wire.SavedDatabase.
	RestoreDatabase = command[string](site, "restoreDatabase")
	Search          = getter[wire.Search](site, "search")
	SiteTools       = getter[[]wire.SiteTool](site, "siteTools")
	CallSiteTool    = query[wire.SiteCall, string](site, "callSiteTool")
)

const secrecy = "SecrecyMethods"

// Keeping secrets in their place.
var (
	// Origin is the document's own, which is "null" for one that has none.
	Origin = getter[string](secrecy, "origin")
	// DrawnText is all that a picture could show. SecretBoxes locates parts of it, and the secret fields.
	DrawnText   = getter[string](secrecy, "drawnText")
	SecretBoxes = query[[]wire.Span, []wire.Box](secrecy, "secretBoxes")
)

const pageWorld = "PageWorldMethods"

// What runs in the page's own world, where its variables are. The request is a value of that world.
var (
	Run   = inPageWorld[any]("run")
	Scene = inPageWorld[wire.Scene]("scene")
	// ReplaceFilePicker is told whether to put its stand-in for showOpenFilePicker in place, or to take it away.
	ReplaceFilePicker = inPageWorld[bool]("replaceFilePicker")
	// AnswerForEditors lets the extractor reach the objects behind editors: that of one, if it is given its listeners.
	AnswerForEditors = inPageWorld[bool]("answerForEditors")
	// Both take a wire.FileRequest. ViewedFile is for the frame of Chrome's viewer, and FetchedFile for the PDF's own.
	ViewedFile  = inPageWorld[wire.FilePart]("viewedFile")
	FetchedFile = inPageWorld[wire.FilePart]("fetchedFile")
)
