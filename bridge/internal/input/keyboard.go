package input

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"agentweb/bridge/internal/selector"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxText     = 1 << 20
	maxSlowText = 2000
	// Text longer than this is inserted in one step, and only its end is typed as keys.
	maxKeyedText = 48
	// A field that refuses inserted text gets keys for up to this much.
	maxRetypedText = 5000
	slowKeyPause   = 40 * time.Millisecond
)

// Typing says how to type.
type Typing struct {
	Clear, Submit, Slowly bool
	// At is where the text goes: end, start or caret. Empty means end.
	At string

	secret, atFocus bool
	// over inserts the text in one piece, in place of the selected old one.
	over bool
	// judgedLater is set when the caller reads the value back itself, after the field has lost the focus.
	judgedLater bool
}

// figures is what a date, a time or a slider's value looks like.
var figures = regexp.MustCompile(`^\s*-?\d[-\d.:T/~– ]{0,50}$`)

// Type enters text in a field, or with no eid in what has the focus, and reads the value back.
func (in Input) Type(ctx context.Context, eid, text string, how Typing) error {
	if how.Slowly && utf8.RuneCountInString(text) > maxSlowText {
		return fault.Invalid("slowly takes at most %d characters. Leave it out for long text.", maxSlowText)
	}
	if !slices.Contains([]string{"", "end", "start", "caret"}, how.At) {
		return fault.Invalid("at is end, start or caret.")
	}
	how.atFocus = eid == ""
	e, err := in.typingTarget(ctx, eid)
	if err != nil {
		return err
	}
	if selector.NamesCell(eid) {
		return in.typeInCell(ctx, e, text, how)
	}
	in.tab.NoteEntered(e, text)
	if figures.MatchString(text) && !how.Slowly && cmp.Or(how.At, "end") == "end" {
		err = in.typeFigures(ctx, e, text, how)
	} else {
		err = in.typeInto(ctx, e, text, how)
	}
	if err != nil || !how.Submit {
		return err
	}
	return in.PressKey(ctx, "Enter")
}

func (in Input) typingTarget(ctx context.Context, eid string) (tab.Element, error) {
	if eid != "" {
		return in.action.Element(ctx, eid)
	}
	if err := in.tab.Refresh(ctx); err != nil {
		return tab.Element{}, err
	}
	d := in.focusedDocument(ctx)
	id, err := extractor.Focused(ctx, d)
	in.action.Involve(d)
	return tab.Element{Document: d, Local: id}, err
}

// typeFigures lets a date picker or a slider take the text in its own way. Any other field gets it as it is.
func (in Input) typeFigures(ctx context.Context, e tab.Element, text string, how Typing) error {
	isPlain := false
	request := wire.SetRequest{ID: e.Local, Values: []string{text}, Mode: "type", Appends: !how.Clear}
	_, err := in.runSteps(ctx, e, request, func() error {
		isPlain = true
		return in.typeInto(ctx, e, text, how)
	})
	if err != nil || isPlain || !how.Submit {
		return err
	}
	return extractor.Focus(ctx, e.Document, wire.FocusRequest{ID: e.Local})
}

// Replace types text in place of the value of a field that has been found already.
func (in Input) Replace(ctx context.Context, e tab.Element, text string) error {
	return in.typeInto(ctx, e, text, Typing{Clear: true})
}

func (in Input) typeInto(ctx context.Context, e tab.Element, given string, how Typing) error {
	if len(given) > maxText {
		return fault.Invalid("The text is longer than 1 MB. Use upload for a file.")
	}
	text, err := e.Document.FillSecrets(ctx, given)
	if err != nil {
		return err
	}
	how.secret = text != given
	keyed := how.Slowly || utf8.RuneCountInString(text) <= maxKeyedText
	typed, err := in.enter(ctx, e, text, how, keyed)
	canRetype := !keyed && len(text) <= maxRetypedText && (how.Clear || typed.WasEmpty)
	again := Typing{Clear: true, secret: how.secret, judgedLater: how.judgedLater}
	if err == nil && typed.Differs && !typed.Strayed && canRetype {
		// The field may take its text from key events alone.
		typed, err = in.enter(ctx, e, text, again, true)
	}
	if err == nil && typed.Differs && !typed.Strayed && typed.IsAlone && how.Clear && figures.MatchString(text) {
		// A field for a number may put its least value back the moment that it is empty, or out of range.
		first := typed
		again.over = true
		typed, err = in.enter(ctx, e, text, again, true)
		typed.Unchanged = typed.Unchanged && first.Unchanged
	}
	switch value := reply.Cut(typed.Value, 200); {
	case err != nil:
		return err
	case typed.Strayed:
		return fault.New(fault.NotEditable, "The focus left %s while typing, so the remaining keys were stopped. "+
			"It now holds %q. Take a snapshot, and type the rest where it belongs.", e.ID(), value)
	case typed.Unchanged && !typed.Reacted:
		return fault.New(
			fault.NotEditable,
			"%s took none of the text and still holds %q. Use get_field to see what it accepts.",
			e.ID(),
			value,
		)
	case typed.KeptOld && !how.judgedLater:
		const advice = "%s kept its old text beside the new, and holds %q. Press Control+a and Backspace in it, then type."
		return fault.New(fault.NotEditable, advice, e.ID(), value)
	case typed.Unread:
		in.tab.Remark("The keys went to something that is no text field, so nothing was read back.")
	case typed.Differs && !how.judgedLater:
		in.tab.Note(reply.Leaf("note", "The value differs from what was typed.").Attr("eid", e.ID()).TextAttr("val", value))
	}
	return nil
}

