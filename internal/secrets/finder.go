package secrets

import (
	"cmp"
	"encoding/base64"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// minCutStart is how much of a secret's start is masked where an ellipsis follows it. The extractor cuts long labels
// without knowing the secrets. A shorter start would match the end of too many words.
const minCutStart = 4

// A page chooses both its text and its tokens, and could make a search endless. Past this much work for each byte,
// the rest of the text is masked.
const maxStepsPerByte = 16

// Range is a part of a text, in bytes.
type Range struct{ Start, End int }

// finder finds secrets in any spelling. It does not change once made.
type finder struct {
	// forms are sorted, so those that share a start lie together.
	forms [][]rune
	// canStart holds the first bytes of the forms, to pass over other text quickly.
	canStart [256]bool
}

func newFinder(values []string) *finder {
	f := &finder{}
	for _, value := range values {
		for _, form := range formsOf(value) {
			f.forms = append(f.forms, []rune(form))
			f.canStart[form[0]] = true
		}
	}
	slices.SortFunc(f.forms, slices.Compare)
	for b := range f.canStart {
		f.canStart[b] = f.canStart[b] || startsEscape(byte(b))
	}
	return f
}

// formsOf lists what a value becomes in ways that are no escapes: fields and addresses drop line ends,
// spaces are collapsed, a style changes the case, and a card's digits are grouped.
func formsOf(value string) []string {
	forms := []string{value, strings.NewReplacer("\r", "", "\n", "", "\t", "").Replace(value)}
	if len(value) >= minLength && !isWords(value) {
		forms = append(forms, strings.ToUpper(value), strings.ToLower(value))
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(value)))
	}
	if digits := withoutSeparators(value); isCardNumber(digits) {
		groups := []string{digits[:4], digits[4:8], digits[8:12], digits[12:]}
		forms = append(forms, digits, strings.Join(groups, " "), strings.Join(groups, "-"))
	}
	for i, form := range forms {
		forms[i] = strings.Join(strings.Fields(form), " ")
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return len(form) < minPinnedLength })
	slices.Sort(forms)
	return slices.Compact(forms)
}

// attempt is a match under way: the forms from first to last agree with the text, up to a depth.
type attempt struct{ first, last, depth, at int }

func (f *finder) find(text string) (found []Range) {
	search := search{finder: f, speller: speller{text, maxNesting}, stepsLeft: maxStepsPerByte * (len(text) + maxLength)}
	for start := range len(text) {
		if !f.canStart[text[start]] || !utf8.RuneStart(text[start]) {
			continue
		}
		if end := search.longestFrom(start); end > start {
			found = append(found, Range{start, end})
		}
		if search.stepsLeft <= 0 {
			return append(found, Range{start, len(text)})
		}
	}
	return found
}

// search is one pass of a finder over a text.
type search struct {
	*finder
	speller
	waiting []attempt
	// forks holds the attempts that met an escape. Several readings can lead to one, and it is followed once.
	forks map[attempt]bool
	// lastRead keeps the readings of the latest places, which many attempts pass.
	lastRead  [32]placeRead
	stepsLeft int
}

type placeRead struct {
	at       int
	readings []reading
}

func (s *search) longestFrom(start int) (end int) {
	s.waiting, s.forks = append(s.waiting, attempt{last: len(s.forms), at: start}), nil
	for ; len(s.waiting) > 0 && s.stepsLeft > 0; s.stepsLeft-- {
		a := s.waiting[len(s.waiting)-1]
		s.waiting = s.waiting[:len(s.waiting)-1]
		isCut := a.depth >= minCutStart && strings.HasPrefix(s.text[a.at:], "…")
		if isCut || len(s.forms[a.first]) == a.depth {
			end = max(end, a.at)
		}
		s.advance(a)
	}
	return end
}

func (s *search) advance(a attempt) {
	if a.at == len(s.text) {
		return
	}
	if !startsEscape(s.text[a.at]) {
		char, size := utf8.DecodeRuneInString(s.text[a.at:])
		s.take(a, reading{char, a.at + size})
		return
	}
	if s.forks[a] {
		return
	}
	if a.depth > 0 {
		if s.forks == nil {
			s.forks = map[attempt]bool{}
		}
		s.forks[a] = true
	}
	read := &s.lastRead[a.at%len(s.lastRead)]
	if read.at != a.at || read.readings == nil {
		*read = placeRead{a.at, s.readings(a.at)}
	}
	for _, r := range read.readings {
		s.take(a, r)
	}
}

func (s *search) take(a attempt, r reading) {
	if unicode.IsSpace(r.char) {
		r.char = ' '
		// A run of spaces counts as one.
		if a.depth > 0 && s.forms[a.first][a.depth-1] == ' ' {
			s.waiting = append(s.waiting, attempt{a.first, a.last, a.depth, r.end})
		}
	}
	forms := s.forms[a.first:a.last]
	firstFrom := func(char rune) int {
		return sort.Search(len(forms), func(i int) bool { return len(forms[i]) > a.depth && forms[i][a.depth] >= char })
	}
	first, last := firstFrom(r.char), firstFrom(r.char+1)
	if first < last {
		s.waiting = append(s.waiting, attempt{a.first + first, a.first + last, a.depth + 1, r.end})
	}
}

// merged sorts ranges, and joins those that overlap or touch.
func merged(ranges []Range) (joined []Range) {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && r.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, r.End)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// masked takes all ranges at once, since masking one first could hide from another rule what it looks for.
func masked(text string, ranges ...[]Range) string {
	all := merged(slices.Concat(ranges...))
	if len(all) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, r := range all {
		out.WriteString(text[done:r.Start])
		out.WriteString(Mask)
		done = r.End
	}
	out.WriteString(text[done:])
	return out.String()
}
