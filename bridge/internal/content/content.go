// Package content reads more of a page than a state shows: matches, text, tables, markup and a printout.
package content

import "agentweb/bridge/internal/tab"

// Reader changes nothing in its tab.
type Reader struct{ tab *tab.Tab }

// New returns the reader of a tab.
func New(t *tab.Tab) Reader { return Reader{t} }
