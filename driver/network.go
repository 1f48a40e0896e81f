package driver

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

const (
	maxRequests = 1000
	maxKeptURL  = 8192
	// A request that has not gone out after this long was answered from the cache.
	cachePatience = 200 * time.Millisecond
)

// Request is one HTTP exchange. Each hop of a redirect is its own.
type Request struct {
	Number int
	Mark   Mark
	Method string
	URL    string
	// Type is Chrome's resource type in lower case: document, fetch, xhr, script and so on.
	Type string
	// Source is frame or worker for a request that is not the main frame's.
	Source string
	// Unrelated is set for a fetch or XHR that work older than the present action made, such as a poll.
	// Keepalive is set for a fetch that may outlive its page, as analytics are sent.
	Unrelated, Keepalive            bool
	RequestHeaders, ResponseHeaders map[string]string
	PostData                        string
	Status                          int
	StatusText, MimeType, Protocol  string
	RedirectTo                      string
	// Failure is Chrome's reason. Canceled failures were the page's own doing.
	Failure  string
	Canceled bool
	Started  time.Time
	Duration time.Duration
	// Bytes counts all that came over the network, and HeaderBytes the part of that before the body.
	Bytes, HeaderBytes int64
	Done               bool
	// Messages counts those of a WebSocket or an EventSource.
	Messages int

	id      network.RequestID
	session *cdpSession
	frame   cdp.FrameID
	loader  cdp.LoaderID
	// redirected is set for each hop but the first. neverSent is set for one that Chrome answered itself.
	redirected, neverSent, hasRawRequest bool
	rawResponse                          map[string]string
	write
	fromServiceWorker, startsWorker bool
}

type networkLog struct {
	requests     []*Request
	open         map[network.RequestID]*Request
	count        int
	answers      int
	earlyHeaders []rawHeaders
	streams      streamLog
	// unlogged is the address that FetchText is reading.
	unlogged string
}

// add numbers a request. A full log drops its oldest, but for connections that are still open.
func (l *networkLog) add(r *Request) {
	l.count++
	r.Number = l.count
	if len(l.requests) == maxRequests {
		at := max(0, slices.IndexFunc(l.requests, func(old *Request) bool { return old.Done || !old.IsStream() }))
		if oldest := l.requests[at]; l.open[oldest.id] == oldest {
			delete(l.open, oldest.id)
		}
		l.requests = slices.Delete(l.requests, at, at+1)
	}
	l.requests = append(l.requests, r)
}

// Requests returns the requests begun after a mark, oldest first, and how many were dropped in all.
func (p *Page) Requests(since Mark) (requests []Request, dropped int) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	for _, r := range p.network.requests {
		if r.Mark > since {
			requests = append(requests, *r)
		}
	}
	return requests, p.network.count - len(p.network.requests)
}

// Failed reports whether the request got an error status, or no answer though the page still wanted one.
func (r Request) Failed() bool { return r.Status >= 400 || (r.Failure != "" && !r.Canceled) }

// Body returns the response's body, for as long as Chrome keeps it.
func (r Request) Body(ctx context.Context) ([]byte, error) {
	result, err := callRenderer(ctx, r.session, network.GetResponseBody, network.GetResponseBodyParams{RequestID: r.id})
	return result.Body, err
}

// Text returns the response's body if Chrome takes it for text. Otherwise it returns the body's size.
func (r Request) Text(ctx context.Context) (text string, binaryBytes int, _ error) {
	result, err := callRenderer(ctx, r.session, network.GetResponseBody, network.GetResponseBodyParams{RequestID: r.id})
	if result.Base64encoded {
		return "", len(result.Body), err
	}
	return string(result.Body), 0, err
}

func (l *networkLog) unfinished(since Mark) (requests []Request) {
	for _, r := range l.open {
		if r.Mark > since && !r.isWithWorker() {
			requests = append(requests, *r)
		}
	}
	slices.SortFunc(requests, func(a, b Request) int { return a.Number - b.Number })
	return requests
}

// isWithWorker reports whether a worker's script has been answered. The end of a shared one's is never reported.
func (r *Request) isWithWorker() bool {
	return r.startsWorker && (r.rawResponse != nil || (!r.hasRawRequest && time.Since(r.Started) > cachePatience))
}

// ofDocument returns the last request for a document, whose id is that of the loader. It is empty if there was none.
func (l *networkLog) ofDocument(loader cdp.LoaderID) Request {
	for _, r := range slices.Backward(l.requests) {
		if string(r.id) == string(loader) {
			return *r
		}
	}
	return Request{}
}

// abandon ends the requests of a document that is gone, of which Chrome says no more.
func (l *networkLog) abandon(gone func(*Request) bool) {
	for _, r := range l.open {
		if gone(r) {
			if r.Status == 0 {
				r.Failure, r.Canceled = "net::ERR_ABORTED", true
			}
			l.finish(r)
		}
	}
}

