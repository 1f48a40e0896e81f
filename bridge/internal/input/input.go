// Package input is what a person does with the mouse, the keyboard, the clipboard and a file chooser.
package input

import "agentweb/bridge/internal/tab"

// Input works within one action.
type Input struct {
	action    *tab.Action
	tab       *tab.Tab
	clipboard *Clipboard
}

// New returns the input of an action.
func New(a *tab.Action, clipboard *Clipboard) Input { return Input{a, a.Tab, clipboard} }
