package wire

// Theme is how a page is coloured. Each list has the most used first.
type Theme struct {
	Dark        bool     `json:"dark"`
	Backgrounds []string `json:"backgrounds"`
	Texts       []string `json:"texts"`
	Variables   []Entry  `json:"variables"`
	// Hooks are the page's own ways into dark mode.
	Hooks []string `json:"hooks"`
}

// ThemeRequest recolours a page. An empty one reverts.
type ThemeRequest struct {
	// Mode is dark or light.
	Mode string `json:"mode,omitempty"`
	// Colors are background, text, link, or CSS variables.
	Colors []Entry `json:"colors,omitempty"`
}

// Contrast is the outcome of checking a document's text.
type Contrast struct {
	Checked int `json:"checked"`
	// Unknown counts texts over a picture or a gradient.
	Unknown  int               `json:"unknown"`
	Failed   int               `json:"failed"`
	Failures []ContrastFailure `json:"failures"`
	// Cut is set when the document has more texts than are looked at.
	Cut bool `json:"cut"`
}

// ContrastRequest asks for the worst pairs of colours.
type ContrastRequest struct {
	Enhanced bool `json:"enhanced"`
	Limit    int  `json:"limit"`
}

// ContrastFailure is one pair of colours, with the first text that has it.
type ContrastFailure struct {
	ID         string  `json:"id"`
	Text       string  `json:"text"`
	Color      string  `json:"color"`
	Background string  `json:"background"`
	Ratio      float64 `json:"ratio"`
	Needed     float64 `json:"needed"`
	Count      int     `json:"count"`
}
