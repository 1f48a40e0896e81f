//go:build gallery && heldout

package gallery

import "testing"

// Nothing is tuned for these libraries, so their score tells how agentweb does on one that it has never met.
var heldOut = []library{primeVue, carbon}

func TestHeldOutTasks(t *testing.T) { scoreTasks(t, heldOut) }

func TestHeldOutControls(t *testing.T) { checkControls(t, heldOut) }
