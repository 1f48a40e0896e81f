package driver

import (
	"maps"
	"slices"

	"github.com/chromedp/cdproto/network"
)

// maxEarlyHeaders bounds the headers that wait for a request which may never be reported.
const maxEarlyHeaders = 200

// rawHeaders are headers as they were on the wire. Only these have the cookies. They come in events of their own,
// before or after those of the request, and each hop of a redirect has the same id.
type rawHeaders struct {
	id      network.RequestID
	headers map[string]string
	// status is 0 for those of a request.
	status int
}

func (s *cdpSession) onRawRequest(e *network.EventRequestWillBeSentExtraInfo) {
	s.page.network.addRaw(rawHeaders{id: e.RequestID, headers: headerMap(e.Headers)})
}

func (s *cdpSession) onRawResponse(e *network.EventResponseReceivedExtraInfo) {
	s.page.network.addRaw(rawHeaders{id: e.RequestID, headers: headerMap(e.Headers), status: int(e.StatusCode)})
}

func (l *networkLog) addRaw(raw rawHeaders) {
	// The earliest hop that can take them is the one that they are for.
	var hop *Request
	for _, r := range slices.Backward(l.requests) {
		if r.id == raw.id && r.takes(raw) {
			hop = r
		}
		if r.id == raw.id && !r.redirected {
			break
		}
	}
	if hop == nil {
		appendBounded(&l.earlyHeaders, raw, maxEarlyHeaders)
		return
	}
	hop.addRaw(raw)
}

// takeEarlyHeaders gives a new request those that came before it.
func (l *networkLog) takeEarlyHeaders(r *Request) {
	l.earlyHeaders = slices.DeleteFunc(l.earlyHeaders, func(raw rawHeaders) bool {
		takes := raw.id == r.id && r.takes(raw)
		if takes {
			r.addRaw(raw)
		}
		return takes
	})
}

func (r *Request) takes(raw rawHeaders) bool {
	if r.neverSent {
		return false
	}
	if raw.status == 0 {
		return !r.hasRawRequest
	}
	return r.rawResponse == nil
}

// addRaw replaces the maps, which copies of the request share.
func (r *Request) addRaw(raw rawHeaders) {
	if raw.status == 0 {
		r.hasRawRequest, r.RequestHeaders = true, overlaid(r.RequestHeaders, raw.headers)
		return
	}
	r.rawResponse = raw.headers
	r.ResponseHeaders = overlaid(r.ResponseHeaders, raw.headers)
}

// overlaid leaves out the pseudo-headers of HTTP/2, which repeat the method and the address.
func overlaid(known, raw map[string]string) map[string]string {
	all := make(map[string]string, len(raw))
	maps.Copy(all, known)
	maps.Copy(all, raw)
	maps.DeleteFunc(all, func(name, _ string) bool { return name == "" || name[0] == ':' })
	return all
}
