package tab

import (
	"strconv"

	"agentweb/bridge/internal/state"
	"agentweb/internal/address"
	"agentweb/internal/reply"
)

// promptMs is how soon a message must follow its action for the delay to be no news.
const promptMs = 1000

// brevity is what the brief style may leave out, because the agent has been told it or has just said it.
type brevity struct {
	// on is set for a call in the brief style, and direct if its state goes to the agent and not to a script.
	on, direct bool
	// envelope holds the attributes of the last state and its meta.
	envelope map[string]string
	// entered holds the values that the agent has given fields since its last state, by id.
	entered map[string]string
	// hadSteps is set if actions have gone by since that state.
	hadSteps bool
	familiar state.Familiar
	site     string
}

// IsBrief reports whether the call that a tab is serving is answered in the brief style.
func IsBrief(t *Tab) bool { return t.brief.on }

// NoteEntered says which value the agent has given a field, so that a brief reply need not repeat it.
func (t *Tab) NoteEntered(e Element, value string) {
	if t.brief.on {
		put(&t.brief.entered, e.ID(), value)
	}
}

// AskFor says that the agent wants to see a page, at this address if it has named one.
func (a *Action) AskFor(url string) { a.wantsPage, a.askedURL = true, url }

// markEnvelope leaves out what is as in the last state. A baseline keeps its title, and one that stands alone keeps all.
func (b *brevity) markEnvelope(answer *reply.Node, askedURL string) {
	earlier := b.envelope
	if b.envelope = nil; !b.on || !b.direct {
		return
	}
	mark := func(node *reply.Node, names ...string) {
		for _, name := range names {
			put(&b.envelope, name, node.Value(name))
			if was, known := earlier[name]; known && was == node.Value(name) {
				node.ImpliedAttrs(name)
			} else if was != "" && node.Value(name) == "" {
				node.Emptied(name)
			}
		}
	}
	for _, part := range answer.Children() {
		if part.Name() == "baseline" && part.Value("reason") == "navigation" {
			delete(earlier, "title")
		} else if part.Name() == "baseline" && part.Value("partial") == "" {
			earlier, askedURL = nil, ""
		}
	}
	if url := answer.Value("url"); askedURL != "" && earlier != nil {
		earlier["url"] = askedURL
		if url == askedURL+"/" {
			earlier["url"] = url
		}
	}
	mark(answer.ImpliedAttrs("step"), "title", "url")
	for _, part := range answer.Children() {
		if part.Name() == "meta" {
			mark(part.Wrapper(), "view", "scroll", "layer")
		}
	}
}

func (b *brevity) markObservations(all *reply.Node) *reply.Node {
	if !b.on {
		return all
	}
	for _, note := range all.Children() {
		if note.Value("when") == "action" {
			note.ImpliedAttrs("when")
		}
		if delay, err := strconv.Atoi(note.Value("delay_ms")); err == nil && delay < promptMs {
			note.ImpliedAttrs("delay_ms")
		}
	}
	return all.Wrapper()
}

// baselineStyle says how a baseline that follows an action, or nil, may be shortened.
func (t *Tab) baselineStyle(a *Action, reason string) (style state.Style) {
	b := &t.brief
	if site := address.Origin(t.view.Page.URL); site != b.site || site == "" {
		b.familiar, b.site = state.Familiar{}, site
	}
	style.Brief = b.on && b.direct && a != nil && (reason == "navigation" || reason == "first")
	if style.Brief && reason == "navigation" {
		style.Familiar, style.Outcome = &b.familiar, !a.wantsPage
	}
	return style
}

// learn takes note of a baseline or a diff.
func (b *brevity) learn(view *state.View, answer *reply.Node) {
	b.entered, b.hadSteps = nil, false
	if b.on && b.direct {
		b.familiar.Learn(view, answer)
	} else {
		b.familiar = state.Familiar{}
	}
}
