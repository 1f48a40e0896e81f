package test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// axeRules has the rules of axe-core that each of ours stands for.
var axeRules = map[string][]string{
	"name":          {"button-name", "link-name", "input-button-name", "input-image-alt", "frame-title", "aria-command-name", "summary-name"},
	"label":         {"label", "select-name", "aria-input-field-name", "aria-toggle-field-name"},
	"alt":           {"image-alt", "role-img-alt", "svg-img-alt"},
	"heading-order": {"heading-order"},
	"empty-heading": {"empty-heading"},
	"tab-order":     {"tabindex"},
	"target-size":   {"target-size"},
	"contrast":      {"color-contrast"},
}

func TestAuditAgreesWithAxeOnTheCorpus(t *testing.T) {
	corpus := cmp.Or(os.Getenv("BENCH_CORPUS"), filepath.Join(harness.Root(), "..", "shared", "corpus"))
	pages, _ := filepath.Glob(filepath.Join(corpus, "pages", "*", "source.html"))
	if len(pages) == 0 {
		t.Skip("there is no corpus")
	}
	if os.Getenv("WHOLE_CORPUS") == "" {
		pages = pages[max(0, len(pages)-4):]
	}
	a := start(t)
	axe := a.Serve("/axe.js", "text/javascript", string(readFile(t, filepath.Join(harness.Root(), "node_modules", "axe-core", "axe.min.js"))))
	rules, _ := json.Marshal(axeRules)
	ours, theirs, both := map[string]int{}, map[string]int{}, map[string]int{}
	for _, page := range pages {
		name := "/" + filepath.Base(filepath.Dir(page))
		source := regexp.MustCompile(`(?is)<script.*?</script>|<meta[^>]*http-equiv[^>]*>|<base[^>]*>`).ReplaceAllString(string(readFile(t, page)), "")
		if strings.Count(source, "<a ") > 1500 {
			continue // axe takes minutes over the sizes of so many targets
		}
		a.Do("navigate", "url", a.Serve(name, "text/html; charset=utf-8", source), "response", "none")
		found := a.Do("audit", "limit", 1).Text
		a.Eval(`void import("` + axe + `").then(async () => { const rules = ` + string(rules) + `;
const { violations } = await axe.run({runOnly: Object.values(rules).flat(), iframes: false, preload: false, resultTypes: ["violations"], selectors: false});
const counts = Object.entries(rules).map(([rule, ids]) => [rule, violations.filter(v => ids.includes(v.id)).flatMap(v => v.nodes).length]);
window.counted = JSON.stringify(Object.fromEntries(counts)); fetch(location.origin + "/log?m=" + location.pathname) })`)
		a.Await(name)
		var counts map[string]int
		if err := json.Unmarshal([]byte(a.Eval("counted").Content()), &counts); err != nil {
			t.Fatal(err)
		}
		for rule, count := range counts {
			own := 0
			if match := regexp.MustCompile(`rule="` + rule + `" severity="\w+" count="(\d+)"`).FindStringSubmatch(found); match != nil {
				own, _ = strconv.Atoi(match[1])
			}
			if own != count {
				t.Logf("DIFFERS %s, %s: %d, and axe %d", name, rule, own, count)
			}
			ours[rule], theirs[rule], both[rule] = ours[rule]+own, theirs[rule]+count, both[rule]+min(own, count)
		}
	}
	for rule := range axeRules {
		t.Logf("RULE %s: %d, axe %d, both %d", rule, ours[rule], theirs[rule], both[rule])
		if most := max(ours[rule], theirs[rule]); rule != "target-size" && both[rule] < most*8/10-2 {
			t.Errorf("%s: we count %d and axe %d, of which %d on the same pages", rule, ours[rule], theirs[rule], both[rule])
		}
	}
}
