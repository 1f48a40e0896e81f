package tab

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"agentweb/internal/extractor"
	"agentweb/internal/wire"
)

// Trail collects what it takes to repeat a call on a later visit, and to write it down without its secrets.
type Trail struct {
	// Page is newest, oldest, or else the page's id.
	Page     string
	locators map[string]wire.Locator
}

type trailKey struct{}

// WithTrail returns a context in which a call leaves a trail.
func WithTrail(ctx context.Context) (context.Context, *Trail) {
	trail := &Trail{locators: map[string]wire.Locator{}}
	return context.WithValue(ctx, trailKey{}, trail), trail
}

func trailOf(ctx context.Context) *Trail {
	trail, _ := ctx.Value(trailKey{}).(*Trail)
	return trail
}

// NotePageInTrail names the first page that a call uses, if the call leaves a trail.
func NotePageInTrail(ctx context.Context, lastingID func() string) {
	if trail := trailOf(ctx); trail != nil && trail.Page == "" {
		trail.Page = lastingID()
	}
}

// Lasting returns an eid for the element that the call's eid meant, with fallbacks.
func (t *Trail) Lasting(eid string) string {
	if locator, known := t.locators[eid]; known {
		return joinLocator(locator)
	}
	return eid
}

// MayBeSecret is false only for a field that was found to be an ordinary one.
func (t *Trail) MayBeSecret(eid string) bool {
	locator, known := t.locators[eid]
	return !known || locator.Secret
}

func (t *Trail) noteElement(ctx context.Context, eid string, e Element) {
	if t == nil {
		return
	}
	locator, err := extractor.Locate(ctx, e.Document, e.Target())
	if err != nil {
		return
	}
	locator.ID = e.Document.knownAs(locator.ID)
	// An agent's own selector says better what it meant than one made up here.
	if locator.ID == "" && strings.Contains(eid, "=") {
		locator.Fallbacks = []string{eid}
	}
	locator.ByRole.Frames = e.Document.frameSelectors(ctx)
	t.locators[eid] = locator
}

// ByRole returns how a test finds each element of the call, by its lasting eid.
func (t *Trail) ByRole() map[string]wire.RoleLocator {
	all := map[string]wire.RoleLocator{}
	for _, locator := range t.locators {
		all[joinLocator(locator)] = locator.ByRole
	}
	return all
}

func (d *Document) frameSelectors(ctx context.Context) (selectors []string) {
	for frame := d.World.Frame(); frame.Parent() != nil; frame = frame.Parent() {
		selector := ""
		if parent := d.tab.documents[frame.Parent()]; parent != nil {
			selector, _ = extractor.FrameSelector(ctx, parent, frame.ID()) // a test then takes the only frame
		}
		selectors = slices.Insert(selectors, 0, cmp.Or(selector, "iframe"))
	}
	return selectors
}

// LastingEID returns an eid that finds an element again on a later visit. The document is nil if it is gone.
func LastingEID(d *Document, locator wire.Locator) string {
	if d != nil {
		locator.ID = d.knownAs(locator.ID)
	}
	return joinLocator(locator)
}

func joinLocator(locator wire.Locator) string {
	if locator.ID == "" {
		return strings.Join(locator.Fallbacks, " || ")
	}
	return strings.Join(slices.Concat([]string{locator.ID}, locator.Fallbacks), " || ")
}
