package tools

import (
	"strings"
	"sync"

	"agentweb/bridge"
	"agentweb/internal/tools/internal/steps"
)

// uploadParam stands for a file that a person chose, whose path a page cannot see.
const uploadParam = "FILE"

// recording is a list of steps in the making. Secrets are taken out at its end, when all of them are known.
type recording struct {
	// stopWatching is set when it records a person and not the agent.
	stopWatching func()

	mu      sync.Mutex
	entries []recorded
	// overflowed is set once a step did not fit.
	overflowed bool
}

type recorded struct {
	tool string
	args any
	// trail is nil for what a person did, whose eid is a lasting one already.
	trail  *bridge.Trail
	secret bool
	byRole map[string]bridge.RoleLocator
}

func (r *recording) add(entry recorded) {
	r.overflowed = len(r.entries) >= steps.Max
	if !r.overflowed {
		r.entries = append(r.entries, entry)
	}
}

// addCall keeps what acts or waits. What only reads would check nothing in a replay.
func (r *recording) addCall(step prepared, trail *bridge.Trail) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopWatching == nil && !step.gateway && (step.acts || step.effect != reads) {
		r.add(recorded{tool: step.name, args: step.bound, trail: trail})
	}
}

// callFor returns the call that does what a person did.
func callFor(deed bridge.Deed) (tool string, args map[string]any) {
	first := strings.Join(deed.Values[:min(1, len(deed.Values))], "")
	switch deed.Kind {
	case "type":
		return "type", map[string]any{"eid": deed.EID, "text": first, "clear": true}
	case "select":
		return "select", map[string]any{"eid": deed.EID, "values": anyList(deed.Values)}
	case "press":
		return "press", map[string]any{"key": first}
	case "upload":
		return "upload", map[string]any{"eid": deed.EID, "paths": []any{"{{" + uploadParam + "}}"}}
	case "navigate":
		return "navigate", map[string]any{"url": first}
	case "switch":
		return "select_page", map[string]any{"page_id": first}
	case "answer":
		args = map[string]any{"accept": first}
		if deed.Values[1] != "" {
			args["prompt_text"] = deed.Values[1]
		}
		return "dialog", args
	}
	return "click", map[string]any{"eid": deed.EID}
}

func (r *recording) addDeed(deed bridge.Deed) {
	name, sent := callFor(deed)
	args, _, err := table[name].bind(sent)
	r.mu.Lock()
	defer r.mu.Unlock()
	// Each key gives the field's whole value, so only the last of a run is kept.
	last := len(r.entries) - 1
	if last >= 0 && name == "type" && r.entries[last].tool == "type" && r.entries[last].args.(typeArgs).EID == deed.EID {
		r.entries = r.entries[:last]
	}
	if err == nil {
		byRole := map[string]bridge.RoleLocator{deed.EID: deed.ByRole}
		r.add(recorded{tool: name, args: args, secret: deed.Secret, byRole: byRole})
	}
}

func anyList(texts []string) []any {
	list := []any{}
	for _, text := range texts {
		list = append(list, text)
	}
	return list
}
