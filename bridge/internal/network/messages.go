package network

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"agentweb/driver"
	"agentweb/internal/reply"
)

// How much of a connection is shown: in a list of calls, and by itself.
var (
	listedMessages = messageLimits{count: 10, text: 300, tokens: 700}
	callMessages   = messageLimits{count: 100, text: 2000, tokens: 3000}
)

type messageLimits struct{ count, text, tokens int }

// messageLines gives the latest messages of a connection, oldest first, after skipping some of the very latest.
func (l Log) messageLines(r driver.Request, skip int, limits messageLimits) (lines []*reply.Node) {
	kept := l.tab.Page().Messages(r.Number)
	slices.Reverse(kept)
	spent := 0
	for _, message := range reply.Range(kept, skip, limits.count) {
		line := messageLine(message, r, limits.text)
		if spent += reply.Tokens(line); spent > limits.tokens && len(lines) > 0 {
			break
		}
		lines = append(lines, line)
	}
	if next := skip + len(lines); next < len(kept) {
		const advice = "%d earlier. Use get_network_call with n=%d offset=%d"
		lines = append(lines, reply.Comment(advice, len(kept)-next, r.Number, next))
	} else if dropped := r.Messages - len(kept); dropped > 0 {
		lines = append(lines, reply.Comment("%d older messages were dropped", dropped))
	}
	slices.Reverse(lines)
	return lines
}

func messageLine(m driver.Message, r driver.Request, limit int) *reply.Node {
	direction := "received"
	if m.Sent {
		direction = "sent"
	}
	line := reply.Element("message").Int("n", m.Number).Attr("direction", direction)
	if m.Event != "message" {
		line.TextAttr("event", reply.Cut(m.Event, 100))
	}
	line.Int("ms", int(m.At.Sub(r.Started).Milliseconds())).Flag("binary", m.Binary)
	isUnprintable := func(r rune) bool { return r == utf8.RuneError || (unicode.IsControl(r) && !unicode.IsSpace(r)) }
	if m.Binary && strings.ContainsFunc(m.Text, isUnprintable) {
		return line.Int("bytes", m.Size)
	}
	if utf8.RuneCountInString(m.Text) > limit {
		line.Int("cut_from", m.Size)
	}
	return line.Say(reply.Data(m.Text, limit))
}
