package bridge

import (
	"context"
	"time"

	"agentweb/bridge/request"
)

// Snapshot returns the state without acting.
func (p *Page) Snapshot(ctx context.Context, what Snapshot) (string, error) {
	return p.session.xml(p.Trees().State.Snapshot(ctx, request.Snapshot(what)))
}

// Catchup returns what deferred actions changed, with all their observations.
func (p *Page) Catchup(ctx context.Context, response Response) (string, error) {
	return p.session.xml(p.Trees().State.Catchup(ctx, request.Response(response)))
}

// Visit shows a page that the agent has switched to.
func (p *Page) Visit(ctx context.Context) (string, error) {
	return p.session.xml(p.Trees().State.Visit(ctx))
}

// Find searches the whole live page.
func (p *Page) Find(ctx context.Context, what Find) (string, error) {
	return p.session.xml(p.Trees().Content.Find(ctx, request.Find(what)))
}

// Describe returns an element's box, place on screen, states, attributes and a CSS selector.
func (p *Page) Describe(ctx context.Context, eid string) (string, error) {
	return p.session.xml(p.Trees().Content.Describe(ctx, eid))
}

// Read returns the page's article, or else its visible content or an element's, as Markdown. A limit of 0 is none.
func (p *Page) Read(ctx context.Context, eid, cursor string, limit int) (string, error) {
	return p.session.xml(p.Trees().Content.Read(ctx, eid, cursor, limit))
}

// HTML returns an element's markup without scripts, styles and secrets.
func (p *Page) HTML(ctx context.Context, what HTML) (string, error) {
	return p.session.xml(p.Trees().Content.HTML(ctx, request.HTML(what)))
}

// Table returns the cells of a table, a grid or a list of records. With no eid it takes the largest.
func (p *Page) Table(ctx context.Context, what Table) (string, error) {
	return p.session.xml(p.Trees().Content.Table(ctx, request.Table(what)))
}

// WholeTable is Table with the rows that scrolling, or a pager, brings into view.
func (p *Page) WholeTable(ctx context.Context, what Table, how request.Gathering) (string, error) {
	return p.session.xml(p.Trees().Content.WholeTable(ctx, request.Table(what), how))
}

// PDF prints the page to a file. pages is a range such as 1-3,5.
func (p *Page) PDF(ctx context.Context, path, paper, pages string, landscape bool) (string, error) {
	return p.session.xml(p.Trees().Content.PDF(ctx, path, paper, pages, landscape))
}

// Forms describes every form, or the one that an id is or is in, from the field at an offset.
func (p *Page) Forms(ctx context.Context, id string, withValues bool, offset int) (string, error) {
	return p.session.xml(p.Trees().Forms.Forms(ctx, id, withValues, offset))
}

// Field describes one field, with its format in words, values that it would accept, and its options from an offset.
func (p *Page) Field(ctx context.Context, eid string, offset int) (string, error) {
	return p.session.xml(p.Trees().Forms.Field(ctx, eid, offset))
}

// Screenshot captures the viewport, the whole page or an element.
func (p *Page) Screenshot(ctx context.Context, what Screenshot) (Reply, error) {
	return p.withPictures(p.Trees().Pictures.Screenshot(ctx, request.Screenshot(what)))
}

// InspectCanvas lists the objects that a library has drawn on a canvas, and pictures it under a grid.
// Both count from the canvas's corner, as click and drag do when they are given its id.
func (p *Page) InspectCanvas(ctx context.Context, what Screenshot, spacing int) (Reply, error) {
	return p.withPictures(p.Trees().Pictures.InspectCanvas(ctx, request.Screenshot(what), spacing))
}

// NetworkCalls lists the page's requests, newest first.
func (p *Page) NetworkCalls(ctx context.Context, query Calls) (string, error) {
	return p.session.xml(p.Trees().Network.NetworkCalls(ctx, request.Calls(query)))
}

// NetworkCall returns one request with its headers and bodies.
func (p *Page) NetworkCall(ctx context.Context, n int) (string, error) {
	return p.session.xml(p.Trees().Network.NetworkCall(ctx, n, 0))
}

// SaveHAR writes the page's requests, secrets masked, as http://www.softwareishard.com/blog/har-12-spec/.
func (p *Page) SaveHAR(ctx context.Context, path, version string) (string, error) {
	return p.session.xml(p.Trees().Network.SaveHAR(ctx, path, version))
}

// Route changes the routes of all pages of the session, and lists them.
func (p *Page) Route(what Route) (string, error) {
	return p.session.xml(p.Trees().Network.Route(request.Route(what)))
}

// Console returns the latest messages of a level or above that match a pattern, oldest first, with repeats folded.
func (p *Page) Console(level, pattern string, limit int) (string, error) {
	return p.session.xml(p.Trees().Diagnostics.Console(context.Background(), level, pattern, limit))
}

