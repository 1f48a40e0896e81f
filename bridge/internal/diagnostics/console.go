// Package diagnostics tells what is wrong with a page: its console, its failures and its speed.
package diagnostics

import (
	"context"
	"slices"

	"agentweb/bridge/internal/pattern"
	"agentweb/bridge/internal/sources"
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
func (i Inspector) Console(ctx context.Context, level, regex string, limit int) (*reply.Node, error) {
	wanted, err := pattern.Regex("pattern", regex)
	if err != nil {
		return nil, err
	}
	entries, dropped := i.tab.Page().Console(0)
	latest, repeats := foldRepeats(entries)
	latest = slices.DeleteFunc(latest, func(entry driver.ConsoleEntry) bool {
		// A pattern on the unmasked text could guess a secret letter by letter.
		return consoleLevels[entry.Level] < consoleLevels[level] ||
			!wanted.MatchString(i.tab.Workspace.Exit().Text(reply.Data(entry.Text, 0)))
	})
	ctx, cancel := context.WithTimeout(ctx, sources.Patience)
	defer cancel()
	if len(latest) > 0 {
		_, _ = i.tab.Sources.Refresh(ctx) // with no scripts, places are as they were served
	}
	var lines []*reply.Node
	for _, entry := range reply.Range(latest, 0, limit) {
		lines = append(lines, i.entryLine(ctx, entry, repeats[sameness(entry)]))
	}
	shown := reply.Fitting(lines)
	slices.Reverse(shown)
	result := reply.Result("console").Int("count", len(shown)).Int("total", len(latest))
	if dropped > 0 {
		result.Add(reply.Comment("%d older messages were dropped", dropped))
	}
	if earlier := len(latest) - len(shown); earlier > 0 {
		result.Add(reply.Comment("%d earlier. Raise limit, or give a level or a pattern", earlier))
	}
	return result.Add(shown...).Add(i.tab.Sources.Failures()), nil
}

// sameness is what an entry has in common with its repeats.
func sameness(entry driver.ConsoleEntry) driver.ConsoleEntry {
	entry.Mark, entry.Stack, entry.Document = 0, nil, 0
	return entry
}

// foldRepeats returns each different entry once, the latest first.
func foldRepeats(entries []driver.ConsoleEntry) (latest []driver.ConsoleEntry, repeats map[driver.ConsoleEntry]int) {
	repeats = map[driver.ConsoleEntry]int{}
	for _, entry := range slices.Backward(entries) {
		repeats[sameness(entry)]++
		if repeats[sameness(entry)] == 1 {
			latest = append(latest, entry)
		}
	}
	return latest, repeats
}

func (i Inspector) entryLine(ctx context.Context, entry driver.ConsoleEntry, times int) *reply.Node {
	stack, ofError := sources.StackOf(entry)
	trace := i.tab.Sources.Trace(ctx, entry.Document, stack)
	text := reply.Data(entry.Text, 1000)
	if ofError {
		text = reply.Join(append([]reply.Text{reply.Data(sources.Message(entry), 1000)}, trace.Lines()...), "\n")
	}
	line := reply.Leaf("entry", text).Attr("level", entry.Level).Flag("uncaught", entry.Uncaught)
	if times > 1 {
		line.Int("times", times)
	}
	return line.TextAttr("source", trace.Source().Text()).
		Flag("earlier_page", entry.Document != i.tab.Page().DocumentMark())
}
