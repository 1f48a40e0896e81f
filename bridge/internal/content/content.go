// Package content reads more of a page than a state shows: matches, text, tables, markup and a printout.
package content

import (
	"context"

	"agentweb/bridge/internal/tab"
)

// Click clicks an element, and waits for what that starts.
type Click func(context.Context, tab.Element) error

// Reader changes no data in its tab. It may scroll, and turn the pages of a table.
type Reader struct {
	tab   *tab.Tab
	click Click
}

// New returns the reader of a tab.
func New(t *tab.Tab, click Click) Reader { return Reader{t, click} }
