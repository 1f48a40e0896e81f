package tab

import (
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/sources"
	"agentweb/driver"
	"agentweb/internal/reply"
)

const (
	maxLocals    = 15
	maxValueText = 200
)

// PausedAt says where the page has stopped in its debugger, with the stack. It is nil if the page runs.
func (t *Tab) PausedAt(ctx context.Context) *reply.Node {
	pause := t.Page().Paused()
	if pause == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, sources.Patience)
	defer cancel()
	_, _ = t.Sources.Refresh(ctx) // with no scripts, places are as they were served
	var stack driver.Stack
	for _, call := range pause.Calls {
		stack = append(stack, call.Position)
	}
	node, document := reply.Element("paused"), t.Page().DocumentMark()
	if len(stack) > 0 {
		node.TextAttr("at", t.Sources.Locate(ctx, document, stack[0]).Text())
	}
	if pause.Thrown != "" {
		message, _, _ := strings.Cut(pause.Thrown, "\n")
		node.Add(reply.Leaf("thrown", reply.Data(message, MaxNoteText)).Flag("caught", pause.Caught))
	}
	lines := t.Sources.Trace(ctx, document, stack).Lines()
	return node.Add(reply.Leaf("stack", reply.Format("\n%s\n", reply.Join(lines, "\n"))))
}

// pausedNote is PausedAt with the local values.
func (t *Tab) pausedNote(ctx context.Context) *reply.Node {
	pause, node := t.Page().Paused(), t.PausedAt(ctx)
	if pause == nil || node == nil || len(pause.Calls) == 0 {
		return node
	}
	locals := Variables(ctx, pause.Calls[0].Local)
	for i := range reply.Range(locals, 0, maxLocals) {
		locals[i].Text = locals[i].Unfolded(ctx)
	}
	return node.Add(ValueLines("local", locals, maxLocals, maxValueText)...)
}

// Variables lists those of some scopes, innermost first, without any that an inner one hides.
func Variables(ctx context.Context, scopes []driver.Value) (all []driver.Value) {
	for _, scope := range scopes {
		parts, _ := scope.Parts(ctx) // a page that has gone on has none
		for _, part := range parts {
			if !slices.ContainsFunc(all, func(inner driver.Value) bool { return inner.Name == part.Name }) {
				all = append(all, part)
			}
		}
	}
	return all
}

// ValueLines prints values, functions last. Each stands after its name, which tells whether it is a secret.
func ValueLines(tag string, values []driver.Value, limit, textLimit int) (lines []*reply.Node) {
	data := slices.DeleteFunc(slices.Clone(values), func(v driver.Value) bool { return v.IsFunction })
	functions := slices.DeleteFunc(slices.Clone(values), func(v driver.Value) bool { return !v.IsFunction })
	for _, value := range reply.Range(append(data, functions...), 0, limit) {
		lines = append(lines, reply.Leaf(tag, reply.Data(value.Name+": "+value.Text, textLimit)))
	}
	if more := len(values) - len(lines); more > 0 {
		lines = append(lines, reply.Comment("%d more. debugger with action=inspect and a value gives one by name", more))
	}
	return lines
}

// isHeld reports whether the page cannot be read until the agent lets it go on.
func (t *Tab) isHeld() bool { return t.Page().Info().Dialog != nil || t.Page().Paused() != nil }

// heldObservations are all that can be said of a page that cannot be read.
func (t *Tab) heldObservations(ctx context.Context, a *Action) *reply.Node {
	if paused := t.pausedNote(ctx); paused != nil && !slices.ContainsFunc(t.notes, paused.Equal) {
		t.NoteFirst(paused)
	}
	return t.takeObservations(a)
}

// ContinueEarlier makes what began since the agent's last state this action's work.
func (a *Action) ContinueEarlier() { a.Mark = a.Tab.told.mark }
