package sources

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"agentweb/driver"
	"agentweb/internal/reply"
)

const maxOwnCalls = 6

var (
	// An error's own stack is text, as V8 writes it.
	stackLine = regexp.MustCompile(`(?m)\n^ {4}at .*$`)
	stackCall = regexp.MustCompile(`^\s*at (?:async )?(?:(.*?) \()?(\S+?):(\d+):(\d+)\)?$`)
)

// Trace is a stack as a developer wants it.
type Trace struct {
	// Calls has the application's own, innermost first, and then the innermost of all if that is a library's.
	Calls []Place
	// Others counts the rest.
	Others int
}

// Source is the innermost place in the application's own code, or else the innermost of all.
func (t Trace) Source() Place {
	if len(t.Calls) == 0 {
		return Place{}
	}
	return t.Calls[0]
}

// Lines has one for each call.
func (t Trace) Lines() (lines []reply.Text) {
	for _, call := range t.Calls {
		at := reply.Format("%s:%d", call.Text(), call.Column)
		if call.Function != "" {
			at = reply.Format("%s (%s)", reply.Cut(call.Function, 80), at)
		}
		lines = append(lines, reply.Format("    at %s", at))
	}
	if t.Others > 0 {
		lines = append(lines, reply.Format("    and %d more, in libraries or further out", t.Others))
	}
	return lines
}

// Trace locates a stack. It reads the map of a library only for a call that it lists.
func (x *Index) Trace(ctx context.Context, document driver.Mark, stack driver.Stack) (trace Trace) {
	places := make([]Place, len(stack))
	for i, at := range stack {
		if places[i] = x.Served(at); i == 0 || !places[i].Library {
			places[i] = x.Locate(ctx, document, at)
		}
		// A minified function's name is still at the place that calls it.
		if i > 0 && len(places[i-1].Function) <= 2 && places[i-1].Function != "" {
			places[i-1].Function = cmp.Or(places[i].token, places[i-1].Function)
		}
	}
	own := slices.DeleteFunc(slices.Clone(places), func(p Place) bool { return p.Library })
	trace.Calls = own[:min(len(own), maxOwnCalls)]
	if len(places) > 0 && places[0].Library {
		trace.Calls = append(trace.Calls, places[0])
	}
	trace.Others = len(places) - len(trace.Calls)
	return trace
}

// Message is an entry's text without the stacks that errors have written into it.
func Message(entry driver.ConsoleEntry) string { return stackLine.ReplaceAllString(entry.Text, "") }

// StackOf returns the stack of the error in an entry, or else of the call that logged it. It reports which.
func StackOf(entry driver.ConsoleEntry) (_ driver.Stack, ofError bool) {
	var reported, written driver.Stack
	if entry.Stack != nil {
		reported = *entry.Stack
	}
	for _, line := range stackLine.FindAllString(entry.Text, -1) {
		parts := stackCall.FindStringSubmatch(line)
		if parts == nil || strings.HasSuffix(parts[2], "<anonymous>") {
			continue
		}
		at := driver.Position{Function: parts[1], URL: parts[2], Line: counted(parts[3]), Column: counted(parts[4])}
		if same := slices.IndexFunc(reported, func(p driver.Position) bool { return p.URL == at.URL }); same >= 0 {
			at.ScriptID = reported[same].ScriptID
		}
		written = append(written, at)
	}
	if len(written) > 0 {
		return written, true
	}
	return reported, entry.Uncaught
}

// counted turns a number that counts from 1 into one that counts from 0.
func counted(digits string) int {
	number, _ := strconv.Atoi(digits) // too many digits find no place
	return number - 1
}
