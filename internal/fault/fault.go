// Package fault is the error that agents see: a code, the cause and the next step.
package fault

import (
	"errors"
	"slices"
	"strings"

	"agentweb/internal/reply"
)

// The error codes. Programs depend on them.
const (
	InvalidArgument  = "invalid_argument"
	NotFound         = "not_found"
	Stale            = "stale"
	Ambiguous        = "ambiguous"
	Covered          = "covered"
	Disabled         = "disabled"
	NotEditable      = "not_editable"
	DialogOpen       = "dialog_open"
	NavigationFailed = "navigation_failed"
	Timeout          = "timeout"
	Unresponsive     = "unresponsive"
	Crashed          = "crashed"
	Blocked          = "blocked"
	Paused           = "paused"
	NoBrowser        = "no_browser"
)

// maxEcho is how many characters of any one argument or cause a message repeats.
const maxEcho = 1500

// Error is a failure with a code.
type Error struct {
	Code    string
	Message reply.Text
	// Details follow the message, such as the candidates for an id.
	Details []*reply.Node
}

// New formats an Error. It takes the arguments of reply.Format.
func New(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: reply.Format(format, args...)}
}

// Invalid formats an invalid_argument Error.
func Invalid(format string, args ...any) *Error { return New(InvalidArgument, format, args...) }

// InvalidBecause is an invalid_argument Error in the words of a Go error. One that has a code keeps it.
func InvalidBecause(cause error) *Error {
	if known, ok := errors.AsType[*Error](cause); ok {
		return known
	}
	return Invalid("%s", Sentence(cause))
}

// Canceled is the Error of a call that its caller gave up.
func Canceled() *Error {
	return New(Timeout, "The call was canceled. Take a snapshot to see how far it got.")
}

func (e *Error) Error() string { return e.Message.String() }

// With returns a copy with more details.
func (e *Error) With(details ...*reply.Node) *Error {
	return &Error{e.Code, e.Message, slices.Concat(e.Details, details)}
}

// Reply is the error as a reply.
func (e *Error) Reply() *reply.Node {
	return reply.Leaf("error", e.Message.Abridged(maxEcho)).Attr("code", e.Code).Add(e.Details...)
}

// From returns the Error in err. Anything else is a fault of ours, and is reported as a crash.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return New(Crashed, "agentweb could not finish the call: %v. Take a snapshot to see where the page stands.", err)
}

// Is reports whether err has one of the codes.
func Is(err error, codes ...string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, known.Code)
}

// Sentence turns a Go error into a sentence for an agent.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	firstWord, _, _ := strings.Cut(text, " ")
	if strings.ContainsAny(firstWord, `/\.-`) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
