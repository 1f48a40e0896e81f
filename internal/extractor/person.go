package extractor

import "agentweb/internal/wire"

const person = "PersonMethods"

// Working beside a person.
var (
	Highlight = command[wire.Highlight](person, "highlight")
	AskPerson = query[wire.Prompt, wire.PersonAnswer](person, "askPerson")
	// Dismiss takes away highlights and prompts.
	Dismiss = signal(person, "dismiss")
	// WatchPerson sends each wire.PersonStep through the binding of this name. An empty name ends that.
	WatchPerson = command[string](person, "watchPerson")
)

// Signals lists the messages that no call returns, so that their types are generated too.
func Signals() []any { return []any{wire.PersonStep{}, wire.FileRequest{}} }
