package styles

import (
	"regexp"
	"slices"
	"strings"

	"agentweb/driver"
	"agentweb/internal/wire"
)

// inherits matches the longhands that CSS lets a child take from its parent.
var inherits = regexp.MustCompile(`^(--|color(-scheme)?$|font-|line-(height|break)|(letter|word)-spacing|word-break|` +
	`text-(align|indent|transform|shadow|wrap|rendering|underline|emphasis)|white-space|overflow-wrap|hyphens|tab-size|` +
	`visibility|cursor|pointer-events|direction|writing-mode|list-style|quotes|(caret|accent|scrollbar)-color|` +
	`border-collapse|.*border-\w+-spacing|caption-side|empty-cells|fill|stroke|-webkit-text-(fill|stroke))`)

// entry is a declaration that applies to an element, or to an ancestor.
type entry struct {
	driver.Declaration
	wire.Property
	rule *driver.StyleRule
	// level is 0 on the element itself. order and layer count from the weakest.
	level, order, layer int
}

// cascade holds an element's declarations, the strongest first: https://www.w3.org/TR/css-cascade-5/#cascade-sort.
type cascade []*entry

func entriesOf(levels [][]driver.StyleRule) (all cascade) {
	for level, rules := range levels {
		var layers []string
		for i := range rules {
			if !slices.Contains(layers, rules[i].Layer) {
				layers = append(layers, rules[i].Layer)
			}
			for _, declaration := range rules[i].Declarations {
				layer := slices.Index(layers, rules[i].Layer)
				all = append(
					all,
					&entry{Declaration: declaration, rule: &rules[i], level: level, order: len(all), layer: layer},
				)
			}
		}
	}
	slices.SortFunc(all, func(a, b *entry) int { return slices.Compare(b.strength(), a.strength()) })
	return all
}

// strength trusts Chrome's order, except that !important turns origins and layers around.
func (e *entry) strength() []int {
	switch {
	case !e.Important:
		return []int{-e.level, 0, 0, e.order}
	case e.rule.OfBrowser:
		return []int{-e.level, 3, 0, e.order}
	case e.rule.Inline:
		return []int{-e.level, 2, 0, e.order}
	}
	return []int{-e.level, 1, -e.layer, e.order}
}

func (e *entry) sets(longhand string) bool {
	resets := e.Name == "all" && longhand != "direction" && longhand != "unicode-bidi" && longhand[0] != '-'
	return (resets || slices.Contains(e.Sets, longhand)) && (e.level == 0 || inherits.MatchString(longhand))
}

// contest is a declaration with the longhands that it won, and those that it beat for any of them.
type contest struct {
	winner *entry
	won    []string
	beaten []*entry
}

// decide returns the contests for some longhands, in their order, and the longhands that nothing sets.
func (c cascade) decide(longhands []string) (contests []*contest) {
	byWinner := map[*entry]*contest{}
	for _, longhand := range longhands {
		rivals := slices.DeleteFunc(slices.Clone(c), func(e *entry) bool { return !e.Valid || !e.sets(longhand) })
		if len(rivals) == 0 {
			continue
		}
		winner := rivals[0]
		if byWinner[winner] == nil {
			byWinner[winner] = &contest{winner: winner}
			contests = append(contests, byWinner[winner])
		}
		one := byWinner[winner]
		if !slices.Contains(one.won, longhand) {
			one.won = append(one.won, longhand)
		}
		for _, loser := range rivals[1:] {
			if !loser.rule.OfBrowser && !slices.Contains(one.beaten, loser) {
				one.beaten = append(one.beaten, loser)
			}
		}
	}
	return contests
}

// written lists the longhands that the page's own rules set on the element, and the basics of its text.
func (c cascade) written() []string {
	var longhands []string
	for _, e := range c {
		isBasic := slices.Contains([]string{"color", "font", "font-size", "font-family"}, e.Name)
		if !e.rule.OfBrowser && (e.level == 0 || isBasic) && e.Name != "all" && !strings.HasPrefix(e.Name, "--") {
			longhands = append(longhands, e.Sets...)
		}
	}
	return longhands
}

// whyLost names the step of the cascade that decided between two declarations.
func whyLost(loser, winner *entry) string {
	switch {
	case loser.level != winner.level:
		return "inherited"
	case loser.Important != winner.Important:
		return "important"
	case winner.rule.Inline != loser.rule.Inline:
		return "inline"
	case loser.layer != winner.layer:
		return "layer"
	case slices.Compare(loser.rule.Specificity[:], winner.rule.Specificity[:]) < 0:
		return "specificity"
	}
	return "order"
}