func (in Input) enter(
	ctx context.Context,
	e tab.Element,
	text string,
	how Typing,
	allKeys bool,
) (typed wire.Typed, err error) {
	if e.Document != in.tab.Main() && !how.atFocus {
		// A frame gets keys only if nothing lies over it.
		if _, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"}); err != nil {
			return typed, err
		}
	}
	e.Document.LinkEditors(ctx, true)
	typing, err := extractor.PrepareTyping(
		ctx,
		e.Document,
		wire.TypeRequest{
			ID: e.Local, Text: text, Clear: how.Clear, At: how.At, AtFocus: how.atFocus, Secret: how.secret,
			Over: how.over, JudgedLater: how.judgedLater,
		},
	)
	if err != nil {
		return typed, err
	}
	in.action.ExpectEffects()
	if typing.Secret {
		in.tab.Workspace.Vault.Add(text)
	}
	for _, key := range typing.Keys {
		if err := in.PressKey(ctx, key); err != nil {
			return typed, err
		}
	}
	isPaste := typing.Paste && text != "" && !how.Slowly
	if isPaste {
		typing.Done, err = extractor.Paste(ctx, e.Document, text)
	}
	if len(typing.Pieces) > 0 {
		err = in.sendPieces(ctx, e, typing.Pieces)
	} else if err == nil && (how.over || isPaste) && !typing.Done {
		err = in.tab.Page().InsertText(ctx, text)
	} else if err == nil && !typing.Done {
		err = in.sendText(ctx, text, how.Slowly, allKeys || typing.Keyed)
	}
	if err != nil {
		return typed, err
	}
	return extractor.ReadBack(ctx, e.Document, e.Target())
}

// sendPieces types a code into its row of boxes.
func (in Input) sendPieces(ctx context.Context, e tab.Element, pieces []string) error {
	for i, piece := range pieces {
		if err := extractor.EnterBox(ctx, e.Document, i); err != nil {
			return err
		}
		if err := in.tab.Page().TypeKeys(ctx, piece, 0); err != nil {
			return err
		}
	}
	return nil
}

func (in Input) sendText(ctx context.Context, text string, slowly, allKeys bool) error {
	if slowly {
		return in.tab.Page().TypeKeys(ctx, text, slowKeyPause)
	}
	if !allKeys {
		last := len(text)
		if r, size := utf8.DecodeLastRuneInString(text); r < utf8.RuneSelf || unicode.IsLetter(r) {
			last -= size
		}
		if err := in.tab.Page().InsertText(ctx, text[:last]); err != nil {
			return err
		}
		text = text[last:]
	}
	return in.tab.Page().TypeKeys(ctx, text, 0)
}

// PressKey presses a key or a chord within an action that has begun.
func (in Input) PressKey(ctx context.Context, name string) error {
	chord, err := driver.ParseChord(name, 0)
	if err != nil {
		return err
	}
	return in.press(ctx, chord)
}

func (in Input) press(ctx context.Context, chord driver.Chord) error {
	if key := chord.Key(); key == "Enter" || key == " " {
		if err := in.confirmGesture(ctx, nil, wire.Gesture{Key: key}); err != nil {
			return err
		}
	}
	in.action.ExpectEffects()
	return in.tab.Page().Press(ctx, chord)
}

// Press presses a key or a chord on whatever has the focus.
func (in Input) Press(ctx context.Context, key string, modifiers []string) error {
	held, err := parseModifiers(modifiers)
	if err != nil {
		return err
	}
	chord, err := driver.ParseChord(key, held)
	if err != nil {
		return fault.InvalidBecause(err)
	}
	if err := in.action.Begin(ctx); err != nil {
		return err
	}
	if chord.Key() == "Enter" || chord.Key() == " " {
		if err := in.action.CheckFocused(ctx); err != nil {
			return err
		}
	}
	in.action.MovesFocus, in.action.AwaitsPaint = true, !chord.IsEnter()
	return in.press(ctx, chord)
}
