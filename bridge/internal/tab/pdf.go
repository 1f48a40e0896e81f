package tab

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"net/url"
	"path"
	"strings"
	"time"

	"agentweb/bridge/internal/pdftext"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	maxPDFBytes = 100 << 20
	// viewerPatience is how long Chrome's viewer may take to open a file, and pdfTimeout bounds getting it in any way.
	viewerPatience = 15 * time.Second
	pdfTimeout     = 45 * time.Second
	viewerPoll     = 40 * time.Millisecond
)

// PDF is a file that a frame shows in Chrome's viewer. Problem says why its text cannot be had.
type PDF struct {
	File    []byte
	Pages   int
	Path    string
	Problem string
}

// PDFIn returns the PDF that a frame shows, or nil. The first call takes the file from Chrome, and saves it.
func (t *Tab) PDFIn(ctx context.Context, frame *driver.Frame) (*PDF, error) {
	if frame == nil || !frame.IsPDF() {
		return nil, nil
	}
	d, err := t.currentDocument(ctx, frame)
	if err != nil {
		return nil, err
	}
	if d.pdf == nil {
		taken := d.takePDF(ctx)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		d.pdf = &taken
	}
	return d.pdf, nil
}

func (d *Document) takePDF(ctx context.Context) (pdf PDF) {
	ctx, cancel := context.WithTimeout(ctx, pdfTimeout)
	defer cancel()
	defer d.tab.Page().KeepDrawing()()
	file, viewed := d.fromViewer(ctx)
	last := viewed
	source := d.World.Frame().Source()
	if file == nil && viewed.State != "large" && !source.Writes() {
		file, last = takeFile(ctx, d.World, extractor.FetchedFile)
	}
	// An address that works only once may answer with a page that says so.
	if viewed.State != "ready" && !bytes.Contains(file[:min(len(file), 1024)], []byte("%PDF-")) {
		file = nil
	}
	pdf = PDF{File: file, Pages: viewed.Pages}
	var err error
	switch {
	case viewed.State == "locked":
		err = pdftext.ErrLocked
	case last.State == "large":
		err = fmt.Errorf("it is larger than %d MB", maxPDFBytes>>20)
	case file == nil && viewed.State == "failed" && viewed.Pages == 0:
		err = pdftext.ErrBroken
	case file == nil:
		err = errors.New("its file did not come in time, or cannot be had a second time (try reload)")
	case pdf.Pages == 0:
		pdf.Pages, err = pdftext.Count(ctx, file)
	}
	if err != nil {
		pdf.Problem = err.Error()
	}
	if file != nil {
		// The text can be read even where the file cannot be saved.
		pdf.Path, _ = d.tab.Workspace.Save(d.pdfName(source), file)
	}
	return pdf
}

func (d *Document) fromViewer(ctx context.Context) (file []byte, last wire.FilePart) {
	for deadline := time.Now().Add(viewerPatience); time.Now().Before(deadline) && d.World.Frame().IsPDF(); {
		if viewer := d.World.Frame().PDFViewer(); viewer != nil {
			if world, err := viewer.World(ctx); err == nil {
				file, last = takeFile(ctx, world, extractor.ViewedFile)
			}
		}
		if cmp.Or(last.State, "loading") != "loading" {
			break
		}
		select {
		case <-ctx.Done():
			return nil, last
		case <-time.After(viewerPoll):
		}
	}
	return file, last
}

// takeFile joins the parts that a method gives. The last of them says why there is no file, if it is known.
func takeFile(
	ctx context.Context, world *driver.World, method extractor.PageMethod[wire.FilePart],
) (file []byte, last wire.FilePart) {
	for {
		raw, err := world.CallInPage(ctx, method.Name, wire.FileRequest{Offset: len(file), MaxBytes: maxPDFBytes}, nil)
		if err != nil {
			return nil, wire.FilePart{}
		}
		if last, err = method.Decode(raw); err != nil || last.State != "ready" {
			return nil, last
		}
		data, err := base64.StdEncoding.DecodeString(last.Data)
		if err != nil || len(data) == 0 || len(file) > maxPDFBytes {
			return nil, wire.FilePart{}
		}
		if file = append(file, data...); len(file) >= last.Size {
			return file, last
		}
	}
}

// pdfName is the name that the site gave the file. A secret in it stays out of the output folder.
func (d *Document) pdfName(source driver.Request) string {
	name := ""
	if address, err := url.Parse(source.URL); err == nil && address.Opaque == "" {
		name = path.Base(address.Path)
	}
	if _, given, err := mime.ParseMediaType(source.ResponseHeaders["content-disposition"]); err == nil {
		name = cmp.Or(given["filename"], name)
	}
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	if strings.Trim(name, "./") == "" || len(d.tab.Workspace.Vault.Find(name)) > 0 {
		name = "document"
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".pdf"), ".PDF") + ".pdf"
}

// notice stands in every state of a PDF, which has no lines.
func (pdf *PDF) notice() *reply.Node {
	if pdf == nil {
		return nil
	}
	advice := reply.Plain("read_page gives its text.")
	if pdf.Problem != "" {
		advice = reply.Format("Its text cannot be read: %s.", pdf.Problem)
	}
	return reply.Leaf("document", advice).Attr("type", "pdf").NonZero("pages", pdf.Pages).Attr("path", pdf.Path)
}
