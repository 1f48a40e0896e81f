package driver

import (
	"cmp"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"
)

var (
	chromeInAgent  = regexp.MustCompile(`Chrome/((\d+)[\d.]*)`)
	androidInAgent = regexp.MustCompile(`Android ([\d.]+)(?:; ([^;)]+?)(?: Build/[^)]*)?\))?`)
)

// platforms pairs a sign in a user agent with the name that Client Hints have for it. The first that is found holds.
var platforms = [][2]string{
	{"Android", "Android"}, {"iPhone", "iOS"}, {"iPad", "iOS"}, {"CrOS", "Chrome OS"},
	{"Windows", "Windows"}, {"Macintosh", "macOS"}, {"Linux", "Linux"},
}

// isOnMac goes by the browser, which may be on another machine.
func (b *Browser) isOnMac() bool { return strings.Contains(b.version.UserAgent, "Macintosh") }

// agentFor returns the user agent to set for an emulation, or "" to leave the browser's own.
func (b *Browser) agentFor(e Emulation) string {
	own := b.version.UserAgent
	if b.stealth && strings.Contains(own, "HeadlessChrome") {
		return cmp.Or(e.UserAgent, strings.Replace(own, "HeadlessChrome", "Chrome", 1))
	}
	if e.Locale != "" {
		// The languages are set by the same command.
		return cmp.Or(e.UserAgent, own)
	}
	return e.UserAgent
}

// hintsFor returns the Client Hints that agree with a user agent.
func hintsFor(agent string) *emulation.UserAgentMetadata {
	if agent == "" {
		return nil
	}
	// Chrome fills an empty list with its own brands.
	noBrand := []*emulation.UserAgentBrandVersion{{Brand: "Not:A-Brand", Version: "8"}}
	hints := &emulation.UserAgentMetadata{
		Mobile: strings.Contains(agent, "Mobile"), Brands: noBrand, FullVersionList: slices.Clone(noBrand),
	}
	for _, platform := range platforms {
		if hints.Platform == "" && strings.Contains(agent, platform[0]) {
			hints.Platform = platform[1]
		}
	}
	if android := androidInAgent.FindStringSubmatch(agent); android != nil {
		hints.PlatformVersion, hints.Model = android[1], android[2]
	} else if !hints.Mobile {
		hints.Architecture, hints.Bitness = map[bool]string{true: "arm", false: "x86"}[runtime.GOARCH == "arm64"], "64"
	}
	if version := chromeInAgent.FindStringSubmatch(agent); version != nil {
		vendor := "Google Chrome"
		if strings.Contains(agent, "Edg") {
			vendor = "Microsoft Edge"
		}
		for _, brand := range []string{"Chromium", vendor} {
			hints.Brands = append(hints.Brands, &emulation.UserAgentBrandVersion{Brand: brand, Version: version[2]})
			full := &emulation.UserAgentBrandVersion{Brand: brand, Version: version[1]}
			hints.FullVersionList = append(hints.FullVersionList, full)
		}
	}
	return hints
}
