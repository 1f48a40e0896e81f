package driver

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"
)

// Modifiers is a set of held keys, with the bits that CDP gives them.
type Modifiers int

// The modifier keys.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
)

var modifierNames = map[string]Modifiers{
	"alt": Alt, "option": Alt, "control": Control, "ctrl": Control,
	"meta": Meta, "cmd": Meta, "command": Meta, "win": Meta, "shift": Shift, "controlormeta": shortcutModifier(),
}

var keyAliases = map[string]string{
	"return":   "enter",
	"esc":      "escape",
	"del":      "delete",
	"ins":      "insert",
	"space":    " ",
	"spacebar": " ",
	"plus":     "+",
	"up":       "arrowup",
	"down":     "arrowdown",
	"left":     "arrowleft",
	"right":    "arrowright",
	"pgup":     "pageup",
	"pgdn":     "pagedown",
	"ctrl":     "control",
	"cmd":      "meta",
}

func shortcutModifier() Modifiers {
	if runtime.GOOS == "darwin" {
		return Meta
	}
	return Control
}

// Chord is a key with the modifiers held around it.
type Chord struct {
	key       kb.Key
	modifiers Modifiers
}

// namedKeys holds each key by its lower-case name and code, such as "arrowup" and "keya".
var namedKeys = sync.OnceValue(func() map[string]kb.Key {
	named := map[string]kb.Key{}
	for _, key := range kb.Keys {
		if !key.Shift && key.Code != "" {
			named[strings.ToLower(key.Code)] = *key
		}
	}
	for _, key := range kb.Keys {
		if utf8.RuneCountInString(key.Key) > 1 {
			named[strings.ToLower(key.Key)] = *key
		}
	}
	named["enter"] = *kb.Keys['\r']
	return named
})

// ParseModifiers reads names such as Control and Shift.
func ParseModifiers(names []string) (Modifiers, error) {
	var all Modifiers
	for _, name := range names {
		modifier, known := modifierNames[strings.ToLower(strings.TrimSpace(name))]
		if !known {
			return 0, fmt.Errorf("%q is no modifier. Use Control, Shift, Alt or Meta", name)
		}
		all |= modifier
	}
	return all, nil
}

// ParseChord reads a key, or a chord such as Shift+Tab or Control++.
func ParseChord(text string, held Modifiers) (Chord, error) {
	name := text
	if trimmed := strings.TrimSpace(text); trimmed != "" {
		name = trimmed
	}
	// The last character may itself be the plus key.
	if at := strings.LastIndex(name[:max(0, len(name)-1)], "+"); at > 0 {
		more, err := ParseModifiers(strings.Split(name[:at], "+"))
		if err != nil {
			return Chord{}, err
		}
		name, held = strings.TrimSpace(name[at+1:]), held|more
	}
	if alias, ok := keyAliases[strings.ToLower(name)]; ok {
		name = alias
	}
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) && r != utf8.RuneError {
		return characterChord(r, held), nil
	}
	key, known := namedKeys()[strings.ToLower(name)]
	if !known {
		return Chord{}, fmt.Errorf(
			"%q is no key. Give one character, a name such as Enter, Escape, Tab or ArrowDown, or a chord such as Control+a. To enter text, use type",
			text,
		)
	}
	return Chord{key, held}, nil
}

func characterChord(r rune, held Modifiers) Chord {
	switch {
	case held&Shift != 0:
		r = unicode.ToUpper(r)
	case held != 0:
		// "Control+A" means the A key, not a capital.
		r = unicode.ToLower(r)
	}
	if r == '\n' {
		r = '\r'
	}
	if key := kb.Keys[r]; key != nil && r < utf8.RuneSelf {
		return Chord{*key, held}
	}
	return Chord{kb.Key{Key: string(r), Text: string(r), Unmodified: string(r), Print: true}, held}
}

// IsEnter reports whether the chord can submit a form.
func (c Chord) IsEnter() bool { return c.key.Key == "Enter" }

// Key is the name of the chord's key, such as Enter.
func (c Chord) Key() string { return c.key.Key }

// String writes the chord as in Control+Shift+Tab.
func (c Chord) String() string {
	var parts []string
	for _, name := range []string{"Control", "Alt", "Meta", "Shift"} {
		if c.modifiers&modifierNames[strings.ToLower(name)] != 0 {
			parts = append(parts, name)
		}
	}
	return strings.Join(append(parts, c.Key()), "+")
}

// editingCommands are what the system's menu and text system would do on macOS, where sent keys reach neither.
var editingCommands = map[Modifiers]map[string]string{
	Meta: {
		"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo", "Z": "redo", "y": "redo",
		"ArrowLeft": "moveToLeftEndOfLine", "ArrowRight": "moveToRightEndOfLine", "Backspace": "deleteToBeginningOfLine",
		"ArrowUp": "moveToBeginningOfDocument", "ArrowDown": "moveToEndOfDocument",
		"Home": "moveToBeginningOfDocument", "End": "moveToEndOfDocument",
	},
	Alt: {
		"ArrowLeft": "moveWordLeft", "ArrowRight": "moveWordRight",
		"Backspace": "deleteWordBackward", "Delete": "deleteWordForward",
	},
}

// onMac returns the chord that does on macOS what an editing chord with Control does elsewhere.
func (c Chord) onMac() Chord {
	if c.modifiers&^Shift != Control {
		return c
	}
	for _, modifier := range []Modifiers{Alt, Meta} {
		// With Control, these two scroll or do nothing.
		if editingCommands[modifier][c.key.Key] != "" && c.key.Key != "ArrowUp" && c.key.Key != "ArrowDown" {
			return Chord{c.key, c.modifiers&Shift | modifier}
		}
	}
	return c
}

func (c Chord) commands(onMac bool) []string {
	command := editingCommands[c.modifiers&^Shift][c.key.Key]
	// Elsewhere only the letters are taken for what a Mac's user means by them.
	if command == "" || (!onMac && len(c.key.Key) > 1) {
		return nil
	}
	if c.modifiers&Shift != 0 && strings.HasPrefix(command, "move") {
		command += "AndModifySelection"
	}
	return []string{command}
}
