package wire

// Locator is how to find an element again on a later visit.
type Locator struct {
	// ID is empty for an element that has one only because it was asked for.
	ID        string      `json:"id,omitempty"`
	Fallbacks []string    `json:"fallbacks"`
	Secret    bool        `json:"secret,omitempty"`
	ByRole    RoleLocator `json:"byRole"`
}

// RoleLocator is how a test finds an element: by Role and Name, by Name as its text, or else by CSS.
type RoleLocator struct {
	// Kind is text, filled (with text), autocomplete, select, list, checkbox, radio or file for a field.
	Kind  string `json:"kind,omitempty"`
	Role  string `json:"role,omitempty"`
	Name  string `json:"name,omitempty"`
	CSS   string `json:"css,omitempty"`
	Scope *Scope `json:"scope,omitempty"`
	// Frames holds the CSS selectors of the frames around it, the outermost first.
	Frames []string `json:"frames,omitempty"`
}

// Scope is the row or card around an element, by its role or CSS and a text in it.
type Scope struct {
	Role string `json:"role,omitempty"`
	CSS  string `json:"css,omitempty"`
	Text string `json:"text,omitempty"`
	// Exact is set if the text is also a part of another row's.
	Exact bool `json:"exact,omitempty"`
}

// PersonStep is one thing that a person did in a document.
type PersonStep struct {
	// Kind is click, type, select, press or upload.
	Kind   string   `json:"kind"`
	Target *Locator `json:"target,omitempty"`
	// Values holds the text, the options or the key. It is empty for a secret field.
	Values []string `json:"values,omitempty"`
}

// Prompt is what a person is asked in the window. Only the main document gets the message.
type Prompt struct {
	Message string `json:"message,omitempty"`
	// Pick makes a click on the page choose an element.
	Pick bool `json:"pick,omitempty"`
}

// PersonAnswer is a person's answer to a Prompt, if they have given one.
type PersonAnswer struct {
	Done     bool  `json:"done,omitempty"`
	Declined bool  `json:"declined,omitempty"`
	Picked   *Item `json:"picked,omitempty"`
}

// Highlight outlines an element for a while.
type Highlight struct {
	ID      string `json:"id"`
	Caption string `json:"caption"`
	Ms      int    `json:"ms"`
}
