package live

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/reply"
)

const (
	frameEvery = 40 * time.Millisecond
	// beatEvery is how often a viewer hears something, by which it knows that the connection stands.
	beatEvery    = 2 * time.Second
	titlesEvery  = time.Second
	writeTimeout = 10 * time.Second
	maxMessage   = 1 << 20
	// sessionEnded is the close code after which a viewer does not try again.
	sessionEnded websocket.StatusCode = 4000
)

// scene is all that a viewer shows besides the picture and the calls. inject/src/liveview/messages.ts mirrors it.
type scene struct {
	// Control is agent, taken, hand_over or pick.
	Control string       `json:"control"`
	Message string       `json:"message"`
	Tabs    []shownTab   `json:"tabs"`
	Shown   string       `json:"shown"`
	URL     string       `json:"url"`
	Dialog  *shownDialog `json:"dialog"`
	Crashed bool         `json:"crashed"`
}

type shownTab struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

type shownDialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Default string `json:"default"`
}

// update is a text message to a viewer. Pictures go as binary messages.
type update struct {
	Scene  *scene `json:"scene,omitzero"`
	Calls  []Call `json:"calls,omitzero"`
	Notice string `json:"notice,omitzero"`
}

// viewer is one open page of the view.
type viewer struct {
	view   *View
	socket *websocket.Conn
	// shown is the tab whose picture the viewer has. Its input goes to no other.
	shown atomic.Pointer[tab.Tab]

	// What follows belongs to the goroutine that sends.
	page              *driver.Page
	stopWatching      func()
	scene             scene
	picture, revision int
	notice            *driver.Notice
	beatAt, titlesAt  time.Time
}

func (v *View) serveSocket(w http.ResponseWriter, r *http.Request) {
	leave, admitted := v.enter()
	if !admitted {
		http.Error(w, "Too many people are watching. Close another window of the live view.", http.StatusServiceUnavailable)
		return
	}
	defer leave()
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }() // it may be closed already
	socket.SetReadLimit(maxMessage)
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	one := &viewer{view: v, socket: socket, revision: -1, stopWatching: func() {}}
	var receiver sync.WaitGroup
	receiver.Go(func() {
		defer cancel()
		one.receive(ctx)
	})
	defer receiver.Wait()
	defer cancel()
	one.send(ctx)
}

func (w *viewer) send(ctx context.Context) {
	defer func() { w.stopWatching() }()
	ticker := time.NewTicker(frameEvery)
	defer ticker.Stop()
	for w.sendChanges(ctx) == nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		case <-w.view.lifetime.Done():
			_ = w.socket.Close(sessionEnded, "The session has ended.") // the viewer may have gone
			return
		}
	}
}

func (w *viewer) sendChanges(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	open := w.view.tabs.Tabs()
	shown := w.view.shownTab(open)
	w.follow(ctx, shown)
	var next update
	if now := w.view.sceneOf(open, shown); !reflect.DeepEqual(now, w.scene) {
		w.scene, next.Scene = now, &now
	}
	next.Calls, w.revision = w.view.callsSince(w.revision)
	next.Notice = w.takeNotice()
	if next.Scene != nil || next.Calls != nil || next.Notice != "" || time.Since(w.beatAt) > beatEvery {
		w.beatAt = time.Now()
		if err := w.tell(ctx, next); err != nil {
			return err
		}
	}
	if w.page == nil {
		return nil
	}
	picture := w.page.Remote().Picture()
	if picture.JPEG == nil || picture.Number == w.picture {
		return nil
	}
	w.picture = picture.Number
	w.shown.Store(shown)
	return w.socket.Write(ctx, websocket.MessageBinary, picture.JPEG)
}

// takeNotice words what the browser would have shown in a window of its own.
func (w *viewer) takeNotice() string {
	if w.page == nil {
		return ""
	}
	notice := w.page.Remote().LastNotice()
	if notice == nil || notice == w.notice {
		return ""
	}
	w.notice = notice
	text := w.view.exit.Text(reply.Cut(notice.Text, tab.MaxNoteText))
	switch notice.Kind {
	case driver.AlertShown:
		return "The page says: " + text
	case driver.ChooserOpened:
		return "Files cannot be chosen here. Ask the agent to upload one."
	case driver.PromptClosed:
		return "The page asked for a prompt of the browser's (" + notice.Prompt + "), which cannot be shown here."
	case driver.RequestBlocked:
		return text + " is outside the origins that this server allows."
	}
	return ""
}

func (w *viewer) tell(ctx context.Context, next update) error {
	encoded, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return w.socket.Write(ctx, websocket.MessageText, encoded)
}

// follow turns the camera to a tab, or to none.
func (w *viewer) follow(ctx context.Context, t *tab.Tab) {
	ctx, cancel := context.WithTimeout(ctx, tab.ProbeTimeout)
	defer cancel()
	var page *driver.Page
	if t != nil {
		page = t.Page()
	}
	if page != nil && time.Since(w.titlesAt) > titlesEvery {
		w.titlesAt = time.Now()
		_ = page.Context().RefreshTitles(ctx) // the last known titles will do
	}
	if page == w.page {
		return
	}
	w.stopWatching()
	w.shown.Store(nil)
	w.page, w.picture, w.stopWatching = nil, 0, func() {}
	if page != nil && page.Attach(ctx) == nil {
		w.page, w.stopWatching = page, page.Remote().Watch()
	}
}

func (v *View) sceneOf(open []*tab.Tab, shown *tab.Tab) scene {
	s := scene{Control: "agent", Tabs: []shownTab{}}
	v.change(func() {
		switch q := v.question; {
		case q != nil && q.picks:
			s.Control, s.Message = "pick", q.message
		case q != nil:
			s.Control, s.Message = "hand_over", q.message
		case v.taken:
			s.Control = "taken"
		}
	})
	for _, t := range open {
		s.Tabs = append(s.Tabs, shownTab{t.ID(), v.exit.Text(reply.Cut(t.Page().Info().Title, 60))})
	}
	if shown == nil {
		return s
	}
	info := shown.Page().Info()
	s.Shown, s.URL, s.Crashed = shown.ID(), v.exit.Text(reply.Cut(info.URL, tab.MaxNoteText)), info.Crashed
	if d := info.Dialog; d != nil {
		s.Dialog = &shownDialog{d.Type, v.exit.Text(tab.QuestionOf(*d)), v.exit.Text(reply.Cut(d.Default, tab.MaxNoteText))}
	}
	return s
}
