package bridge

import (
	"context"
	"time"

	"agentweb/bridge/request"
)

// Navigate opens a URL that Address returned.
func (p *Page) Navigate(ctx context.Context, url string) error {
	return p.acting(func(a Action) error { return a.Navigation.Navigate(ctx, url) })
}

// Traverse moves through the page's history: -1 is back and 1 is forward.
func (p *Page) Traverse(ctx context.Context, delta int) error {
	return p.acting(func(a Action) error { return a.Navigation.Traverse(ctx, delta) })
}

// Reload loads the page again.
func (p *Page) Reload(ctx context.Context) error {
	return p.acting(func(a Action) error { return a.Navigation.Reload(ctx) })
}

// Answer accepts or dismisses the open dialog.
func (p *Page) Answer(ctx context.Context, accept bool, text *string) error {
	return p.acting(func(a Action) error { return a.Navigation.Answer(ctx, accept, text) })
}

// Click clicks an element after checking that nothing else would get the click, or clicks a point.
func (p *Page) Click(ctx context.Context, spot Spot, click Click) error {
	return p.acting(func(a Action) error { return a.Input.Click(ctx, request.Spot(spot), request.Click(click)) })
}

// Hover moves the pointer onto an element.
func (p *Page) Hover(ctx context.Context, eid string) error {
	return p.acting(func(a Action) error { return a.Input.Hover(ctx, eid) })
}

// Drag presses at one spot and releases at another.
func (p *Page) Drag(ctx context.Context, from, to Spot, modifiers []string) error {
	return p.acting(func(a Action) error {
		return a.Input.Drag(ctx, request.Spot(from), request.Spot(to), request.Dragging{Modifiers: modifiers})
	})
}

// Mouse moves the pointer, or presses or releases a button, with no check of what is there. action is move, down or up.
func (p *Page) Mouse(ctx context.Context, action string, spot Spot, button string) error {
	return p.acting(func(a Action) error { return a.Input.Mouse(ctx, action, request.Spot(spot), button) })
}

// Wheel turns the mouse wheel over a spot.
func (p *Page) Wheel(ctx context.Context, spot Spot, deltaX, deltaY float64, modifiers []string) error {
	return p.acting(func(a Action) error { return a.Input.Wheel(ctx, request.Spot(spot), deltaX, deltaY, modifiers) })
}

// Scroll moves a container, or whatever a person would scroll, by some pixels.
func (p *Page) Scroll(ctx context.Context, eid, direction string, amount float64) error {
	return p.acting(func(a Action) error { return a.Input.Scroll(ctx, eid, direction, amount) })
}

// ScrollTo brings an element to the middle of the viewport.
func (p *Page) ScrollTo(ctx context.Context, eid string) error {
	return p.acting(func(a Action) error { return a.Input.ScrollTo(ctx, eid) })
}

// Type enters text in a field and reads the value back.
func (p *Page) Type(ctx context.Context, eid, text string, how Typing) error {
	return p.acting(func(a Action) error { return a.Input.Type(ctx, eid, text, request.Typing(how)) })
}

// Edit replaces the one place in a field or an editor that reads old.
func (p *Page) Edit(ctx context.Context, eid, old, replacement string) error {
	return p.acting(func(a Action) error { return a.Input.Edit(ctx, eid, old, replacement) })
}

// Press presses a key or a chord on whatever has the focus.
func (p *Page) Press(ctx context.Context, key string, modifiers []string) error {
	return p.acting(func(a Action) error { return a.Input.Press(ctx, key, modifiers) })
}

// Focus gives an element the focus without a click. caret is start, end or empty.
func (p *Page) Focus(ctx context.Context, eid, caret string) error {
	return p.acting(func(a Action) error { return a.Input.Focus(ctx, eid, caret) })
}

// SelectText selects an element's text, or a phrase in it or on the page.
func (p *Page) SelectText(ctx context.Context, eid, phrase string) error {
	return p.acting(func(a Action) error { return a.Input.SelectText(ctx, eid, phrase) })
}

// Copy puts an element's text, or the selection, on the session's own clipboard.
func (p *Page) Copy(ctx context.Context, eid string) error {
	return p.acting(func(a Action) error { return a.Input.Copy(ctx, eid) })
}

// Paste pastes text, or what was last copied, into an element or at the focus.
func (p *Page) Paste(ctx context.Context, eid string, text *string) error {
	return p.acting(func(a Action) error { return a.Input.Paste(ctx, eid, text) })
}

// ReadClipboard notes what the page itself has copied, as a "Copy link" button does.
func (p *Page) ReadClipboard(ctx context.Context) error {
	return p.acting(func(a Action) error { return a.Input.ReadClipboard(ctx) })
}

// Upload gives files to a file input, to the chooser that an element opens, or to a drop zone.
// roots are the folders that the client allows, besides those of the settings.
func (p *Page) Upload(ctx context.Context, eid string, paths, roots []string) error {
	return p.acting(func(a Action) error { return a.Input.Upload(ctx, eid, paths, roots) })
}

// Select picks options by value or visible text, or one by its index, in a native or an ARIA list.
func (p *Page) Select(ctx context.Context, eid string, values []string, index *int) error {
	return p.acting(func(a Action) error { return a.Forms.Select(ctx, eid, values, index) })
}

// Fill sets fields of any kind, in order. It notes each one that fails, and then does not submit.
func (p *Page) Fill(ctx context.Context, fields []FieldValue, how Filling) error {
	values := make([]request.FieldValue, len(fields))
	for i, field := range fields {
		values[i] = request.FieldValue(field)
	}
	return p.acting(func(a Action) error { return a.Forms.Fill(ctx, values, request.Filling(how)) })
}

// Submit submits the form that an element is or is in, as a person would.
func (p *Page) Submit(ctx context.Context, eid string) error {
	return p.acting(func(a Action) error { return a.Forms.Submit(ctx, eid) })
}

// Emulate changes what all pages of the session pretend.
func (p *Page) Emulate(ctx context.Context, change Emulation) error {
	return p.acting(func(a Action) error { return a.Emulation.Emulate(ctx, request.Emulation(change)) })
}

// CallSiteTool runs one of the page's tools with arguments in JSON, and notes what it returned.
func (p *Page) CallSiteTool(ctx context.Context, name, args string) error {
	return p.acting(func(a Action) error { return a.Scripts.CallSiteTool(ctx, name, args) })
}

// CallToolkit runs a function in the page, and notes what it returned.
func (p *Page) CallToolkit(ctx context.Context, name, function string, args map[string]any) error {
	return p.acting(func(a Action) error { return a.Scripts.CallToolkit(ctx, name, function, args) })
}

// SearchSite types in the search box, or opens the site's search address if no box shows.
func (p *Page) SearchSite(ctx context.Context, query string) error {
	return p.acting(func(a Action) error { return a.Search.SearchSite(ctx, query) })
}

// HandOver leaves the page to the person, through any navigation, until they say that they are done.
func (p *Page) HandOver(ctx context.Context, message string, patience time.Duration) error {
	return p.acting(func(a Action) error { return a.Person.HandOver(ctx, message, patience) })
}

// Wait returns after a pause, once a condition holds.
func (p *Page) Wait(ctx context.Context, until Condition, pause, timeout time.Duration) error {
	return p.acting(func(a Action) error { return a.Jobs.Wait(ctx, request.Condition(until), pause, timeout) })
}
