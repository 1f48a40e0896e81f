package driver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/runtime"

	"agentweb/internal/address"
)

const (
	maxHolds = 100
	// causeWait is how long a paused request waits for the event that says who made it.
	causeWait = time.Second
)

// ErrFormGone means that a submission which was held could not be made again.
var ErrFormGone = errors.New("the form has gone or changed")

// Guard says which effects a context stops, whatever caused them.
type Guard struct {
	// ReadOnly refuses every write but a POST by a site's own script, which is how many sites read.
	ReadOnly bool
	// Submissions and Writes wait as a Hold.
	Submissions, Writes bool
}

// guarded is what a page knows of its writes.
type guarded struct {
	page *Page
	// formURL is where a form last asked to go.
	formURL string
	// early holds the paused requests of which the renderer has not told yet.
	early []paused
	// unjudged holds those about which the renderer has been asked.
	unjudged []paused
	held     []*Hold
	untold   []*Request
}

// Hold is an effect that waits for a verdict.
type Hold struct {
	// Method is empty for a form's submit event, which has made no request yet.
	Method, URL, Body string
	// Submission is set for a form's event or navigation.
	Submission bool
	// Prior is set when it was made before the present call.
	Prior bool

	owner   *Page
	paused  paused
	request *Request
	frame   *Frame
	eventID int
}

func (g *guarded) judgeRequest(r paused) {
	p := g.page
	guard, writes := p.context.options.Guard, isWriteMethod(r.Request.Method)
	submits := r.ResourceType == "Document" && (writes || g.takeFormURL(r.Request.URL))
	forbids := p.context.options.Forbids
	switch {
	case guard != Guard{} && forbids != nil && forbids(r.Request.URL):
		post(r.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: "BlockedByClient"})
	case !p.calls.isGuarded() || (!writes && !submits):
		r.send()
	case guard.ReadOnly && writes && !g.isSitesOwnPost(r):
		g.withhold(r)
		if r.ResourceType != "Ping" || address.Origin(p.url) == "" {
			p.context.notify(Notice{Kind: WriteRefused, Page: p, Text: r.Request.Method + " " + r.Request.URL})
		}
	case guard.Submissions && submits:
		g.holdRequest(r)
	case guard.Writes && writes:
		g.judgeWrite(r)
	default:
		r.send()
	}
}

func (g *guarded) takeFormURL(url string) bool {
	for _, asker := range []*Page{g.page, g.page.opener} {
		if asker != nil && asker.guarded.formURL == url {
			asker.guarded.formURL = ""
			return true
		}
	}
	return false
}

// isSitesOwnPost is false in a document with no origin, such as a data: page, which the agent may have written.
func (g *guarded) isSitesOwnPost(r paused) bool {
	fromSite := address.Origin(g.page.url) != "" && headerMap(r.Request.Headers)["origin"] != "null"
	return fromSite && r.Request.Method == http.MethodPost && r.ResourceType != "Document"
}

// logged returns the log's entry for a paused request, or nil if the renderer has not told of it yet.
func (g *guarded) logged(r paused) *Request {
	entry := g.page.network.open[r.NetworkID]
	if entry == nil || !strings.HasPrefix(r.Request.URL, entry.URL) || entry.approved {
		return nil
	}
	return entry
}

// withhold stops a request, so that no reply says that it was sent.
func (g *guarded) withhold(r paused) {
	if entry := g.page.network.open[r.NetworkID]; entry != nil {
		entry.withheld = true
	}
	r.stop()
}

func (g *guarded) judgeWrite(r paused) {
	p := g.page
	entry := g.logged(r)
	if entry == nil {
		g.early = append(g.early, r)
		time.AfterFunc(causeWait, func() { p.browser.update(func() { g.judgeUnexplained(r) }) })
		return
	}
	judge := func() {
		if entry.isCaused() {
			g.holdRequest(r)
		} else {
			r.send()
		}
	}
	if !entry.Keepalive {
		judge()
		return
	}
	// Once the renderer has answered, the hook has said whether the page waits for this request.
	g.unjudged = append(g.unjudged, r)
	judgeIfWaiting := func() {
		if at := slices.Index(g.unjudged, r); at >= 0 {
			g.unjudged = slices.Delete(g.unjudged, at, at+1)
			judge()
		}
	}
	afterRenderer := func(*cdproto.Message) { p.browser.update(judgeIfWaiting) }
	nothing := runtime.EvaluateParams{Expression: "0"}
	if _, err := p.browser.conn.enqueue(r.session.id, runtime.Evaluate.Method, nothing, afterRenderer); err != nil {
		judgeIfWaiting()
	}
}

