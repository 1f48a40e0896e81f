package driver

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
)

const (
	maxConsoleEntries = 1000
	maxConsoleText    = 8192
)

// ConsoleEntry is a console message or an uncaught error.
type ConsoleEntry struct {
	Mark Mark
	// Level is debug, log, info, warning or error.
	Level    string
	Text     string
	Source   string
	Uncaught bool
	// Stack may be nil. Document is the page's DocumentMark at the time.
	Stack    *Stack
	Document Mark
}

type consoleLog struct {
	entries []ConsoleEntry
	count   int
}

// Console returns the entries after a mark, oldest first, and how many were dropped in all.
func (p *Page) Console(since Mark) (entries []ConsoleEntry, dropped int) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	for _, entry := range p.console.entries {
		if entry.Mark > since {
			entries = append(entries, entry)
		}
	}
	return entries, p.console.count - len(p.console.entries)
}

func (s *cdpSession) log(entry ConsoleEntry) {
	p := s.page
	entry.Mark, entry.Text = p.next(), entry.Text[:min(len(entry.Text), maxConsoleText)]
	entry.Document = p.main.committed
	p.console.count++
	appendBounded(&p.console.entries, entry, maxConsoleEntries)
	// Chrome holds on to each logged object for us until told otherwise.
	if p.console.count%maxConsoleEntries == 0 && !s.browser.shared {
		post(s, runtime.DiscardConsoleEntries, cdp.Empty{})
	}
}

func (s *cdpSession) onConsole(e *runtime.EventConsoleAPICalled) {
	level := string(e.Type)
	switch level {
	case "debug", "info", "warning", "error":
	case "assert":
		level = "error"
	case "endGroup", "clear":
		return
	default:
		level = "log"
	}
	entry := ConsoleEntry{Level: level, Text: formatConsole(e.Args), Stack: stackOf(e.StackTrace)}
	if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
		top := e.StackTrace.CallFrames[0]
		entry.Source = source(top.URL, top.LineNumber)
	}
	s.log(entry)
}

func (s *cdpSession) onException(e *runtime.EventExceptionThrown) {
	details := e.ExceptionDetails
	stack := stackOf(details.StackTrace)
	if (stack == nil || len(*stack) == 0) && details.URL != "" {
		stack = &Stack{{"", details.URL, string(details.ScriptID), int(details.LineNumber), int(details.ColumnNumber)}}
	}
	s.log(ConsoleEntry{
		Level: "error", Text: describeException(details), Source: source(details.URL, details.LineNumber),
		Uncaught: true, Stack: stack,
	})
}

func source(url string, line int64) string {
	if url == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", url, line+1)
}

// formatConsole follows https://console.spec.whatwg.org/#formatter.
func formatConsole(args []*runtime.RemoteObject) string {
	if len(args) == 0 {
		return ""
	}
	var out strings.Builder
	format, rest := describeValue(args[0]), args[1:]
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) || len(rest) == 0 || !strings.Contains("sdifoOc", format[i+1:i+2]) {
			out.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' {
			out.WriteString(describeValue(rest[0]))
		}
		rest = rest[1:]
	}
	for _, arg := range rest {
		out.WriteString(" " + describeValue(arg))
	}
	return out.String()
}

func describeValue(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == "string" && json.Unmarshal(value.Value, &text) == nil:
		return text
	case len(value.Value) > 0:
		return string(value.Value)
	case value.Preview != nil && (value.Subtype == "" || value.Subtype == "array"):
		return describePreview(value.Preview)
	case value.Description != "":
		return value.Description
	}
	return string(value.Type)
}

func describePreview(preview *runtime.ObjectPreview) string {
	var parts []string
	for _, property := range preview.Properties {
		part := property.Value
		if property.Type == "string" {
			part = fmt.Sprintf("%q", part)
		}
		if preview.Subtype != "array" {
			part = property.Name + ": " + part
		}
		parts = append(parts, part)
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	if preview.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
