package wire

// Locator is how to find an element again on a later visit.
type Locator struct {
	// ID is empty for an element that has one only because it was asked for.
	ID        string   `json:"id,omitempty"`
	Fallbacks []string `json:"fallbacks"`
	Secret    bool     `json:"secret,omitempty"`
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
