package wire

// Progress is a sign that work is under way.
type Progress struct {
	ID string `json:"id"`
	// Kind is bar, text, spinner or busy.
	Kind    string   `json:"kind"`
	Label   string   `json:"label"`
	Percent *float64 `json:"percent,omitempty"`
}

// Search is a site's own way to search.
type Search struct {
	// Box is the field to type in, if one shows.
	Box *Item `json:"box,omitempty"`
	// Template is an address with {query} in it.
	Template string `json:"template,omitempty"`
}

// SiteTool is a tool that a page offers through WebMCP.
type SiteTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      string `json:"schema"`
	ReadOnly    bool   `json:"readOnly,omitempty"`
}

// SiteCall runs a SiteTool with arguments in JSON.
type SiteCall struct {
	Name string `json:"name"`
	Args string `json:"args"`
}

// Span is a part of a text, in UTF-16 units.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// DatabaseRequest asks for a database of IndexedDB, if its records fit in so many characters.
type DatabaseRequest struct {
	Name string `json:"name"`
	Room int    `json:"room"`
}

// SavedDatabase is a database as a storage-state file has it.
type SavedDatabase struct {
	// JSON is empty if there was no room.
	JSON string `json:"json"`
	// Unwritable counts the records that the format cannot hold.
	Unwritable int `json:"unwritable"`
}
