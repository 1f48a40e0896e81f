package network

import (
	"context"
	"maps"
	"net/url"
	"slices"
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
		content := object{
			"size":     r.Bytes,
			"mimeType": r.MimeType,
			"comment":  "left out: the file has reached its size limit",
		}
		if room > 0 {
			body, problem := responseBody(ctx, r)
			content["text"], content["comment"] = l.tab.Workspace.Vault.Data(body), problem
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

func (l Log) harEntry(r driver.Request, content object) object {
	vault := &l.tab.Workspace.Vault
	pairs := func(values map[string]string) []wire.Entry {
		list := []wire.Entry{}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			list = append(list, wire.Entry{Name: name, Value: vault.Header(name, values[name])})
		}
		return list
	}
	address, query := vault.Text(r.URL), map[string]string{}
	if parsed, err := url.Parse(address); err == nil {
		for name, values := range parsed.Query() {
			query[name] = values[0]
		}
	}
	request := object{
		"method":      r.Method,
		"url":         address,
		"httpVersion": r.Protocol,
		"cookies":     []any{},
		"headers":     pairs(r.RequestHeaders),
		"queryString": pairs(query),
		"headersSize": -1,
		"bodySize":    len(r.PostData),
	}
	if r.PostData != "" {
		request["postData"] = object{"mimeType": r.RequestHeaders["content-type"], "text": vault.Data(r.PostData)}
	}
	response := object{
		"status":      r.Status,
		"statusText":  r.StatusText,
		"httpVersion": r.Protocol,
		"cookies":     []any{},
		"headers":     pairs(r.ResponseHeaders),
		"content":     content,
		"redirectURL": vault.Text(r.RedirectTo),
		"headersSize": -1,
		"bodySize":    -1,
		"comment":     r.Failure,
	}
	took := r.Duration.Milliseconds()
	return object{
		"startedDateTime": r.Started.Format(time.RFC3339Nano), "time": took, "request": request, "response": response,
		"cache": object{}, "timings": object{"send": 0, "wait": took, "receive": 0},
	}
}
