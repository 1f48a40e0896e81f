package tab

import (
	"context"
	"slices"

	"agentweb/bridge/internal/state"
	"agentweb/internal/calls"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// shown is what the running call shows the agent. The documents hear of it when the call ends, since they refuse
// an action on anything that is not as it was shown.
type shown struct {
	// keys holds the lines that are printed, and ids what else is named.
	keys map[*state.Document][]int
	ids  []string
	// state is set for a baseline or a diff, and whole if that leaves out no change.
	state, whole bool
	// asRead is set for an action that has read the page and shows none of it.
	asRead bool
	// own holds the documents whose changes count as seen though they are not printed.
	own []*Document
}

func (s *shown) addLine(line *state.Line) {
	put(&s.keys, line.Document, append(s.keys[line.Document], line.Key))
}

func (s *shown) add(answer *reply.Node) {
	if s.state {
		return
	}
	answer.Walk(func(node *reply.Node) {
		lines := state.PrintedLines(node)
		for _, line := range lines {
			s.addLine(line)
		}
		if id := node.Value("id"); lines == nil && id != "" && node.Name() != "removed" {
			s.ids = append(s.ids, id)
		}
	})
}

// addState takes note of a baseline or a diff, and returns it.
func (s *shown) addState(answer *reply.Node, whole bool) *reply.Node {
	s.state = false
	s.add(answer)
	s.state, s.whole, s.ids = true, whole, nil
	return answer
}

func (s *shown) account(d *Document, table *idTable) wire.Told {
	told := wire.Told{State: s.state, Whole: s.whole, AsRead: s.asRead, Keys: s.keys[&d.Document]}
	told.Own = !s.whole && slices.Contains(s.own, d)
	for _, id := range s.ids {
		if owner := table.owners[id]; owner.Document == d {
			told.IDs = append(told.IDs, owner.Local)
		}
	}
	return told
}

// NoteShown takes note of the lines and ids in an answer that is no state.
func (t *Tab) NoteShown(answer *reply.Node) { t.shown.add(answer) }

// Serve runs work whose answer goes to the agent, and then tells the documents what it was shown. It is used inside Take.
func Serve(ctx context.Context, t *Tab, work func() error) error {
	t.shown = shown{}
	step, isStep := calls.StepOf(ctx)
	t.brief.on, t.brief.direct = calls.IsBrief(ctx, t.Workspace.Settings.Brief), !isStep
	if isStep {
		// What came before the step is set apart from what it does.
		for _, d := range t.documents {
			d.tell(ctx, wire.Told{Own: step.FollowsWork, Step: true})
		}
	}
	err := work()
	if err != nil {
		for _, detail := range fault.From(err).Details {
			t.shown.add(detail)
		}
	}
	for _, d := range t.documents {
		told := t.shown.account(d, &t.ids)
		told.Own, told.Step = told.Own || step.Works, isStep
		d.tell(ctx, told)
	}
	return err
}

func (d *Document) tell(ctx context.Context, told wire.Told) {
	if d.WasRead() {
		_ = extractor.Told(ctx, posting{d}, told) // posting has no outcome
	}
}

// posting reaches a document without waiting for it, so that a reply is not held up.
type posting struct{ *Document }

func (p posting) Call(_ context.Context, method string, request, _ any) error {
	p.World.Post(method, request)
	return nil
}

// ownChanges makes what the action did count as seen, even where no state shows all of it.
func (a *Action) ownChanges() {
	if a.sent && a.Tab.main != nil {
		a.Tab.shown.own = append([]*Document{a.Tab.main}, a.documents...)
	}
}

// checkFramesAround extends the record of a control in a frame to the headings and the card around that frame.
func (d *Document) checkFramesAround(ctx context.Context) error {
	for frame := d.World.Frame(); frame.Parent() != nil; frame = frame.Parent() {
		if parent := d.tab.documents[frame.Parent()]; parent != nil {
			if err := extractor.CheckFrame(ctx, parent, frame.ID()); err != nil {
				return err
			}
		}
	}
	return nil
}

// CheckFocused refuses a key that would work a control which is not as the agent last saw it.
func (a *Action) CheckFocused(ctx context.Context) error {
	t := a.Tab
	if owner, known := t.ids.owners[t.view.Focused]; known && owner.Document != t.main {
		if err := owner.Document.checkFramesAround(ctx); err != nil {
			return err
		}
		if err := extractor.CheckFocused(ctx, owner.Document); err != nil {
			return err
		}
	}
	return extractor.CheckFocused(ctx, t.main)
}
