package tab

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxNotes         = 200
	maxNotesTokens   = 1200
	maxPendingListed = 3
	// MaxNoteText and MaxDialogText are in characters.
	MaxNoteText   = 500
	MaxDialogText = 2000
)

// Note adds an observation to the next state.
func (t *Tab) Note(note *reply.Node) {
	if len(t.notes) < maxNotes && !slices.ContainsFunc(t.notes, note.Equal) {
		t.notes = append(t.notes, note)
	}
}

// NoteFirst adds the observation that a call was made for, which no limit may leave out.
func (t *Tab) NoteFirst(note *reply.Node) { t.notes = slices.Insert(t.notes, 0, note) }

// Remark adds a sentence about the action to its state.
func (t *Tab) Remark(format string, args ...any) {
	t.Note(reply.Leaf("note", reply.Format(format, args...)))
}

func (t *Tab) notePending(work ...reply.Text) {
	if len(work) > maxPendingListed {
		work = append(slices.Clone(work[:maxPendingListed]), reply.Format("%d more", len(work)-maxPendingListed))
	}
	if len(work) > 0 {
		t.Note(reply.Leaf("pending", reply.Join(work, ", ")))
	}
}

func (d *Document) noteArrivals(arrivals []wire.Arrival) {
	for _, arrival := range arrivals {
		item := wire.Item{Tag: "appeared", Text: arrival.Text}
		if line := d.Line(arrival.Key); line != nil && !arrival.Gone {
			item.Text, item.Parts = line.Item.Text, line.Item.Parts
			d.tab.shown.addLine(line)
		}
		id := d.PublicID(arrival.ID)
		note := state.Printer{}.Item(item).Attr("when", when(!arrival.Prior)).Attr("eid", id).Attr("role", arrival.Role)
		if !arrival.Prior {
			note.Int("delay_ms", arrival.DelayMs)
		}
		d.tab.told.messages[id] = true
		d.tab.Note(note.Flag("transient", arrival.Gone))
	}
}

// noteLook reports a change that no line shows, lest the agent repeat the action and undo it.
func (d *Document) noteLook(look *wire.LookChange) {
	if look == nil {
		return
	}
	var signs []string
	if look.Icon {
		signs = append(signs, "its icon changed")
	}
	if len(look.Gained) > 0 {
		signs = append(signs, "it gained the class "+strings.Join(look.Gained, " "))
	}
	if len(look.Lost) > 0 {
		signs = append(signs, "it lost the class "+strings.Join(look.Lost, " "))
	}
	d.tab.told.restyled = true
	d.tab.Remark("%s looks different: %s.", d.PublicID(look.ID), cmp.Or(strings.Join(signs, ", "), "its style changed"))
}

func when(duringAction bool) string {
	if duringAction {
		return "action"
	}
	return "prior"
}

func isLastingArrival(note *reply.Node) bool {
	return note.Name() == "appeared" && note.Value("transient") == ""
}

// noteVanished is given the ids of the messages that were showing when the action began.
func (t *Tab) noteVanished(messagesBefore []string) {
	for _, e := range t.told.Vanished(t.view) {
		id := e.Item.ID
		t.told.messages[id] = true
		note := reply.Leaf("disappeared", reply.Cut(state.Text(e.Item), 60))
		t.Note(note.Attr("when", when(slices.Contains(messagesBefore, id))).Attr("eid", id))
	}
}

// noteOutcome notes the errors that the action caused and the work that it left running.
func (a *Action) noteOutcome(ctx context.Context) {
	t := a.Tab
	a.noteFailures(ctx)
	for _, download := range t.host.RunningDownloads() {
		a.work.pending = append(a.work.pending, reply.Format("download of %s", download))
	}
	t.notePending(a.work.pending...)
}

// NameRequest gives a request's method and address.
func (t *Tab) NameRequest(r driver.Request) reply.Text {
	return reply.Format("%s %s", r.Method, t.ShortURL(r.URL))
}

// ShortURL writes an address of the page's own origin as a path.
func (t *Tab) ShortURL(url string) reply.Text {
	return reply.Address(url, address.Origin(t.Page().Info().URL), 160)
}

func dialogNote(dialog driver.Dialog) *reply.Node {
	return reply.Leaf("dialog", QuestionOf(dialog)).
		Attr("type", dialog.Type).
		TextAttr("default", reply.Cut(dialog.Default, MaxNoteText)).
		Flag("open", true)
}

// takeObservations returns, and forgets, all that the agent has not been told. It is nil if there is nothing.
func (t *Tab) takeObservations(a *Action) *reply.Node {
	news := t.host.TakeNotes(t)
	if a != nil && a.ServesChooser {
		news = slices.DeleteFunc(news, isOwnChooser)
	}
	notes := append(t.TakeSent(), withinNotesBudget(slices.Concat(t.notes, news))...)
	t.notes = nil
	if dialog := t.Page().Info().Dialog; dialog != nil {
		notes = append(notes, dialogNote(*dialog))
	}
	if len(notes) == 0 {
		return nil
	}
	return t.brief.markObservations(reply.Element("observations").Add(notes...))
}

func isOwnChooser(note *reply.Node) bool {
	return note.Name() == "dialog" && note.Value("type") == "file" && note.Value("page") == ""
}

func withinNotesBudget(notes []*reply.Node) []*reply.Node {
	spent := 0
	for i, note := range notes {
		spent += reply.Tokens(note)
		if spent > maxNotesTokens && i > 0 {
			return append(notes[:i:i], reply.Comment("%d more observations were left out", len(notes)-i))
		}
	}
	return notes
}
