// Package panics keeps a fault in one piece of work from ending the server and all its pages.
package panics

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Catch runs work, and returns a panic in it as an error. what names the work, for the log.
func Catch(what string, work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			// The cause is not logged, since it may quote a secret.
			slog.Error("a panic was caught", "in", what, "stack", string(debug.Stack()))
			err = fmt.Errorf("%s failed inside agentweb (%v)", what, cause)
		}
	}()
	work()
	return nil
}
