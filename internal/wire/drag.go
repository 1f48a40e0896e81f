package wire

// DragRequest names the ends of a drag. An id is empty if its end is a point, or is in another document.
type DragRequest struct {
	ID string `json:"id"`
	To string `json:"to"`
	// Position is before, after, on or empty.
	Position string `json:"position"`
}

// DragPlan says how to begin a drag.
type DragPlan struct {
	// Grips are the ids of the places to take hold of, likeliest first.
	Grips []string `json:"grips"`
	// InPlace is set when the item lies where it is to go.
	InPlace bool `json:"inPlace,omitempty"`
}

// Steering is where the pointer goes next in a drag.
type Steering struct {
	Point Point `json:"point"`
	// Again is set if the page should be asked again from there.
	Again bool `json:"again"`
}

// Dropped is what came of a drag.
type Dropped struct {
	// Reacted is set when anything in the document has changed, and Changed when its text or its order has.
	Reacted bool `json:"reacted"`
	Changed bool `json:"changed"`
	// Order names the items around the place, if the target is one of a list.
	Order     []string `json:"order"`
	Reordered bool     `json:"reordered"`
	// OnlyItMoved is set when the other items kept their order.
	OnlyItMoved bool `json:"onlyItMoved"`
	// Offset is how many places after the target the item lies, if both are in the list.
	Offset *int `json:"offset,omitempty"`
	// Missing is set when the item has stayed outside the target's list.
	Missing bool `json:"missing"`
}
