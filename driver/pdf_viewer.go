package driver

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"
)

// pdfViewerOrigin is that of the extension that is built into Chrome, and that it puts in a frame inside each PDF.
const pdfViewerOrigin = "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai/"

// IsPDF reports whether the frame's document is a PDF.
func (f *Frame) IsPDF() bool {
	return locked(f.page.browser, func() bool { return f.mimeType == "application/pdf" })
}

// isInPDF is true of a PDF's frame, and of those of its viewer. The caller holds the lock.
func (f *Frame) isInPDF() bool {
	return f != nil && (f.mimeType == "application/pdf" || f.parent.isInPDF())
}

// PDFViewer returns the frame of the viewer that shows this frame's PDF, or nil while there is none.
func (f *Frame) PDFViewer() *Frame {
	return locked(f.page.browser, func() *Frame {
		for _, other := range f.page.frames {
			if other.parent == f && strings.HasPrefix(other.url, pdfViewerOrigin) {
				return other
			}
		}
		return nil
	})
}

// Source returns the request that brought the frame's document. Of one that is not in the log it knows only the URL.
func (f *Frame) Source() Request {
	return locked(f.page.browser, func() Request {
		for _, r := range slices.Backward(f.page.network.requests) {
			if len(f.loaders) > 0 && r.loader == f.loaders[len(f.loaders)-1] && r.Type == "document" {
				return *r
			}
		}
		return Request{Method: "GET", URL: f.url}
	})
}

// isOfPDFViewer tells the requests with which Chrome builds its viewer from those of a site.
func (s *cdpSession) isOfPDFViewer(e *network.EventRequestWillBeSent) bool {
	if strings.HasPrefix(e.Request.URL, pdfViewerOrigin) || strings.HasPrefix(e.DocumentURL, pdfViewerOrigin) {
		return true
	}
	f := s.page.frames[e.FrameID]
	return f != nil && f.parent != nil && strings.HasPrefix(f.parent.url, pdfViewerOrigin)
}
