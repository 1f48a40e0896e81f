package debugging

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"agentweb/bridge/internal/sources"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const maxBreakpoints = 50

var fileAndLine = regexp.MustCompile(`^(.+?):([1-9]\d{0,8})(?::\d+)?$`)

// breakpoints is what a tab stops for. New scripts are given theirs outside any call, hence the lock.
type breakpoints struct {
	mu sync.Mutex
	// lines holds what is set in Chrome for each file:line, as the agent wrote it.
	lines map[string][]placed
	// exceptions is all, uncaught or empty.
	exceptions string
	statements bool
}

type placed struct {
	driver.Breakpoint
	document driver.Mark
	place    sources.Place
}

func (d Debugger) kept() *breakpoints { return tab.Kept[breakpoints](d.tab) }

// Break stops the page at a file:line, at exceptions, at uncaught ones, or at debugger statements.
func (d Debugger) Break(ctx context.Context, at string) (*reply.Node, error) {
	if err := d.tab.Page().Halted(); err != nil && !errors.Is(err, driver.ErrPaused) {
		return nil, err
	}
	kept := d.kept()
	isLine, err := kept.change(at, true)
	if err == nil {
		err = d.apply(ctx)
	}
	if err == nil && isLine {
		if err = d.breakInLoaded(ctx, at); err != nil {
			_, _ = d.Clear(ctx, at) // the first failure is the one to tell
		}
	}
	if err != nil {
		return nil, err
	}
	return kept.list(d.tab.Page().DocumentMark()).Add(d.tab.Sources.Failures()), nil
}

// Clear takes one breakpoint away. With none named it takes all, which lets a paused page go on.
func (d Debugger) Clear(ctx context.Context, at string) (*reply.Node, error) {
	kept, wasPaused := d.kept(), d.tab.Page().Paused() != nil
	if at == "" {
		kept.mu.Lock()
		kept.lines, kept.exceptions, kept.statements = nil, "", false
		kept.mu.Unlock()
	} else if _, err := kept.change(at, false); err != nil {
		return nil, fault.From(err).With(kept.list(d.tab.Page().DocumentMark()))
	}
	if err := d.apply(ctx); err != nil {
		return nil, err
	}
	result := kept.list(d.tab.Page().DocumentMark())
	if wasPaused && d.tab.Page().Paused() == nil {
		result.Add(reply.Comment("With nothing left to stop for, the page runs again. Use snapshot with diff"))
	}
	return result, nil
}

func (b *breakpoints) change(at string, on bool) (isLine bool, _ error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	set, known := b.lines[at]
	switch kind, isKind := map[string]string{"": "all", "exceptions": "all", "exception": "all", "uncaught": "uncaught"}[at]; {
	case isKind && on:
		b.exceptions = kind
	case isKind:
		b.exceptions = ""
	case at == "debugger":
		b.statements = on
	case !fileAndLine.MatchString(at):
		return false, fault.Invalid("at is a file:line such as cart.ts:18, or exceptions, uncaught or debugger.")
	case on && !known && len(b.lines) == maxBreakpoints:
		return false, fault.Invalid("A page takes %d breakpoints. Clear some.", maxBreakpoints)
	case on && b.lines == nil:
		b.lines = map[string][]placed{at: nil}
	case on:
		b.lines[at] = set
	case !known:
		return false, fault.New(fault.NotFound, "No breakpoint was set at %s. These are:", at)
	default:
		for _, one := range set {
			one.Remove()
		}
		delete(b.lines, at)
	}
	return fileAndLine.MatchString(at), nil
}

// apply turns the debugger off once there is nothing to stop for, so that it costs nothing.
func (d Debugger) apply(ctx context.Context) error {
	kept, index := d.kept(), d.tab.Sources
	kept.mu.Lock()
	asked := &driver.Debugging{Exceptions: kept.exceptions, Statements: kept.statements, Libraries: sources.Libraries}
	if len(kept.lines) > 0 {
		asked.BeforeScript = func(ctx context.Context, script driver.Script) (err error) {
			for _, at := range kept.wanted() {
				err = errors.Join(err, kept.breakIn(ctx, index, script, at))
			}
			return err
		}
	} else if kept.exceptions == "" && !kept.statements {
		asked = nil
	}
	kept.mu.Unlock()
	return d.tab.Page().DevTools().Debug(ctx, asked)
}

