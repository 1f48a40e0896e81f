package harness

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// withSocket adds a WebSocket to a route. It answers "300" with RESULT after 300 ms, and "300 text" with the text.
// Several such orders may be joined by semicolons, and any other message gets no answer.
func withSocket(other http.Handler, ended <-chan struct{}) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") == "" {
			other.ServeHTTP(w, r)
			return
		}
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go func() {
			select {
			case <-ended:
			case <-ctx.Done():
			}
			_ = socket.CloseNow()
		}()
		for {
			_, message, err := socket.Read(ctx)
			if err != nil {
				return
			}
			for order := range strings.SplitSeq(string(message), ";") {
				later(order, func(text string) { _ = socket.Write(ctx, websocket.MessageText, []byte(text)) })
			}
		}
	}
}

func later(order string, send func(text string)) {
	delay, text, given := strings.Cut(order, " ")
	if !given {
		text = "RESULT"
	}
	if ms, err := strconv.Atoi(delay); err == nil {
		time.AfterFunc(time.Duration(ms)*time.Millisecond, func() { send(text) })
	}
}

// servePushes adds an event stream at /stream. /push?order=300 answers at once, and sends RESULT on it later.
func (s *Site) servePushes(ended <-chan struct{}) {
	const backlog = 100
	pushes := make(chan string, backlog)
	s.HandleFunc("/push", func(_ http.ResponseWriter, r *http.Request) {
		later(r.FormValue("order"), func(text string) { pushes <- text })
	})
	s.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for {
			w.(http.Flusher).Flush()
			select {
			case text := <-pushes:
				fmt.Fprintf(w, "data: %s\n\n", text)
			case <-r.Context().Done():
				return
			case <-ended:
				return
			}
		}
	})
}