func (l *networkLog) finish(r *Request) {
	r.Done, r.Duration = true, time.Since(r.Started)
	delete(l.open, r.id)
	l.noteAnswer(r)
}

func (l *networkLog) noteAnswer(r *Request) {
	if r.CanChangePage() && !r.Unrelated {
		l.answers++
	}
}

// Writes reports whether the request's method is one that may change something on the server.
func (r Request) Writes() bool {
	return isWriteMethod(r.Method)
}

func isWriteMethod(method string) bool {
	return method != "" && method != "GET" && method != "HEAD" && method != "OPTIONS"
}

// CanChangePage reports whether the answer can bring new content, unlike an image or a beacon.
func (r Request) CanChangePage() bool {
	return r.Type == "fetch" || r.Type == "xhr" || r.Type == "script" || r.Type == "stylesheet"
}

func (s *cdpSession) onRequest(e *network.EventRequestWillBeSent) {
	if strings.HasPrefix(e.Request.URL, "data:") || strings.HasPrefix(e.Request.URL, "blob:") {
		return
	}
	if s.isOfPDFViewer(e) || (e.Request.URL == s.page.network.unlogged && e.Request.Method == http.MethodGet) {
		return
	}
	p, l := s.page, &s.page.network
	earlier := l.open[e.RequestID]
	if earlier != nil {
		if e.RedirectResponse == nil {
			return
		}
		earlier.respond(e.RedirectResponse)
		earlier.neverSent = !e.RedirectHasExtraInfo
		earlier.RedirectTo = e.Request.URL
		l.finish(earlier)
	}
	r := &Request{
		Mark: p.next(), Method: e.Request.Method, URL: e.Request.URL[:min(len(e.Request.URL), maxKeptURL)],
		Type: strings.ToLower(string(e.Type)), RequestHeaders: headerMap(e.Request.Headers), Started: time.Now(),
		id: e.RequestID, session: s, frame: e.FrameID, loader: e.LoaderID,
	}
	r.noteInitiator(e.Initiator)
	if earlier != nil {
		r.Unrelated, r.Keepalive, r.late = earlier.Unrelated, earlier.Keepalive, earlier.late
	}
	for _, entry := range e.Request.PostDataEntries {
		r.PostData += string(entry.Bytes)
	}
	if strings.Contains(s.kind, "worker") {
		r.Source = "worker"
	} else if e.FrameID != p.main.id {
		r.Source = "frame"
	}
	r.startsWorker = r.Source != "worker" && r.Type == "script" && e.LoaderID == ""
	if l.open == nil {
		l.open = map[network.RequestID]*Request{}
	}
	r.redirected = earlier != nil
	l.takeEarlyHeaders(r)
	l.open[r.id] = r
	l.add(r)
	p.prompts.noteAppAddress(r)
	p.guarded.noteWrite(r)
}

func (r *Request) respond(response *network.Response) {
	r.Status, r.StatusText = int(response.Status), response.StatusText
	r.MimeType, r.Protocol = response.MimeType, response.Protocol
	r.ResponseHeaders = overlaid(headerMap(response.Headers), r.rawResponse)
	r.fromServiceWorker = response.FromServiceWorker
	r.HeaderBytes = int64(response.EncodedDataLength)
}

func (s *cdpSession) onResponse(e *network.EventResponseReceived) {
	if r := s.page.network.open[e.RequestID]; r != nil {
		r.respond(e.Response)
		r.Duration = time.Since(r.Started)
		s.page.network.noteAnswer(r)
	}
}

func (s *cdpSession) onFinished(e *network.EventLoadingFinished) {
	if r := s.page.network.open[e.RequestID]; r != nil {
		// The request of a frame or worker may end in another session, which then holds the body.
		r.Bytes, r.session = int64(e.EncodedDataLength), s
		s.page.network.finish(r)
	}
}

func (s *cdpSession) onFailed(e *network.EventLoadingFailed) {
	r := s.page.network.open[e.RequestID]
	if r == nil {
		return
	}
	r.Failure, r.Canceled = e.ErrorText, e.Canceled
	switch {
	case e.Canceled && r.Status != 0:
		// Chrome reports an answer whose body nobody read as aborted.
		r.Failure = ""
	case e.CorsErrorStatus != nil:
		r.Failure = "CORS: " + string(e.CorsErrorStatus.CorsError)
	case r.Failure == "":
		r.Failure = "blocked: " + string(e.BlockedReason)
	}
	s.page.network.finish(r)
}

func headerMap(headers network.Headers) map[string]string {
	flat := make(map[string]string, len(headers))
	for name, value := range headers {
		flat[strings.ToLower(name)] = fmt.Sprint(value)
	}
	return flat
}
