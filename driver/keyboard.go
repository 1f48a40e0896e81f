package driver

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// keysPerBatch bounds what is sent before the page has caught up.
const keysPerBatch = 64

var modifierKeys = []struct {
	bit Modifiers
	key kb.Key
}{
	{Control, kb.Key{Key: "Control", Code: "ControlLeft", Windows: 17}},
	{Alt, kb.Key{Key: "Alt", Code: "AltLeft", Windows: 18}},
	{Meta, kb.Key{Key: "Meta", Code: "MetaLeft", Windows: 91}},
	{Shift, kb.Key{Key: "Shift", Code: "ShiftLeft", Windows: 16}},
}

func (b *inputBatch) key(kind string, chord Chord) {
	key, modifiers := chord.key, chord.modifiers
	if key.Shift {
		modifiers |= Shift
	}
	params := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventType(
			kind,
		),
		Key:                   key.Key,
		Code:                  key.Code,
		WindowsVirtualKeyCode: key.Windows,
		Modifiers:             int64(modifiers),
	}
	if kind == "keyDown" {
		params.Commands = chord.commands(b.session.browser.isOnMac())
		if (key.Print || chord.IsEnter()) && modifiers&^Shift == 0 {
			params.Text, params.UnmodifiedText = key.Text, key.Unmodified
		} else {
			params.Type = "rawKeyDown"
		}
	}
	b.replies = append(b.replies, send(b.session, input.DispatchKeyEvent, params))
}

func (b *inputBatch) hold(modifiers Modifiers) {
	var held Modifiers
	for _, modifier := range modifierKeys {
		if modifiers&modifier.bit != 0 {
			held |= modifier.bit
			b.key("keyDown", Chord{modifier.key, held})
		}
	}
}

func (b *inputBatch) release(held Modifiers) {
	for _, modifier := range slices.Backward(modifierKeys) {
		if held&modifier.bit != 0 {
			held &^= modifier.bit
			b.key("keyUp", Chord{modifier.key, held})
		}
	}
}

func (b *inputBatch) holding(modifiers Modifiers, during func()) {
	b.hold(modifiers)
	during()
	b.release(modifiers)
}

func (b *inputBatch) press(chord Chord) {
	if b.session.browser.isOnMac() {
		chord = chord.onMac()
	}
	b.holding(chord.modifiers, func() {
		b.key("keyDown", chord)
		b.key("keyUp", chord)
	})
}

// Press presses and releases a chord.
func (p *Page) Press(ctx context.Context, chord Chord) error {
	batch := inputBatch{session: p.session}
	batch.press(chord)
	return batch.wait(ctx)
}

// InsertText enters text as an input method does, in one step and with no key events.
func (p *Page) InsertText(ctx context.Context, text string) error {
	_, err := callRenderer(ctx, p.session, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

// TypeKeys enters text with a key press for each character, pausing between them.
// Emoji, line breaks and tabs are inserted, so that none of them submits a form or moves the focus.
func (p *Page) TypeKeys(ctx context.Context, text string, pause time.Duration) error {
	batch := inputBatch{session: p.session}
	for text != "" {
		size := strings.IndexFunc(text, hasKey)
		if size < 0 {
			size = len(text)
		}
		if size == 0 {
			var character rune
			character, size = utf8.DecodeRuneInString(text)
			batch.press(characterChord(character, 0))
		} else if err := batch.wait(ctx); err != nil {
			return err
		} else if err := p.InsertText(ctx, text[:size]); err != nil {
			return err
		}
		text = text[size:]
		if pause > 0 || len(batch.replies) >= keysPerBatch {
			if err := batch.wait(ctx); err != nil {
				return err
			}
			time.Sleep(pause)
		}
	}
	return batch.wait(ctx)
}

// hasKey reports whether some keyboard has a key for a character. A key event holds one UTF-16 unit.
func hasKey(r rune) bool {
	isOfEmoji := unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Me)
	return r <= math.MaxUint16 && unicode.IsGraphic(r) && !isOfEmoji
}
