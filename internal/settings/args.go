package settings

import (
	"errors"
	"strings"

	"github.com/anmitsu/go-shlex"
)

// switchSyntax is a shell's quoting with no escapes, so that a Windows path needs none.
type switchSyntax struct{ shlex.DefaultTokenizer }

func (*switchSyntax) IsEscape(rune) bool { return false }

// IsWhitespace leaves out the likes of a no-break space, which may be part of a path.
func (*switchSyntax) IsWhitespace(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }

// SplitArgs splits switches at spaces outside quotes.
func SplitArgs(text string) ([]string, error) {
	const posixQuotes, splitOnlyAtSpaces = true, true
	lexer := shlex.NewLexerString(text, posixQuotes, splitOnlyAtSpaces)
	lexer.SetTokenizer(&switchSyntax{})
	words, err := lexer.Split()
	if err != nil {
		return nil, errors.New("browser-args has a quote that is never closed")
	}
	return joinValues(words), nil
}

// joinValues gives the words of an unquoted value with spaces back to the switch before them.
func joinValues(words []string) (args []string) {
	for _, word := range words {
		last := len(args) - 1
		if last >= 0 && !strings.HasPrefix(word, "-") && strings.Contains(args[last], "=") {
			args[last] += " " + word
		} else {
			args = append(args, word)
		}
	}
	return args
}
