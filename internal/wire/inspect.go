package wire

// Surface is the size of a document and its viewport, and where the controls on it are.
type Surface struct {
	Viewport Box     `json:"viewport"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	// Ratio is device pixels for each CSS pixel.
	Ratio    float64 `json:"ratio"`
	Controls []Label `json:"controls"`
}

// SurfaceRequest says which controls to locate: none, those in the viewport, or all.
type SurfaceRequest struct {
	Controls string `json:"controls"`
}

// Label is a named box.
type Label struct {
	Text string `json:"text"`
	Box  Box    `json:"box"`
}

// Rendered is what a document shows, as plain HTML.
type Rendered struct {
	HTML string `json:"html"`
	// Cut is set when a limit ended it early.
	Cut bool `json:"cut,omitempty"`
	// Kind is editor or terminal if one of those was asked for. Text then holds its content, and there is no HTML.
	Kind string `json:"kind,omitempty"`
	Text string `json:"text,omitempty"`
	// Lack says what is missing from an editor's or a terminal's text.
	Lack string `json:"lack,omitempty"`
}

// RenderRequest asks for an element's content, or the page's when ID is empty.
type RenderRequest struct {
	ID string `json:"id,omitempty"`
	// Article keeps the structure and the metadata by which an article is found.
	Article bool `json:"article,omitempty"`
}

// MarkupRequest asks for an element's own HTML.
type MarkupRequest struct {
	ID      string   `json:"id,omitempty"`
	Depth   int      `json:"depth"`
	Exclude string   `json:"exclude,omitempty"`
	Styles  []string `json:"styles,omitempty"`
}

// Presence is how far an element is there.
type Presence struct {
	Attached bool `json:"attached"`
	Visible  bool `json:"visible"`
	Enabled  bool `json:"enabled"`
}

// Health is a document's size and speed. Times are in milliseconds, and 0 where unknown.
type Health struct {
	Elements    int     `json:"elements"`
	Depth       int     `json:"depth"`
	FirstByte   int     `json:"firstByte"`
	Parsed      int     `json:"parsed"`
	Loaded      int     `json:"loaded"`
	FirstPaint  int     `json:"firstPaint"`
	LargestDraw int     `json:"largestDraw"`
	Interaction int     `json:"interaction"`
	Shift       float64 `json:"shift"`
}

// Entry is a key of web storage and its value.
type Entry struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// StorageRequest changes one area of web storage, local or session, and reads it.
type StorageRequest struct {
	Area   string  `json:"area"`
	Set    []Entry `json:"set,omitempty"`
	Remove string  `json:"remove,omitempty"`
	Clear  bool    `json:"clear,omitempty"`
}

// TextRequest names an element, some text, or both.
type TextRequest struct {
	ID   string `json:"id,omitempty"`
	Text string `json:"text,omitempty"`
}

// FocusRequest puts the caret at start or end, or leaves it.
type FocusRequest struct {
	ID    string `json:"id"`
	Caret string `json:"caret,omitempty"`
}
