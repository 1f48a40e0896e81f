package gallery

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

// controlRoles are Chromium's roles of what a person operates. A list, menu or tree counts by its items.
var controlRoles = strings.Fields(`button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio
	searchbox slider spinbutton switch tab textbox treeitem ColorWell Date DateTime DisclosureTriangle InputTime`)

// omissions are the rules by which a control may be absent from the state. Each is a script about its element, el.
var omissions = []struct{ reason, holds string }{
	{
		"It is a part that the browser draws inside an input, and the input is listed.",
		"el.getRootNode().host instanceof HTMLInputElement",
	},
	{
		"It is an option of a native select, whose line gives its options.",
		"el instanceof HTMLOptionElement",
	},
	{
		"It is transparent and lets the pointer through, until hovering brings it out.",
		"getComputedStyle(el).opacity === '0' && getComputedStyle(el).pointerEvents === 'none' && el.matches('button')",
	},
	{
		"It lies behind a modal, and under a modal only the modal is listed.",
		"probe.isBehindModal(el)",
	},
	{
		"It is a button, file input or option with no area that a person could see, such as a stub for screen readers.",
		"el.matches('button, [role=button], [type=file], [role=option]') && probe.hasNoArea(el)",
	},
}

var idAttribute = regexp.MustCompile(`<(?:btn|link|inp|chk|rad|sel|elt) id="([^"]+)"`)

func TestControls(t *testing.T) { checkControls(t, libraries) }

// checkControls requires that each control of Chromium's accessibility tree is in the state once, on every page.
func checkControls(t *testing.T, libraries []library) {
	for _, library := range libraries {
		t.Run(library.name, func(t *testing.T) {
			t.Parallel()
			switches := "--headless --window-size=1280,900 --remote-allow-origins=" + devtoolsOrigin
			browser := harness.StartBrowser(t, "about:blank", switches)
			v := newVisitor(t, library, func(s *settings.Settings) {
				s.BrowserMode, s.UserDataDir = "user", browser.Profile
			})
			v.Visit("/gallery")
			tab := connectToTab(v.current, browser.Port, v.URL)
			var pages []string
			v.read("app.pages", &pages)
			for _, page := range pages {
				v.run(t, page, func(t *testing.T) {
					v.open(page)
					compareControls(t, v, tab)
				})
			}
			for page, opener := range library.popups {
				v.run(t, page+" with its popup", func(t *testing.T) {
					v.open(page)
					openPopup(t, v, tab, opener)
					compareControls(t, v, tab)
				})
			}
		})
	}
}

func openPopup(t *testing.T, v visitor, tab *devtools, opener string) {
	closed := tab.accessibilityTree()
	v.Click(opener)
	harness.Eventually(t, "the popup opened", func() bool { return !slices.Equal(tab.accessibilityTree(), closed) })
	v.Eval("app.drawn()")
}

func compareControls(t *testing.T, v visitor, tab *devtools) {
	state := v.Do("snapshot", "max_tokens", 0).Text
	for _, match := range idAttribute.FindAllStringSubmatch(state, -1) {
		v.Do("evaluate", "eid", match[1], "script", "el => probe.noteListed(el, `"+match[1]+"`)")
	}
	controls := slices.DeleteFunc(tab.accessibilityTree(), func(node axNode) bool {
		return node.Ignored || !slices.Contains(controlRoles, node.Role.Value)
	})
	if len(controls) == 0 {
		t.Fatal("the accessibility tree has no controls")
	}
	for _, control := range controls {
		var ids []string
		tab.evaluate(control, "probe.idsOf(el)", &ids)
		if len(ids) > 1 {
			t.Errorf("the %s %q is listed more than once: %v", control.Role.Value, control.Name.Value, ids)
		}
		if len(ids) == 0 && !mayBeOmitted(t, tab, control) {
			t.Errorf("the %s %q is missing", control.Role.Value, control.Name.Value)
		}
	}
}

func mayBeOmitted(t *testing.T, tab *devtools, control axNode) bool {
	for _, rule := range omissions {
		var holds bool
		tab.evaluate(control, rule.holds, &holds)
		if holds {
			t.Logf("the %s %q is left out: %s", control.Role.Value, control.Name.Value, rule.reason)
			return true
		}
	}
	return false
}
