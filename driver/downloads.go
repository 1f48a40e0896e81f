package driver

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
)

const maxDownloads = 200

// Download is a file that a page started to save.
type Download struct {
	// Name is the site's suggestion, which is not safe to use as it is.
	Name string
	// Path is where Chrome puts it, under a name of its own.
	Path string
	// State is completed or canceled, and empty while it runs.
	State string
	Bytes int64

	page *Page
	mark Mark
}

func (c *Context) directDownloads() {
	params := browser.SetDownloadBehaviorParams{Behavior: "default", BrowserContextID: c.id, EventsEnabled: new(true)}
	if dir := c.options.DownloadDir; dir != "" {
		params.Behavior, params.DownloadPath = "allowAndName", dir
	}
	post(c.browser.root, browser.SetDownloadBehavior, params)
}

// Downloads lists the latest downloads, oldest first.
func (c *Context) Downloads() []Download {
	return locked(c.browser, func() (list []Download) {
		for _, download := range c.downloads {
			list = append(list, *download)
		}
		return list
	})
}

func (s *cdpSession) onDownloadBegins(e *browser.EventDownloadWillBegin) {
	b := s.browser
	for _, p := range b.pages {
		f := p.frames[e.FrameID]
		if f == nil || p.session == nil {
			continue
		}
		f.navigation = nil
		// A popup that only downloads closes at once, so the download counts as its opener's.
		if p.opener != nil && p.main.committed == 0 {
			p = p.opener
		}
		download := &Download{Name: e.SuggestedFilename, page: p, mark: p.next()}
		if dir := p.context.options.DownloadDir; dir != "" {
			download.Path = filepath.Join(dir, e.GUID)
		}
		b.downloads[e.GUID] = download
		appendBounded(&p.context.downloads, download, maxDownloads)
		return
	}
}

func (s *cdpSession) onDownloadProgress(e *browser.EventDownloadProgress) {
	download := s.browser.downloads[e.GUID]
	if download == nil {
		return
	}
	download.Bytes = int64(e.ReceivedBytes)
	if e.State == "inProgress" {
		return
	}
	delete(s.browser.downloads, e.GUID)
	download.State = string(e.State)
	if download.Path == "" {
		download.Path = e.FilePath
	}
	download.page.context.notify(Notice{Kind: DownloadEnded, Page: download.page, Download: *download})
}

// awaitDownload waits briefly for the event of a download that a navigation turned into.
func (p *Page) awaitDownload(ctx context.Context, known int) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	err := p.browser.until(ctx, func() bool { return len(p.context.downloads) != known })
	if errors.Is(err, ErrNoAnswer) {
		return nil
	}
	return err
}
