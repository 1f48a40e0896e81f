package tab

import (
	"fmt"
	"slices"
	"strings"

	"agentweb/bridge/internal/state"
	"agentweb/driver"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

// Past maxBriefURL characters an address is mostly a saved search or a token. A snapshot has more of it.
const maxURL, maxBriefURL = 2000, 300

// envelope returns the next state, with its first parts. It takes the action that led to it, or nil.
func (t *Tab) envelope(a *Action, parts ...*reply.Node) *reply.Node {
	t.told.step++
	askedURL, urlLimit := "", maxURL
	if a != nil {
		askedURL = a.askedURL
	}
	if a != nil && t.brief.on && t.brief.direct {
		urlLimit = maxBriefURL
	}
	answer := t.emptyState(urlLimit).Add(parts...)
	t.brief.markEnvelope(answer, askedURL)
	return answer
}

func (t *Tab) emptyState(urlLimit int) *reply.Node {
	info := t.Page().Info()
	title, url := info.Title, info.URL
	wasRead := t.view != nil && t.main.WasRead()
	if wasRead {
		title = t.view.Page.Title
	}
	if wasRead && info.Unreachable == "" {
		url = t.view.Page.URL
	}
	node := reply.Element("state").Int("step", t.told.step)
	if !t.anonymous && t.host.HasHadSeveralTabs() {
		node.Attr("page", t.id)
	}
	node.Attr("title", title).TextAttr("url", shownURL(url, urlLimit))
	if wasRead {
		node.Add(metaOf(t.view.Page, info), unreadNotice(t.view.Page), t.captchaNotice(), t.main.pdf.notice())
	}
	return node
}

func metaOf(page wire.Page, info driver.PageInfo) *reply.Node {
	meta := reply.Element("meta").
		Attr("view", fmt.Sprintf("%dx%d", page.Width, page.Height)).
		Attr("scroll", fmt.Sprintf("%d,%d", page.ScrollX, page.ScrollY)).
		Attr("layer", page.Layer)
	if info.Status >= 400 {
		meta.Int("status", info.Status)
	}
	return meta.Attr("error", info.Unreachable)
}

func unreadNotice(page wire.Page) *reply.Node {
	if page.Unread == "" {
		return nil
	}
	return reply.Comment("%s", page.Unread)
}

// shownURL is exact up to a limit, except for an address that is a whole document.
func shownURL(address string, limit int) reply.Text {
	if len(address) > 200 && strings.HasPrefix(address, "data:") {
		return reply.Cut(address, 60)
	}
	return reply.Cut(address, limit)
}

// captchaIn returns the id of the CAPTCHA that an item is or holds.
func captchaIn(item wire.Item) string {
	if state.Attribute(item, "captcha") != "" {
		return item.ID
	}
	if at := slices.IndexFunc(item.Parts, func(part wire.Item) bool { return captchaIn(part) != "" }); at >= 0 {
		return item.Parts[at].ID
	}
	return ""
}

// captchaNotice stands in every state while a CAPTCHA shows, since the budget may cut the element itself.
func (t *Tab) captchaNotice() *reply.Node {
	const advice = "Only a person may answer it. If it is in the way, use hand_over through more."
	for _, d := range t.documents {
		if d.captcha == nil || (d != t.main && t.main.captcha != nil) {
			continue
		}
		if line := d.Line(d.captcha.Key); line != nil && captchaIn(line.Item) != "" {
			return reply.Leaf("captcha", advice).Attr("eid", captchaIn(line.Item))
		}
	}
	return nil
}
