// Package diagnostics tells what is wrong with a page: its console, its failures and its speed.
package diagnostics

import (
	"slices"

	"agentweb/bridge/internal/pattern"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/reply"
)

var consoleLevels = map[string]int{"debug": 0, "log": 1, "info": 1, "warning": 2, "error": 3}

// Inspector examines one tab.
type Inspector struct{ tab *tab.Tab }

// New returns the inspector of a tab.
func New(t *tab.Tab) Inspector { return Inspector{t} }

// Console returns the latest messages of a level or above that match a pattern, oldest first, with repeats folded.
func (i Inspector) Console(level, regex string, limit int) (*reply.Node, error) {
	wanted, err := pattern.Regex("pattern", regex)
	if err != nil {
		return nil, err
	}
	entries, dropped := i.tab.Page().Console(0)
	latest, repeats := foldRepeats(entries)
	var lines []*reply.Node
	for _, entry := range latest {
		// A pattern on the unmasked text could guess a secret letter by letter.
		if consoleLevels[entry.Level] >= consoleLevels[level] &&
			wanted.MatchString(i.tab.Workspace.Exit().Text(reply.Data(entry.Text, 0))) {
			lines = append(lines, i.entryLine(entry, repeats[entry]))
		}
	}
	shown, _ := reply.PageOf(lines, 0, limit)
	slices.Reverse(shown)
	result := reply.Result("console").Int("count", len(shown)).Int("total", len(lines))
	if dropped > 0 {
		result.Add(reply.Comment("%d older messages were dropped", dropped))
	}
	if earlier := len(lines) - len(shown); earlier > 0 {
		result.Add(reply.Comment("%d earlier. Raise limit, or give a level or a pattern", earlier))
	}
	return result.Add(shown...), nil
}

// foldRepeats returns each different entry once, the latest first.
func foldRepeats(entries []driver.ConsoleEntry) (latest []driver.ConsoleEntry, repeats map[driver.ConsoleEntry]int) {
	repeats = map[driver.ConsoleEntry]int{}
	for _, entry := range slices.Backward(entries) {
		entry.Mark = 0
		repeats[entry]++
		if repeats[entry] == 1 {
			latest = append(latest, entry)
		}
	}
	return latest, repeats
}

func (i Inspector) entryLine(entry driver.ConsoleEntry, times int) *reply.Node {
	line := reply.Leaf("entry", reply.Data(entry.Text, 1000)).Attr("level", entry.Level).Flag("uncaught", entry.Uncaught)
	if times > 1 {
		line.Int("times", times)
	}
	return line.TextAttr("source", i.tab.ShortURL(entry.Source))
}