// Diagnose reports a page's size, speed and faults, with advice.
func (p *Page) Diagnose(ctx context.Context) (string, error) {
	return p.session.xml(p.Trees().Diagnostics.Diagnose(ctx))
}

// Storage changes what the page's site has stored, and lists it with the values masked.
func (p *Page) Storage(ctx context.Context, what Storage) (string, error) {
	return p.session.xml(p.Trees().Storage.Storage(ctx, request.Storage(what)))
}

// LoadStorage adds the cookies, the local storage and the IndexedDB data of a file. roots are as for Upload.
func (p *Page) LoadStorage(ctx context.Context, path string, roots []string) (string, error) {
	return p.session.xml(p.Trees().Storage.LoadStorage(ctx, path, roots))
}

// SaveStorage writes the cookies, and the local storage and IndexedDB data of the origins visited, to a file.
func (p *Page) SaveStorage(ctx context.Context, path string) (string, error) {
	return p.session.xml(p.Trees().Storage.SaveStorage(ctx, path))
}

// Theme reports the main document's palette, colour variables and ways into dark mode.
func (p *Page) Theme(ctx context.Context) (string, error) {
	return p.session.xml(p.Trees().Appearance.Theme(ctx))
}

// Recolor applies a mode, colours or both. With neither, it reverts.
func (p *Page) Recolor(ctx context.Context, mode string, colors map[string]string) (string, error) {
	return p.session.xml(p.Trees().Appearance.Recolor(ctx, mode, colors))
}

// AuditContrast lists the worst pairs of text and background in all frames, for WCAG level AA or AAA.
func (p *Page) AuditContrast(ctx context.Context, level string, limit int) (string, error) {
	return p.session.xml(p.Trees().Appearance.AuditContrast(ctx, level, limit))
}

// Evaluate runs a script in the page's own world. A function is called with the element, in that element's frame.
func (p *Page) Evaluate(ctx context.Context, script, eid string) (string, error) {
	return p.session.xml(p.Trees().Scripts.Evaluate(ctx, script, eid))
}

// SiteTools lists the tools that the page offers through WebMCP.
func (p *Page) SiteTools(ctx context.Context, offset int) (string, error) {
	return p.session.xml(p.Trees().Scripts.SiteTools(ctx, offset))
}

// InstallToolkit binds functions to the page's origin for the session. It runs none of them.
func (p *Page) InstallToolkit(ctx context.Context, name string, functions map[string]string) (string, error) {
	return p.session.xml(p.Trees().Scripts.InstallToolkit(ctx, name, functions))
}

// SaveToolkit keeps a toolkit for this section of the site. To run a function on every visit, it asks the person.
func (p *Page) SaveToolkit(ctx context.Context, name, onVisit string) (string, error) {
	return p.session.xml(p.Trees().Scripts.SaveToolkit(ctx, name, onVisit))
}

// RemoveToolkit removes the toolkit of this name that covers the page, with its file.
func (p *Page) RemoveToolkit(ctx context.Context, name string) (string, error) {
	return p.session.xml(p.Trees().Scripts.RemoveToolkit(ctx, name))
}

// FindSearch reports the site's search box and the address that it leads to.
func (p *Page) FindSearch(ctx context.Context) (string, error) {
	return p.session.xml(p.Trees().Search.FindSearch(ctx))
}

// Highlight outlines an element for the person, with a caption.
func (p *Page) Highlight(ctx context.Context, eid, caption string, span time.Duration) (string, error) {
	return p.session.xml(p.Trees().Person.Highlight(ctx, eid, caption, span))
}

// PickElement waits for the person to click an element, and returns it. The page gets none of the click.
func (p *Page) PickElement(ctx context.Context, message string, patience time.Duration) (string, error) {
	return p.session.xml(p.Trees().Person.PickElement(ctx, message, patience))
}

// FindProgress lists the bars, percentages, spinners and busy regions of all frames.
func (p *Page) FindProgress(ctx context.Context) (string, error) {
	return p.session.xml(p.Trees().Jobs.FindProgress(ctx))
}

// StartMonitor watches the page in the background, through reloads, until a condition holds.
func (p *Page) StartMonitor(ctx context.Context, watch Watch) (string, error) {
	what := request.Watch{
		Condition: request.Condition(watch.Condition), Percent: watch.Percent, Label: watch.Label, Longest: watch.Longest,
	}
	return p.session.xml(p.Trees().Jobs.StartMonitor(ctx, what))
}

func (p *Page) withPictures(tree *Node, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	answer := Reply{Text: p.session.Exit().XML(tree)}
	for _, image := range tree.Images() {
		answer.Images = append(answer.Images, Image(image))
	}
	return answer, nil
}
