package content

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"html"
	"regexp"
	"strconv"
	"strings"

	"agentweb/bridge/internal/article"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

var framePlace = regexp.MustCompile(`<div data-frame="(\w+)"></div>`)

// reading is what Read is handing out in parts. It is kept, so that a page that changes cannot shift them.
type reading struct {
	article.Article
	kind, stamp string
	cut         bool
	// warning tells of what is there only in part.
	warning *reply.Node
	// lack tells of what could not be read.
	lack string
	// pages and path are those of a PDF.
	pages int
	path  string
}

// Read returns the page's article, or else its visible content or an element's, as Markdown. A limit of 0 is none.
func (c Reader) Read(ctx context.Context, eid, cursor string, limit int) (*reply.Node, error) {
	latest := tab.Kept[reading](c.tab)
	if cursor != "" {
		return latest.resume(cursor, limit)
	}
	read, err := c.readText(ctx, eid)
	if err != nil {
		return nil, err
	}
	// The parts leave in replies of their own, and a secret may lie across two of them.
	read.Markdown = c.tab.Workspace.Exit().Text(reply.Plain(read.Markdown))
	read.stamp = fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE([]byte(read.Markdown))))
	*latest = read
	return read.part(0, limit), nil
}

func (r reading) resume(cursor string, limit int) (*reply.Node, error) {
	stamp, offset, _ := strings.Cut(cursor, "-")
	start, err := strconv.Atoi(offset)
	if err != nil || stamp != r.stamp || start < 0 || start > len(r.Markdown) {
		return nil, fault.New(
			fault.Stale,
			"The cursor is not from the latest read_page on this page. Read again without one.",
		)
	}
	return r.part(start, limit), nil
}

func (r reading) part(start, limit int) *reply.Node {
	end := len(r.Markdown)
	if limit > 0 {
		end = start + article.PartEnd(r.Markdown[start:], limit)
	}
	if lineEnd := strings.LastIndex(
		r.Markdown[start:end],
		"\n",
	); r.isVerbatim() && end < len(r.Markdown) &&
		lineEnd >= 0 {
		end = start + lineEnd + 1
	}
	text := strings.TrimSpace(r.Markdown[start:end])
	if r.isVerbatim() {
		text = strings.TrimSuffix(r.Markdown[start:end], "\n")
	}
	result := reply.Result(r.kind).Add(reply.Words(text))
	if start == 0 {
		result.TextAttr("title", reply.Cut(r.Title, 300)).TextAttr("byline", reply.Cut(r.Byline, 200))
	}
	result.NonZero("pages", r.pages).Attr("path", r.path).Add(r.warning)
	if r.lack != "" {
		result.Add(reply.Comment("%s", r.lack))
	}
	switch {
	case end < len(r.Markdown):
		cursor := fmt.Sprintf("%s-%d", r.stamp, end)
		result.Attr("cursor", cursor)
		result.Add(reply.Comment("%d%% read. Repeat with cursor=%s", 100*end/len(r.Markdown), cursor))
	case r.cut:
		result.Add(reply.Comment("The page is too large or too deep to read whole. Give an eid for the rest"))
	case r.kind == "article":
		result.Add(reply.Comment("Only the article is given. eid=css=body reads all of the page"))
	}
	return result
}

// isVerbatim is true of text that is no Markdown. Its parts end with a line, and keep their indentation.
func (r reading) isVerbatim() bool { return r.kind == "editor" || r.kind == "terminal" }

func (c Reader) readText(ctx context.Context, eid string) (read reading, err error) {
	if err := c.tab.Read(ctx, tab.Reading{Thorough: true}); err != nil {
		return read, err
	}
	if pdf, err := c.tab.PDFIn(ctx, c.tab.Page().MainFrame()); err != nil {
		return read, err
	} else if pdf != nil {
		return readPDF(ctx, pdf)
	}
	e := tab.Element{Document: c.tab.Main()}
	if eid != "" {
		if e, err = c.tab.Element(ctx, eid); err != nil {
			return read, err
		}
	} else if page, err := c.render(ctx, c.tab.Main(), wire.RenderRequest{Article: true}); err != nil {
		return read, err
	} else if found, ok := article.Find(page.HTML, c.tab.View().Page.URL); ok {
		warning := c.tab.WindowNote(ctx, e, "here", false)
		return reading{Article: found, kind: "article", cut: page.Cut, lack: page.Lack, warning: warning}, nil
	}
	rendered, err := c.render(ctx, e.Document, wire.RenderRequest{ID: e.Local})
	if err != nil {
		return read, err
	}
	if rendered.Kind != "" {
		return reading{Article: article.Article{Markdown: rendered.Text}, kind: rendered.Kind, lack: rendered.Lack}, nil
	}
	read = reading{
		kind:    "content",
		cut:     rendered.Cut,
		lack:    rendered.Lack,
		warning: c.tab.WindowNote(ctx, e, "here", false),
	}
	read.Title = c.tab.View().Page.Title
	read.Markdown, err = article.Markdown(rendered.HTML)
	return read, err
}

// render returns a document's HTML with that of its frames in their places.
func (c Reader) render(ctx context.Context, d *tab.Document, request wire.RenderRequest) (wire.Rendered, error) {
	bounded, cancel := context.WithTimeout(ctx, tab.WholeReadTimeout)
	defer cancel()
	rendered, err := extractor.Render(bounded, d, request)
	rendered.HTML = framePlace.ReplaceAllStringFunc(rendered.HTML, func(place string) string {
		id := framePlace.FindStringSubmatch(place)[1]
		problem := d.Unread[id]
		if child := d.Children[id]; child != nil {
			inner, err := c.render(ctx, c.tab.DocumentOf(child), wire.RenderRequest{})
			if err == nil {
				rendered.Cut, rendered.Lack = rendered.Cut || inner.Cut, cmp.Or(rendered.Lack, inner.Lack)
				return "<div>" + inner.HTML + "</div>"
			}
			problem = "it changed while it was read"
		}
		if pdf, _ := c.tab.PDFIn(ctx, c.tab.Page().Frame(id)); pdf != nil {
			return framedPDF(ctx, pdf)
		}
		if problem == "" {
			return ""
		}
		return "<p>(A frame was not read: " + html.EscapeString(problem) + ".)</p>"
	})
	return rendered, err
}
