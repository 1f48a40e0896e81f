package driver

import (
	"slices"
	"testing"
)

func TestEditingChordsOnAMac(t *testing.T) {
	for written, want := range map[string][]string{
		"Control+a": {"selectAll"}, "Meta+a": {"selectAll"}, "Control+Backspace": {"deleteWordBackward"},
		"Control+End": {"moveToEndOfDocument"}, "Meta+Shift+ArrowLeft": {"moveToLeftEndOfLineAndModifySelection"},
		"Control+k": nil, "Control+ArrowDown": nil,
	} {
		chord, err := ParseChord(written, 0)
		if got := chord.onMac().commands(true); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %v, %v; want %v", written, got, err, want)
		}
	}
}

func TestOnlyAnOldChromeIsRefused(t *testing.T) {
	for product, refused := range map[string]bool{
		"HeadlessChrome/120.0.6099.0": true, "Edg/99.0.1.1": true, "Chrome/150.0.7871.100": false, "Other/1.0": false,
	} {
		if err := checkVersion(product); (err != nil) != refused {
			t.Errorf("%s: %v", product, err)
		}
	}
}
