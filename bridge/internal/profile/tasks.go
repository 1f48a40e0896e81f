package profile

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"agentweb/bridge/internal/sources"
	"agentweb/driver"
	"agentweb/internal/reply"
)

const (
	// https://w3c.github.io/longtasks/
	longTask     = 50_000
	maxTasks     = 5
	maxFunctions = 6
	// leastTime is what a function must take to be listed.
	leastTime = 5_000
)

// spending holds microseconds by function. A library's time counts for the application's function that called it.
type spending map[sources.Place]float64

// ours stands for scripts with no address, which are agentweb's own and what evaluate ran.
var ours = sources.Place{Function: "agentweb"}

func (s spending) worstFirst() []sources.Place {
	return slices.SortedFunc(maps.Keys(s), func(a, b sources.Place) int {
		return cmp.Or(cmp.Compare(s[b], s[a]), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// accounts finds the function that each sample counts for.
type accounts struct {
	index    *sources.Index
	document driver.Mark
	known    map[*call]sources.Place
}

func (a accounts) of(ctx context.Context, c *call) sources.Place {
	if c == nil {
		return sources.Place{}
	}
	place, isKnown := a.known[c]
	if isKnown {
		return place
	}
	if place = a.index.Served(c.Position); c.URL != "" && !place.Library {
		place = a.index.Locate(ctx, a.document, c.Position)
	}
	if c.URL == "" || place.Library {
		switch outer := a.of(ctx, c.caller); {
		case outer.File != "" || (c.URL == "" && !c.isScript):
			place = outer
		case c.URL == "":
			place = ours
		}
	}
	a.known[c] = place
	return place
}

func (a accounts) spent(ctx context.Context, samples []sample) spending {
	spent := spending{}
	for _, s := range samples {
		spent[a.of(ctx, s.call)] += s.duration
	}
	delete(spent, sources.Place{})
	return spent
}

func (a accounts) taskLines(ctx context.Context, t trace) (lines []*reply.Node) {
	type task struct {
		event
		spent spending
	}
	var tasks []task
	total := spending{}
	for main := range t.mainThreads() {
		samples := t.samplesOf(main)
		for place, time := range a.spent(ctx, samples) {
			total[place] += time
		}
		from := func(moment float64) int {
			at, _ := slices.BinarySearchFunc(
				samples,
				moment,
				func(s sample, m float64) int { return cmp.Compare(s.start, m) },
			)
			return at
		}
		for _, e := range t["RunTask"] {
			if e.thread() != main || e.Duration < longTask {
				continue
			}
			spent := a.spent(ctx, samples[from(e.Start):from(e.Start+e.Duration)])
			if e.Duration-spent[ours] >= longTask && !t.startsProfiler(e) {
				delete(spent, ours)
				tasks = append(tasks, task{e, spent})
			}
		}
	}
	slices.SortFunc(tasks, func(a, b task) int { return cmp.Compare(b.Duration, a.Duration) })
	for _, one := range reply.Range(tasks, 0, maxTasks) {
		line := reply.Element("long_task").Int("ms", ms(one.Duration)).NonZero("layout_ms", ms(t.layoutIn(one.event)))
		if places := one.spent.worstFirst(); len(places) > 0 {
			line.TextAttr("in", reply.Cut(places[0].Function, 80)).TextAttr("source", places[0].Text())
		} else {
			line.Attr("browser", t.largestPartOf(one.event))
		}
		lines = append(lines, line)
	}
	if more := len(tasks) - maxTasks; more > 0 {
		lines = append(lines, reply.Comment("and %d shorter", more))
	} else if len(tasks) == 0 {
		lines = append(lines, reply.Comment("No task of the page took %d ms", ms(longTask)))
	}
	delete(total, ours)
	return append(lines, functionLines(total)...)
}

func functionLines(total spending) (lines []*reply.Node) {
	for _, place := range reply.Range(total.worstFirst(), 0, maxFunctions) {
		if total[place] >= leastTime {
			line := reply.Element("function").TextAttr("name", reply.Cut(cmp.Or(place.Function, "(anonymous)"), 80))
			lines = append(lines, line.Int("ms", ms(total[place])).TextAttr("source", place.Text()))
		}
	}
	return lines
}

func (e event) holds(inner event) bool {
	return inner.thread() == e.thread() && inner.Start >= e.Start && inner.Start < e.Start+e.Duration
}

func (t trace) startsProfiler(task event) bool {
	return slices.ContainsFunc(slices.Concat(t["CpuProfiler::StartProfiling"], t["Profile"]), task.holds)
}

// largestPartOf names what the browser itself did for most of a task.
func (t trace) largestPartOf(task event) string {
	var largest event
	for name, events := range t {
		for _, e := range events {
			if name != task.Name && e.Duration > max(largest.Duration, task.Duration/4) && task.holds(e) {
				largest = e
			}
		}
	}
	return largest.Name
}

func (t trace) layoutIn(task event) (time float64) {
	for _, e := range slices.Concat(t["Layout"], t["UpdateLayoutTree"]) {
		if task.holds(e) {
			time += e.Duration
		}
	}
	return time
}

func ms(microseconds float64) int { return int(microseconds/1000 + 0.5) }
