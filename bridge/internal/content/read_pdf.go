package content

import (
	"context"
	"errors"
	"fmt"
	"html"
	"strings"
	"time"

	"agentweb/bridge/internal/pdftext"
	"agentweb/bridge/internal/tab"
	"agentweb/internal/fault"
)

const pdfReadTimeout = 90 * time.Second

// readPDF gives each page under a heading with its number.
func readPDF(ctx context.Context, pdf *tab.PDF) (read reading, _ error) {
	if pdf.Problem != "" {
		return read, unreadablePDF(pdf, pdf.Problem)
	}
	bounded, cancel := context.WithTimeout(ctx, pdfReadTimeout)
	defer cancel()
	text, err := pdftext.Read(bounded, pdf.File, pdf.Pages)
	switch {
	case ctx.Err() != nil:
		return read, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return read, unreadablePDF(pdf, fmt.Sprintf("it did not open within %v", pdfReadTimeout))
	case err != nil:
		return read, unreadablePDF(pdf, err.Error())
	}
	var out strings.Builder
	blank := 0
	for i, page := range text.Pages {
		switch {
		case page.Failed:
			page.Text = "(This page is damaged, and was not read.)"
		case page.Text == "":
			page.Text = "(No text.)"
			blank++
		}
		fmt.Fprintf(&out, "## Page %d\n\n%s\n\n", i+1, page.Text)
	}
	read = reading{kind: "pdf", pages: text.Count, path: pdf.Path}
	read.Markdown = out.String()
	const toSee = "Use screenshot to see them"
	switch {
	case len(text.Pages) < text.Count:
		const advice = "Only the first %d pages were read, since the file is too large or too slow. The rest is in the file"
		read.lack = fmt.Sprintf(advice, len(text.Pages))
	case blank == text.Count:
		read.Markdown = ""
		read.lack = fmt.Sprintf("Its pages hold no text: they are scanned pictures, or blank. %s", toSee)
	case blank > 0:
		read.lack = fmt.Sprintf("Pages with no text: %d. They are scanned pictures, or blank. %s", blank, toSee)
	}
	return read, nil
}

// framedPDF is the HTML that stands for a PDF inside a page.
func framedPDF(ctx context.Context, pdf *tab.PDF) string {
	read, err := readPDF(ctx, pdf)
	if err != nil {
		return "<p>(" + html.EscapeString(err.Error()) + ")</p>"
	}
	about := fmt.Sprintf("A PDF. Pages: %d. File: %s. %s", read.pages, read.path, read.lack)
	return "<pre>" + html.EscapeString(strings.TrimSpace(about)+"\n\n"+read.Markdown) + "</pre>"
}

func unreadablePDF(pdf *tab.PDF, problem string) error {
	next := "Use screenshot to see what the browser makes of it."
	if pdf.Path != "" {
		next = "It is saved as " + pdf.Path + "."
	}
	return fault.Invalid("The PDF's text cannot be read: %s. %s", problem, next)
}
