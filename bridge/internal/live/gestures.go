package live

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
)

const (
	inputTimeout     = 5 * time.Second
	minSide, maxSide = 200, 4000
)

// gesture is a message from a viewer. inject/src/liveview/messages.ts says which fields each type has.
type gesture struct {
	Type string `json:"type"`
	// X and Y are fractions of the picture, and so are the distances of a scroll.
	X         float64  `json:"x"`
	Y         float64  `json:"y"`
	ByX       float64  `json:"byX"`
	ByY       float64  `json:"byY"`
	Button    string   `json:"button"`
	Held      int      `json:"held"`
	Count     int      `json:"count"`
	Modifiers []string `json:"modifiers"`
	Text      string   `json:"text"`
	Accept    bool     `json:"accept"`
	Width     int      `json:"width"`
	Height    int      `json:"height"`
}

var (
	mouseKinds   = map[string]string{"move": "mouseMoved", "down": "mousePressed", "up": "mouseReleased"}
	mouseButtons = []string{"none", "left", "right", "middle"}

	errNotInControl = errors.New("the agent is in control")
	errUnreadable   = errors.New("the message was not understood")
)

// receive carries out the viewer's gestures in order, until the connection ends.
func (w *viewer) receive(ctx context.Context) {
	for {
		_, message, err := w.socket.Read(ctx)
		if err != nil {
			return
		}
		var g gesture
		err = errUnreadable
		if json.Unmarshal(message, &g) == nil {
			err = w.carryOut(ctx, g)
		}
		if g.Type != "move" && isLoss(err) {
			w.warn(ctx, err)
		}
	}
}

// isLoss is false where the input did its work, and that ended the wait for it.
func isLoss(err error) bool {
	worked := errors.Is(err, driver.ErrDialog) || errors.Is(err, driver.ErrDocumentGone) ||
		errors.Is(err, driver.ErrPageClosed)
	return err != nil && !worked
}

func (w *viewer) warn(ctx context.Context, cause error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	_ = w.tell(
		ctx,
		update{Notice: "That may not have reached the page: " + cause.Error() + "."},
	) // the viewer may have gone
}

func (w *viewer) carryOut(ctx context.Context, g gesture) error {
	switch g.Type {
	case "take":
		w.view.take()
	case "answer":
		w.view.answer(g.Accept)
	case "tab":
		w.view.choose(g.Text)
	default:
		return w.giveInput(ctx, g)
	}
	return nil
}

func (w *viewer) giveInput(ctx context.Context, g gesture) error {
	t := w.shown.Load()
	// A page that waits on a dialog draws no picture.
	if g.Type == "dialog" {
		t = w.view.shownTab(w.view.tabs.Tabs())
	}
	if t == nil {
		return errors.New("no page is shown yet")
	}
	if !w.view.borrow(t) {
		return errNotInControl
	}
	ctx, cancel := context.WithTimeout(ctx, inputTimeout)
	defer cancel()
	if g.Type == "down" || g.Type == "key" || g.Type == "text" {
		if err := t.Page().FindPrompt(ctx); err != nil {
			return err
		}
	}
	return apply(ctx, t, g)
}

func apply(ctx context.Context, t *tab.Tab, g gesture) error {
	page := t.Page()
	modifiers, err := driver.ParseModifiers(g.Modifiers)
	if err != nil {
		return errUnreadable
	}
	picture := page.Remote().Picture()
	at := driver.Point{X: g.X * picture.Width, Y: g.Y * picture.Height}
	switch g.Type {
	case "move", "down", "up":
		if !slices.Contains(mouseButtons, g.Button) {
			return errUnreadable
		}
		return page.Remote().SendMouse(ctx, driver.Mouse{
			Kind: mouseKinds[g.Type], At: at, Button: g.Button, Held: g.Held, Count: g.Count, Modifiers: modifiers,
		})
	case "scroll":
		page.Remote().SendWheel(at, g.ByX*picture.Width, g.ByY*picture.Height)
	case "key":
		chord, err := driver.ParseChord(g.Text, modifiers)
		if err != nil {
			return errors.New("the key is not known")
		}
		return page.Press(ctx, chord)
	case "text":
		return page.InsertText(ctx, g.Text)
	case "dialog":
		return page.Answer(ctx, g.Accept, g.Text)
	case "back":
		return page.Traverse(ctx, -1)
	case "reload":
		return page.Reload(ctx)
	case "resize":
		page.Remote().Resize(min(max(g.Width, minSide), maxSide), min(max(g.Height, minSide), maxSide))
	default:
		return errUnreadable
	}
	return nil
}
