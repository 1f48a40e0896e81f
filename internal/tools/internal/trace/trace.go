// Package trace writes calls to one HTML page. It appends each, so the page is whole whenever the server ends.
package trace

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"errors"
	"html/template"
	"net/http"
	"os"
	"sync"
	"time"
)

const (
	// Past the first size pictures are left out, and past the second everything is.
	maxWithPictures = 100 << 20
	maxSize         = 200 << 20
)

//go:embed trace.html
var source string

var page = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(source)) })

// Entry is one call.
type Entry struct {
	Tool, Args, Reply string
	Failed, InBatch   bool
	Took              time.Duration
	Pictures          [][]byte
}

// Writer makes its file with the first entry.
type Writer struct {
	create func() (path string, _ error)

	mu          sync.Mutex
	path        string
	count, size int
}

// NewWriter returns a writer that gets its empty file from create.
func NewWriter(create func() (string, error)) *Writer { return &Writer{create: create} }

// Path is empty until there is a file.
func (w *Writer) Path() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.path
}

// Add appends an entry.
func (w *Writer) Add(entry Entry) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var out bytes.Buffer
	if w.size > maxSize {
		return errors.New("it has reached its limit of 200 MB")
	} else if w.path == "" {
		if w.path, err = w.create(); err != nil {
			return err
		}
		err = page().ExecuteTemplate(&out, "head", time.Now().Format(time.DateTime))
	}
	w.count++
	view := struct {
		Entry
		Number  int
		At      string
		Sources []template.URL
	}{Entry: entry, Number: w.count, At: time.Now().Add(-entry.Took).Format(time.TimeOnly)}
	for _, picture := range entry.Pictures {
		if len(picture) > 0 && w.size < maxWithPictures {
			view.Sources = append(
				view.Sources,
				template.URL("data:"+http.DetectContentType(picture)+";base64,"+base64.StdEncoding.EncodeToString(picture)),
			)
		}
	}
	if err := errors.Join(err, page().ExecuteTemplate(&out, "entry", view)); err != nil {
		return err
	}
	w.size += out.Len()
	file, err := os.OpenFile(w.path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = out.WriteTo(file)
	return errors.Join(err, file.Close())
}
