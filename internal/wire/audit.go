package wire

// AuditRequest asks for the first findings of each rule.
type AuditRequest struct {
	Limit int `json:"limit"`
}

// Audit is what is wrong in one document.
type Audit struct {
	Groups []AuditGroup `json:"groups"`
	// Cut is set if the document has more elements than are checked.
	Cut bool `json:"cut"`
}

// AuditGroup holds the findings of one rule.
type AuditGroup struct {
	Rule     string    `json:"rule"`
	Count    int       `json:"count"`
	Findings []Finding `json:"findings"`
}

// Finding is one element that breaks a rule.
type Finding struct {
	Culprit
	Text string `json:"text"`
	// Other is the id of a second element that has a part in it.
	Other string `json:"other,omitempty"`
}
