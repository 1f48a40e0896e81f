package wire

// Output is what a terminal has printed since the agent last saw it. Cut is set if its start is left out.
type Output struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Cut  bool   `json:"cut,omitempty"`
}
