package jobs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	monitorEvery = 250 * time.Millisecond
	// A page that has only just loaded lacks what its scripts have yet to draw.
	drawingGrace = time.Second
)

// Watch says what a monitor waits for.
type Watch struct {
	Condition
	// Percent is to be reached by EID, or else by the page's first sign of progress.
	Percent *float64
	Label   string
	Longest time.Duration
}

type monitor struct {
	Watch
	tab  *tab.Tab
	jobs *Jobs
	// document is the main one, and loaded is when it was first seen complete.
	document *tab.Document
	loaded   time.Time
	// percent is the latest reading, and since the first of its rise, taken at sinceAt.
	percent, since *float64
	sinceAt        time.Time
}

// StartMonitor watches the page in the background, through reloads, until a condition holds.
func (o Observer) StartMonitor(ctx context.Context, watch Watch) (*reply.Node, error) {
	if watch.Condition == (Condition{}) && watch.Percent == nil {
		return nil, fault.Invalid("Give text, text_gone, title, url, eid or percent.")
	}
	if watch.State != "" && watch.EID == "" {
		return nil, fault.Invalid("state needs an eid.")
	}
	m := &monitor{Watch: watch, tab: o.tab, jobs: o.jobs}
	if err := m.prepare(ctx); err != nil {
		return nil, err
	}
	unmet, err := m.check(ctx)
	if err != nil {
		return nil, err
	}
	j, err := o.jobs.start("monitor", watch.Label, watch.Longest, report{unmet, m.estimate()}, m.run)
	if err != nil {
		return nil, err
	}
	return o.jobs.describe("monitor", j), nil
}

// prepare gives the eid a form that holds after a reload, and refuses one that could only fire by mistake.
func (m *monitor) prepare(ctx context.Context) error {
	if err := m.tab.Refresh(ctx); err != nil {
		return err
	}
	m.document, m.loaded = m.tab.Main(), time.Now().Add(-drawingGrace)
	if m.EID == "" {
		return nil
	}
	e, is, err := m.tab.Presence(ctx, m.EID)
	if err == nil && !is.Attached && m.awaitsAbsence() {
		return fault.New(
			fault.NotFound,
			"Nothing matches %s now, so it cannot be seen to go. Use find_progress or find.",
			m.EID,
		)
	}
	if err == nil && is.Visible {
		if locator, err := extractor.Locate(ctx, e.Document, e.Target()); err == nil {
			m.EID += " || " + tab.LastingEID(e.Document, locator)
		}
	}
	return err
}

func (m *monitor) awaitsAbsence() bool { return m.State == "hidden" || m.State == "detached" }

func (m *monitor) run(ctx context.Context, j *job) string {
	for tab.Sleep(ctx, monitorEvery) {
		var unmet reply.Text
		err := m.tab.Take(ctx, func() (err error) {
			unmet, err = m.check(ctx)
			return err
		})
		if ctx.Err() != nil {
			break
		}
		lost := errors.Is(err, driver.ErrPageClosed) || errors.Is(err, driver.ErrBrowserGone) ||
			errors.Is(err, driver.ErrCrashed)
		if lost {
			unmet = reply.Plain("the page has closed or crashed")
		} else if err != nil {
			// A dialog, a navigation or a busy script may pass.
			unmet = fault.From(err).Message
		}
		m.jobs.change(func() { j.latest = report{unmet, m.estimate()} })
		if lost {
			return "failed"
		}
		if unmet.IsEmpty() {
			return "met"
		}
	}
	return "expired"
}

// check says which part of the condition does not hold, if any.
func (m *monitor) check(ctx context.Context) (reply.Text, error) {
	unmet, err := m.unmet(ctx, m.tab)
	if err == nil {
		err = m.measure(ctx)
	}
	progress, info := m.tab.Page().Progress(0), m.tab.Page().Info()
	if !progress.Loaded || progress.Leaving != "" || m.document != m.tab.Main() {
		m.document, m.loaded = m.tab.Main(), time.Now()
	}
	// An error page lacks everything, which is not what an absence was meant to show.
	doubtful := time.Since(m.loaded) < drawingGrace || info.Unreachable != "" || info.Status >= 500
	switch {
	case err != nil || !unmet.IsEmpty():
		return unmet, err
	case doubtful && (m.TextGone != "" || m.awaitsAbsence()):
		return reply.Plain("the page has not loaded"), nil
	case m.Percent != nil && m.percent == nil:
		return reply.Plain("no progress is shown"), nil
	case m.Percent != nil && *m.percent < *m.Percent:
		return reply.Format("progress is short of %v%%", *m.Percent), nil
	}
	return holds, nil
}

func (m *monitor) measure(ctx context.Context) error {
	found, err := m.signs(ctx)
	last := m.percent
	m.percent = nil
	for _, one := range found {
		if m.percent == nil {
			m.percent = one.Percent
		}
	}
	if m.percent != nil && (m.since == nil || (last != nil && *m.percent < *last)) {
		m.since, m.sinceAt = m.percent, time.Now()
	}
	return err
}

func (m *monitor) signs(ctx context.Context) ([]wire.Progress, error) {
	if m.EID == "" || m.Percent == nil {
		return allProgress(ctx, m.tab)
	}
	e, is, err := m.tab.Presence(ctx, m.EID)
	if err != nil || !is.Visible {
		return nil, err
	}
	return extractor.Progress(ctx, e.Document, e.Target())
}

// estimate gives the percent, and the time left at the pace so far.
func (m *monitor) estimate() []string {
	attrs := []string{"page", m.tab.ID(), "percent", percentText(m.percent)}
	goal := 100.0
	if m.Percent != nil {
		goal = *m.Percent
	}
	if m.percent == nil || *m.percent <= *m.since || *m.percent >= goal {
		return attrs
	}
	left := time.Since(m.sinceAt).Seconds() * (goal - *m.percent) / (*m.percent - *m.since)
	return append(attrs, "seconds_left", fmt.Sprintf("%.0f", math.Ceil(left)))
}
