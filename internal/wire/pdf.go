package wire

// FileRequest asks for a part of the PDF that a document shows.
type FileRequest struct {
	// Offset and MaxBytes are in bytes. MaxBytes bounds the whole file.
	Offset   int `json:"offset"`
	MaxBytes int `json:"maxBytes"`
}

// FilePart is the next part of a PDF, or the reason why there is none.
type FilePart struct {
	// State is ready, loading, locked, failed or large.
	State string `json:"state"`
	// Data is in base64, and Size is that of the whole file.
	Data  string `json:"data,omitempty"`
	Size  int    `json:"size,omitempty"`
	Pages int    `json:"pages,omitempty"`
}
