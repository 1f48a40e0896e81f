package tab

import (
	"context"
	"errors"
	"time"

	"agentweb/bridge/internal/state"
	"agentweb/driver"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	allFramesTimeout = 5 * time.Second
	maxFrames        = 100
	maxReadAttempts  = 5
	maxUnreadListed  = 5
)

// Reading says how to bring the copy of a page up to date.
type Reading struct {
	// Viewport asks which lines are on screen.
	Viewport bool
	// Thorough searches whole documents for listeners and closed shadow roots, not only what was added.
	Thorough bool
	// seen says that the agent is about to be told the result.
	seen bool
}

// pass is one reading of all frames.
type pass struct {
	Reading
	tab      *Tab
	frames   int
	deadline time.Time
	visited  map[*driver.Frame]bool
}

// Main is the main frame's document as it was last read.
func (t *Tab) Main() *Document { return t.main }

// View is the page with its frames as it was last read.
func (t *Tab) View() *state.View { return t.view }

// DocumentIn returns the document that was last read in a frame, or nil.
func (t *Tab) DocumentIn(frame *driver.Frame) *Document { return t.documents[frame] }

// Refresh is the plainest Read.
func (t *Tab) Refresh(ctx context.Context) error { return t.Read(ctx, Reading{}) }

// Read updates the view of the page and all its frames. It starts over if the page navigates meanwhile.
func (t *Tab) Read(ctx context.Context, how Reading) (err error) {
	for range maxReadAttempts {
		if err := t.Ready(ctx); err != nil {
			return err
		}
		p := &pass{Reading: how, tab: t, visited: map[*driver.Frame]bool{}}
		_, err = p.readFrame(ctx, t.Page().MainFrame())
		if err == nil {
			p.forgetGoneFrames()
			t.view = state.NewView(&t.main.Document)
			t.ids.prune(t.view)
			_, err = t.PDFIn(ctx, t.Page().MainFrame())
		}
		if !errors.Is(err, driver.ErrDocumentGone) {
			break
		}
	}
	return err
}

// currentDocument returns the frame's present document, which may not have been read yet.
func (t *Tab) currentDocument(ctx context.Context, frame *driver.Frame) (*Document, error) {
	world, err := frame.World(ctx)
	if err != nil {
		return nil, err
	}
	earlier := t.documents[frame]
	if earlier != nil && earlier.World == world {
		return earlier, nil
	}
	d := &Document{tab: t, World: world}
	if frame == t.Page().MainFrame() {
		t.main, t.ids = d, idTable{}
		clear(t.documents)
	} else if earlier != nil {
		t.ids.release(earlier)
	}
	t.documents[frame] = d
	return d, nil
}

func (p *pass) readFrame(ctx context.Context, frame *driver.Frame) (*Document, error) {
	t, timeout := p.tab, AnswerTimeout
	if frame != t.Page().MainFrame() {
		timeout = FrameTimeout
	} else if !t.main.WasRead() || p.Thorough {
		timeout = WholeReadTimeout
	}
	own, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	d, err := t.currentDocument(own, frame)
	if err != nil {
		return nil, err
	}
	p.visited[frame] = true
	if err := d.update(own, p.Reading); err != nil {
		return nil, err
	}
	if d.LinkEditors(ctx, p.Thorough) {
		// A long search may have used up the time of the first reading.
		again, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		if err := d.sync(again, wire.SyncRequest{View: p.Viewport || p.seen, Seen: p.seen}); err != nil {
			return nil, err
		}
	}
	return d, p.readChildren(ctx, d)
}

// readChildren reads the frames that a document shows. One that cannot be read is named with the reason.
func (p *pass) readChildren(ctx context.Context, d *Document) error {
	t := p.tab
	d.Children, d.Unread = map[string]*state.Document{}, map[string]string{}
	for _, line := range d.Lines {
		if line.Frame == "" {
			continue
		}
		frame := t.Page().Frame(line.Frame)
		if reason := p.reasonToSkip(frame); reason != "" {
			d.Unread[line.Frame] = reason
			continue
		}
		child, err := p.readFrame(ctx, frame)
		switch halted := errors.Join(t.Page().Halted(), ctx.Err()); {
		case halted != nil:
			return halted
		case err == nil:
			d.Children[line.Frame] = &child.Document
		case errors.Is(err, driver.ErrNoAnswer):
			d.Unread[line.Frame] = "does not respond"
		default:
			d.Unread[line.Frame] = "still loading"
		}
	}
	return nil
}

func (p *pass) reasonToSkip(frame *driver.Frame) string {
	p.frames++
	if p.frames == 1 {
		p.deadline = time.Now().Add(allFramesTimeout)
	}
	switch {
	case frame == nil:
		return "not a web page, or not loaded. Use screenshot to see it"
	case frame.Problem() != "":
		return frame.Problem()
	case frame.IsPDF():
		return "it is a PDF. Use read_page with this eid"
	case p.frames > maxFrames || time.Now().After(p.deadline):
		return "too many or too slow frames before it"
	}
	return ""
}

// forgetGoneFrames keeps the document of a frame that is only hidden, and with it its ids.
func (p *pass) forgetGoneFrames() {
	t := p.tab
	for frame, d := range t.documents {
		if !p.visited[frame] && t.Page().Frame(frame.ID()) != frame {
			t.ids.release(d)
			delete(t.documents, frame)
		}
	}
}

// Documents lists the documents in the view, the main one first.
func (t *Tab) Documents() []*Document {
	if t.main == nil {
		return nil
	}
	var all []*Document
	var add func(*state.Document)
	add = func(copied *state.Document) {
		if d := t.DocumentOf(copied); d != nil {
			all = append(all, d)
		}
		for _, line := range copied.Lines {
			if line.Frame != "" && copied.Children[line.Frame] != nil {
				add(copied.Children[line.Frame])
			}
		}
	}
	add(&t.main.Document)
	return all
}

// DocumentOf returns the document that a copy of lines belongs to.
func (t *Tab) DocumentOf(copied *state.Document) *Document {
	for _, d := range t.documents {
		if &d.Document == copied {
			return d
		}
	}
	return nil
}

// LastRead returns an element as it was when the page was last read.
func (t *Tab) LastRead(id string) wire.Item {
	for _, e := range t.view.Entries {
		for _, item := range state.WithIDs(e.Item) {
			if item.ID == id {
				return item
			}
		}
	}
	return wire.Item{}
}

// UnreadParts warns that a search did not cover everything. It is nil if it did.
func (t *Tab) UnreadParts() *reply.Node {
	var notes []reply.Text
	if t.main.pdf != nil {
		notes = append(notes, reply.Plain("This is a PDF, whose text was not searched. Use read_page."))
	}
	if t.view.Page.Unread != "" {
		notes = append(notes, reply.Plain(t.view.Page.Unread))
	}
	for _, e := range t.view.Entries {
		if e.Unread != "" && len(notes) < maxUnreadListed {
			notes = append(notes, reply.Format("%s was not searched: %s.", e.Item.ID, e.Unread))
		}
	}
	if len(notes) == 0 {
		return nil
	}
	return reply.Comment("%s", reply.Join(notes, " "))
}
