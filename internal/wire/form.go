package wire

// Form is a form element, or a group of fields that has none.
type Form struct {
	ID     string  `json:"id"`
	Name   string  `json:"name,omitempty"`
	Fields []Field `json:"fields"`
	Submit *Item   `json:"submit,omitempty"`
	// Hidden counts the fields that are not shown now.
	Hidden int `json:"hidden,omitempty"`
}

// Field is one field, or one group of radio buttons.
type Field struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	Type     string `json:"type"`
	Purpose  string `json:"purpose,omitempty"`
	Value    string `json:"value,omitempty"`
	Required bool   `json:"required,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
	Partial  bool   `json:"partial,omitempty"`
	// Constraints and Relations hold names and values in turn.
	Constraints []string `json:"constraints"`
	Relations   []string `json:"relations"`
	Options     []string `json:"options,omitempty"`
	Hint        string   `json:"hint,omitempty"`
	// Error says why the field is not valid. Missing is set if that is only because it is empty.
	Error   string `json:"error,omitempty"`
	Missing bool   `json:"missing,omitempty"`
}

// ValuesRequest names a field and values for it.
type ValuesRequest struct {
	ID     string   `json:"id"`
	Values []string `json:"values"`
}

// SetRequest asks for a field of any kind to be brought to some values.
type SetRequest struct {
	ID     string   `json:"id"`
	Values []string `json:"values"`
	Index  *int     `json:"index,omitempty"`
	// Mode is the tool that asks: select, fill, type or edit (whose values are old and new). cell is type on a cell.
	Mode string `json:"mode"`
	// Appends is set when text is to be added to the field's own.
	Appends bool `json:"appends,omitempty"`
	// Secret is set when the value only names a secret, which the server types.
	Secret bool `json:"secret,omitempty"`
	// Next is the field that will be filled after this one.
	Next *ValuesRequest `json:"next,omitempty"`
}

// Step is the next thing to do in setting a field.
type Step struct {
	// Do is click, doubleclick or hover (on ID), keys or insert (of Text), press (the key Text, Count times), enter, type (the
	// value, as the type tool would), settle or frame. The last step is done, fail (for the reason that the step
	// before failed) or lack (Text is not among Options).
	Do      string   `json:"do"`
	ID      string   `json:"id,omitempty"`
	Text    string   `json:"text,omitempty"`
	Count   int      `json:"count,omitempty"`
	Options []string `json:"options,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// TookNext is set when the next field was set along with this one.
	TookNext bool `json:"tookNext,omitempty"`
}

// Gesture is input that may submit a form: a press on an element or a point, or a key.
type Gesture struct {
	ID    string `json:"id,omitempty"`
	Point *Point `json:"point,omitempty"`
	Key   string `json:"key,omitempty"`
}

// Submission says how a form is submitted.
type Submission struct {
	// Button is the id of its submit button, and Field that of a field in which Enter would do.
	Button string `json:"button,omitempty"`
	Field  string `json:"field,omitempty"`
}