func (b *breakpoints) wanted() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Sorted(maps.Keys(b.lines))
}

func (d Debugger) breakInLoaded(ctx context.Context, at string) error {
	ctx, cancel := context.WithTimeout(ctx, sources.Patience)
	defer cancel()
	scripts, err := d.tab.Sources.Refresh(ctx)
	if err != nil {
		return err
	}
	kept := d.kept()
	for _, script := range scripts {
		// A library's map is large, and is read only if a library is meant.
		if !d.tab.Sources.Served(driver.Position{URL: script.URL}).Library || strings.Contains(at, "node_modules") {
			_ = kept.breakIn(ctx, d.tab.Sources, script, at) // the reply names the maps that were not read
		}
	}
	kept.mu.Lock()
	defer kept.mu.Unlock()
	files := map[string]bool{}
	for _, one := range kept.lines[at] {
		file, _, _ := strings.Cut(one.place.File, "?")
		files[file] = true
	}
	if len(files) > 1 {
		names := strings.Join(slices.Sorted(maps.Keys(files)), ", ")
		return fault.New(fault.Ambiguous, "%s could mean any of %s. Give more of the path.", at, names)
	}
	return nil
}

// placeOf reads a file:line, or a file alone. The agent may give a longer path than a map has, or a shorter one.
func placeOf(at string) (matches func(file string) bool, line int) {
	if parts := fileAndLine.FindStringSubmatch(at); parts != nil {
		at = parts[1]
		line, _ = strconv.Atoi(parts[2]) // the pattern has checked it
	}
	wanted := "/" + strings.TrimLeft(strings.ReplaceAll(at, `\`, "/"), "./")
	return func(file string) bool {
		file = "/" + strings.TrimPrefix(file, "/")
		return file != "/" && (strings.HasSuffix(file, wanted) || strings.HasSuffix(wanted, file))
	}, line
}

// breakIn sets the breakpoint in a script, if any of that came from its line.
func (b *breakpoints) breakIn(ctx context.Context, index *sources.Index, script driver.Script, at string) error {
	matches, line := placeOf(at)
	spots, err := index.Spots(ctx, script, matches, line)
	var files []string
	for _, spot := range spots {
		if slices.Contains(files, spot.File) {
			continue
		}
		set, err := script.Break(ctx, spot.Line, spot.Column)
		if err != nil {
			continue
		}
		place := index.LocateIn(ctx, script, set.Position)
		// Chrome goes on to the next place that can stop, which in a bundle may be another file's.
		if (place.Mapped && place.File != spot.File) || !b.keep(at, placed{set, script.Document, place}) {
			set.Remove()
			continue
		}
		files = append(files, spot.File)
	}
	return err
}

// keep reports false if the breakpoint has been cleared meanwhile.
func (b *breakpoints) keep(at string, one placed) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	set, wanted := b.lines[at]
	if wanted {
		b.lines[at] = append(slices.DeleteFunc(set, func(old placed) bool { return old.document != one.document }), one)
	}
	return wanted
}

func (b *breakpoints) list(document driver.Mark) *reply.Node {
	b.mu.Lock()
	defer b.mu.Unlock()
	var lines []*reply.Node
	for _, at := range slices.Sorted(maps.Keys(b.lines)) {
		line := reply.Element("breakpoint").Attr("at", at)
		if set := b.lines[at]; len(set) > 0 && set[len(set)-1].document == document {
			line.TextAttr("stops", set[len(set)-1].place.Text())
		} else {
			line.Bool("set", false).Say(reply.Plain("No script that has loaded has code there. One that loads later may."))
		}
		lines = append(lines, line)
	}
	if b.exceptions != "" {
		lines = append(lines, reply.Element("breakpoint").Attr("at", strings.Replace(b.exceptions, "all", "exceptions", 1)))
	}
	if b.statements {
		lines = append(lines, reply.Element("breakpoint").Attr("at", "debugger"))
	}
	return reply.Result("debugger").Int("breakpoints", len(lines)).Add(lines...)
}