func (g *guarded) takeEarly(wanted func(paused) bool) (r paused, found bool) {
	at := slices.IndexFunc(g.early, wanted)
	if at < 0 {
		return r, false
	}
	r = g.early[at]
	g.early = slices.Delete(g.early, at, at+1)
	return r, true
}

func (g *guarded) judgeEarlyPauses(entry *Request) {
	if r, found := g.takeEarly(func(r paused) bool { return g.logged(r) == entry }); found {
		g.judgeWrite(r)
	}
}

// judgeUnexplained holds a write of which nothing is known, unless it is a beacon by its kind.
func (g *guarded) judgeUnexplained(r paused) {
	_, waiting := g.takeEarly(func(other paused) bool { return other == r })
	if waiting && r.ResourceType == "Ping" {
		r.send()
	} else if waiting {
		g.holdRequest(r)
	}
}

func (g *guarded) holdRequest(r paused) {
	var body strings.Builder
	for _, entry := range r.Request.PostDataEntries {
		body.Write(entry.Bytes[:min(len(entry.Bytes), max(0, maxPostBytes-body.Len()))])
	}
	hold := &Hold{Method: r.Request.Method, URL: r.Request.URL, Body: body.String(), paused: r, request: g.logged(r)}
	hold.Submission = r.ResourceType == "Document"
	if !g.addHold(hold) {
		g.withhold(r)
	}
}

func (g *guarded) holdSubmitEvent(f *Frame, url string, id int) {
	g.addHold(&Hold{URL: url, Submission: true, frame: f, eventID: id})
}

func (g *guarded) addHold(h *Hold) (hasRoom bool) {
	h.owner = g.page.calls.answerable()
	h.Prior = h.owner.calls.running == 0 || (h.request != nil && h.request.late)
	hasRoom = len(h.owner.guarded.held) < maxHolds
	if hasRoom {
		h.owner.guarded.held = append(h.owner.guarded.held, h)
	}
	return hasRoom
}

// OldestHold returns what has waited longest for a verdict on this page and its new popups, or nil.
func (p *Page) OldestHold() *Hold {
	return locked(p.browser, func() *Hold {
		// The page may have given a request up.
		p.guarded.held = slices.DeleteFunc(p.guarded.held, func(h *Hold) bool {
			abandoned := h.request != nil && (h.request.Done || h.paused.session.page.closed)
			if abandoned {
				h.request.withheld = true
				h.paused.stop()
			}
			return abandoned
		})
		if len(p.guarded.held) == 0 {
			return nil
		}
		return p.guarded.held[0]
	})
}

// Release lets the effect happen.
func (h *Hold) Release(ctx context.Context) error {
	if h.frame == nil {
		h.end(func() {
			if h.request != nil {
				h.request.approved, h.request.Started = true, time.Now()
			}
			h.paused.send()
		})
		return nil
	}
	defer h.end(func() {})
	done, err := h.frame.order(ctx, fmt.Sprint("submit ", h.eventID))
	if !done && !errors.Is(err, ErrDialog) {
		return errors.Join(ErrFormGone, err)
	}
	return nil
}

// Refuse drops the effect.
func (h *Hold) Refuse() {
	h.end(func() {
		if h.frame == nil {
			h.paused.session.page.guarded.withhold(h.paused)
		}
	})
}

func (h *Hold) end(verdict func()) {
	h.owner.browser.update(func() {
		h.owner.guarded.held = slices.DeleteFunc(h.owner.guarded.held, func(other *Hold) bool { return other == h })
		verdict()
	})
}

// refuseHolds is for pages that are about to be left alone, when Chrome would let their requests go.
func (b *Browser) refuseHolds(of func(*Page) bool) (found bool) {
	var holds []*Hold
	b.update(func() {
		for _, p := range b.pages {
			if !of(p) {
				continue
			}
			g := &p.guarded
			holds = append(holds, g.held...)
			for _, r := range slices.Concat(g.early, g.unjudged) {
				g.withhold(r)
				found = true
			}
			g.early, g.unjudged = nil, nil
		}
	})
	for _, hold := range holds {
		hold.Refuse()
	}
	return found || len(holds) > 0
}

// ApproveSubmit lets the frame's next submit event pass without a Hold, or takes that back.
func (f *Frame) ApproveSubmit(ctx context.Context, approved bool) error {
	_, err := f.order(ctx, fmt.Sprint("approve ", approved))
	return err
}
