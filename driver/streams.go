package driver

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/network"
)

// Limits on the messages that are kept, per page.
const (
	maxMessages      = 2000
	maxMessageBytes  = 32 << 10
	maxMessagesBytes = 4 << 20
	keptOfEach       = 20
	maxOpenSockets   = 256
)

// Message is one message of a WebSocket or an EventSource.
type Message struct {
	// Number counts the messages of its connection, from 1.
	Number int
	Sent   bool
	// Event is the name that an EventSource gave it.
	Event string
	// Text is the start of a message of Size bytes.
	Text   string
	Size   int
	Binary bool
	At     time.Time

	request *Request
}

// streamLog keeps sockets apart from open requests, since nothing waits for their end.
type streamLog struct {
	sockets  map[network.RequestID]*Request
	messages []Message
	bytes    int
}

// Messages returns those that are still kept of a request, oldest first.
func (p *Page) Messages(number int) []Message {
	all := locked(p.browser, func() []Message { return slices.Clone(p.network.streams.messages) })
	return slices.DeleteFunc(all, func(m Message) bool { return m.request.Number != number })
}

// IsStream reports whether the request is a connection that carries messages.
func (r Request) IsStream() bool { return r.Type == "websocket" || r.Type == "eventsource" }

func (l *streamLog) add(r *Request, message Message, text string) {
	if r == nil {
		return
	}
	r.Messages++
	message.Number, message.At, message.request = r.Messages, time.Now(), r
	// A copy lets go of the rest of a long message.
	message.Size, message.Text = len(text), string([]byte(text[:min(len(text), maxMessageBytes)]))
	l.messages, l.bytes = append(l.messages, message), l.bytes+len(message.Text)
	for len(l.messages) > maxMessages || l.bytes > maxMessagesBytes {
		// A busy connection pushes out its own past, and not that of a quiet one.
		oldest := slices.IndexFunc(l.messages, func(m Message) bool { return m.Number <= m.request.Messages-keptOfEach })
		oldest = max(0, oldest)
		l.bytes -= len(l.messages[oldest].Text)
		l.messages = slices.Delete(l.messages, oldest, oldest+1)
	}
}

// closeAll ends the sockets of a document that is gone.
func (l *streamLog) closeAll() {
	for id := range l.sockets {
		l.close(id)
	}
}

func (l *streamLog) close(id network.RequestID) {
	if r := l.sockets[id]; r != nil {
		r.Done, r.Duration = true, time.Since(r.Started)
		delete(l.sockets, id)
	}
}

func (s *cdpSession) onSocketCreated(e *network.EventWebSocketCreated) {
	l := &s.page.network
	if l.streams.sockets == nil {
		l.streams.sockets = map[network.RequestID]*Request{}
	}
	r := &Request{
		Mark: s.page.next(), Method: "GET", URL: e.URL[:min(len(e.URL), maxKeptURL)], Type: "websocket",
		Started: time.Now(), id: e.RequestID, session: s,
	}
	if len(l.streams.sockets) < maxOpenSockets {
		l.streams.sockets[r.id] = r
	}
	l.add(r)
}

func (s *cdpSession) onSocketAnswered(e *network.EventWebSocketHandshakeResponseReceived) {
	if r := s.page.network.streams.sockets[e.RequestID]; r != nil {
		r.Status, r.StatusText = int(e.Response.Status), e.Response.StatusText
		r.RequestHeaders, r.ResponseHeaders = headerMap(e.Response.RequestHeaders), headerMap(e.Response.Headers)
	}
}

func (s *cdpSession) onSocketSent(e *network.EventWebSocketFrameSent) {
	s.page.network.streams.addFrame(e.RequestID, e.Response, true)
}

func (s *cdpSession) onSocketReceived(e *network.EventWebSocketFrameReceived) {
	s.page.network.streams.addFrame(e.RequestID, e.Response, false)
}

func (l *streamLog) addFrame(id network.RequestID, frame *network.WebSocketFrame, sent bool) {
	const textOpcode = 1
	l.add(l.sockets[id], Message{Sent: sent, Binary: frame.Opcode != textOpcode}, string(frame.PayloadData))
}

func (s *cdpSession) onSocketError(e *network.EventWebSocketFrameError) {
	if r := s.page.network.streams.sockets[e.RequestID]; r != nil {
		r.Failure = e.ErrorMessage
	}
}

func (s *cdpSession) onSocketClosed(e *network.EventWebSocketClosed) {
	s.page.network.streams.close(e.RequestID)
}

func (s *cdpSession) onServerEvent(e *network.EventEventSourceMessageReceived) {
	l := &s.page.network
	l.streams.add(l.open[e.RequestID], Message{Event: e.EventName}, e.Data)
}
