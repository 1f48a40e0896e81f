package network

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"agentweb/driver"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// maxHARBodies bounds the bytes of all response bodies in one file.
const maxHARBodies = 32 << 20

type object = map[string]any

// SaveHAR writes the page's requests, secrets masked, as http://www.softwareishard.com/blog/har-12-spec/.
func (l Log) SaveHAR(ctx context.Context, path, version string) (*reply.Node, error) {
	requests, dropped := l.tab.Page().Requests(0)
	entries, room := []object{}, maxHARBodies
	for _, r := range requests {
		content := object{"size": 0, "mimeType": r.MimeType, "comment": "left out: the file has reached its size limit"}
		if room > 0 {
			body, size, problem := sizedResponseBody(ctx, r)
			content["text"], content["size"], content["comment"] = l.tab.Workspace.Vault.Data(body), size, problem
			room -= len(body)
		}
		entries = append(entries, l.harEntry(r, content))
	}
	log := object{
		"log": object{"version": "1.2", "creator": object{"name": "agentweb", "version": version}, "entries": entries},
	}
	// A secret first met in a later call may stand in an earlier one.
	saved, err := l.tab.Workspace.SaveResult("har", path, []byte(l.tab.Workspace.Vault.Known(reply.CompactJSON(log))))
	if err != nil {
		return nil, err
	}
	return saved.Int("calls", len(entries)).NonZero("dropped", dropped), nil
}

// bodySize is that of the body as it was sent, or -1 while it is unknown.
func bodySize(r driver.Request) int64 {
	if !r.Done || r.Failure != "" {
		return -1
	}
	return max(0, r.Bytes-r.HeaderBytes)
}

func (l Log) harEntry(r driver.Request, content object) object {
	vault := &l.tab.Workspace.Vault
	pairs := func(values map[string]string) []wire.Entry {
		list := []wire.Entry{}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			// Chrome joins the values of a repeated header by line breaks.
			for value := range strings.SplitSeq(values[name], "\n") {
				list = append(list, wire.Entry{Name: name, Value: vault.Header(name, value)})
			}
		}
		return list
	}
	address, query := vault.Text(r.URL), []wire.Entry{}
	if parsed, err := url.Parse(address); err == nil {
		// One pair at a time keeps their order.
		for pair := range strings.SplitSeq(parsed.RawQuery, "&") {
			one, _ := url.ParseQuery(pair) // the address still has a pair that cannot be decoded
			for name := range one {
				query = append(query, wire.Entry{Name: name, Value: vault.Header(name, one.Get(name))})
			}
		}
	}
	request := object{
		"method":      r.Method,
		"url":         address,
		"httpVersion": r.Protocol,
		"cookies":     []any{},
		"headers":     pairs(r.RequestHeaders),
		"queryString": query,
		"headersSize": -1,
		"bodySize":    len(r.PostData),
	}
	if r.PostData != "" {
		request["postData"] = object{"mimeType": r.RequestHeaders["content-type"], "text": vault.Data(r.PostData)}
	}
	response := object{
		"status":        r.Status,
		"statusText":    r.StatusText,
		"httpVersion":   r.Protocol,
		"cookies":       []any{},
		"headers":       pairs(r.ResponseHeaders),
		"content":       content,
		"redirectURL":   vault.Text(r.RedirectTo),
		"headersSize":   -1,
		"bodySize":      bodySize(r),
		"_transferSize": r.Bytes,
		"comment":       r.Failure,
	}
	took := r.Duration.Milliseconds()
	return object{
		"startedDateTime": r.Started.Format(time.RFC3339Nano), "time": took, "request": request, "response": response,
		"cache": object{}, "timings": object{"send": 0, "wait": took, "receive": 0},
	}
}
