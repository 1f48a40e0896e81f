package wire

// Styled is an element's box, and what keeps it from being seen.
type Styled struct {
	Culprit
	Box     Box    `json:"box"`
	Display string `json:"display"`
	Margin  string `json:"margin"`
	Border  string `json:"border"`
	Padding string `json:"padding"`
	// Animated lists the properties that an animation or a transition is setting.
	Animated  []string   `json:"animated"`
	Obstacles []Obstacle `json:"obstacles"`
}

// Culprit names any element, for an agent and for a search in the source.
type Culprit struct {
	ID string `json:"id"`
	// Element is its tag, id and first classes.
	Element string `json:"element"`
}

// Obstacle is one reason why an element cannot be seen whole.
type Obstacle struct {
	Culprit
	// Kind is hidden, clipped, covered or outside.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Property is the culprit's that does it, if one does.
	Property string `json:"property,omitempty"`
}

// PropertiesRequest asks what declarations mean for an element. One with no value is taken to be valid.
type PropertiesRequest struct {
	ID           string  `json:"id"`
	Declarations []Entry `json:"declarations"`
}

// Property is what a declaration means for an element.
type Property struct {
	// Sets lists its physical longhands. It is empty for a name that the browser does not know.
	Sets     []string `json:"sets"`
	Valid    bool     `json:"valid"`
	Computed string   `json:"computed"`
}
