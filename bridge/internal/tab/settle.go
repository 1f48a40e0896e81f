package tab

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// MaxHops bounds a chain of pages that each send the browser on.
	MaxHops = 10
	// maxIdleRounds bounds the looks taken only because some request was answered meanwhile.
	maxIdleRounds = 2
)

var errStillLeaving = errors.New("the navigation has brought no document yet")

// missError is input that the page's guard stopped, because it would have hit something else.
type missError struct{ error }

func (e missError) Unwrap() error { return e.error }

// work is what settling has learnt of an action's effects.
type work struct {
	// background holds the addresses that older timers requested.
	background map[string]bool
	pending    []reply.Text
	// laterMs is the delay of a timer that was too long to wait for.
	laterMs int
	// messagesBefore holds the ids of the messages that were showing when the action began.
	messagesBefore []string
}

func (a *Action) settleCap() time.Duration {
	return time.Duration(a.Tab.Workspace.Settings.SettleMs) * time.Millisecond
}

func (a *Action) progress() driver.Progress { return a.Tab.Page().Progress(a.Mark) }

// Settle waits for the navigation, requests, timers and animations that the action has started so far.
func (a *Action) Settle(ctx context.Context) error {
	if !a.unsettled {
		return nil
	}
	a.unsettled = false
	deadline := time.Now().Add(a.settleCap())
	for hops, idle := 0, 0; hops < MaxHops; {
		if a.progress().Leaving != "" {
			if err := a.awaitNavigation(ctx); err != nil {
				return err
			}
			hops++
			deadline = time.Now().Add(a.settleCap())
		}
		again, waited, err := a.settleRound(ctx, deadline)
		if errors.Is(err, driver.ErrDocumentGone) {
			hops++
			continue
		}
		if !waited {
			idle++
		}
		if err != nil || !again || (!waited && idle > maxIdleRounds) {
			return err
		}
	}
	return nil
}

func (a *Action) awaitNavigation(ctx context.Context) error {
	leaving, err := a.Tab.awaitDocument(ctx)
	if err != nil || leaving == "" {
		return err
	}
	a.Tab.notePending(reply.Format("navigation to %s", reply.Cut(leaving, 200)))
	return errStillLeaving
}

// settleRound lets the page finish its own work, then waits for the network.
// It reports whether the page deserves another look.
func (a *Action) settleRound(ctx context.Context, deadline time.Time) (again, waited bool, err error) {
	if err := a.awaitParsing(ctx, deadline); err != nil {
		return false, false, err
	}
	before := a.progress()
	account, err := a.settleDocuments(ctx, deadline, before.Arrived)
	if err != nil {
		return false, false, err
	}
	progress := a.progress()
	if progress.Leaving != "" || progress.Arrived != before.Arrived {
		return true, true, nil
	}
	awaited, longPolls := a.sortRequests(progress, account.Reading)
	a.work.pending, a.work.laterMs = nil, account.LaterMs
	for _, name := range account.Pending {
		a.work.pending = append(a.work.pending, reply.Plain(name))
	}
	a.work.pending = slices.Concat(a.work.pending, awaited, longPolls)
	if progress.Arrived && !progress.Parsed {
		a.work.pending = append(a.work.pending, reply.Plain("the page is still loading"))
	}
	if !time.Now().Before(deadline) {
		return false, false, nil
	}
	if len(awaited) == 0 && !progress.Opening {
		return progress.Answers != before.Answers, false, nil
	}
	err = a.Tab.Until(ctx, deadline, func() bool {
		now := a.progress()
		awaited, _ := a.sortRequests(now, account.Reading)
		return now.Leaving != "" || now.Answers != progress.Answers || (len(awaited) == 0 && !now.Opening)
	})
	return true, true, err
}

// awaitParsing waits for a new document to be parsed. The cap applies only while that waits on the network.
func (a *Action) awaitParsing(ctx context.Context, deadline time.Time) error {
	holdsUpParsing := func(r driver.Request) bool { return r.Type == "document" || r.CanChangePage() }
	return a.Tab.Until(ctx, deadline.Add(AnswerTimeout), func() bool {
		progress := a.progress()
		overdue := slices.ContainsFunc(progress.Requests, holdsUpParsing) && time.Now().After(deadline)
		return !progress.Arrived || progress.Parsed || progress.Leaving != "" || overdue
	})
}

func (a *Action) settleDocuments(ctx context.Context, deadline time.Time, arrived bool) (all wire.Settled, _ error) {
	t := a.Tab
	main, err := t.currentDocument(ctx, t.Page().MainFrame())
	if err != nil {
		return all, err
	}
	isMainOrGone := func(d *Document) bool { return d == main || t.documents[d.World.Frame()] != d }
	for _, d := range append(slices.DeleteFunc(slices.Clone(a.documents), isMainOrGone), main) {
		settled, err := a.settleDocument(ctx, d, deadline, arrived)
		switch {
		case err != nil && d != main && t.Page().Halted() == nil:
			continue
		case err != nil:
			return all, err
		case settled.Closing && d == main:
			return all, t.Until(ctx, deadline, func() bool { return false })
		case settled.Missed != nil:
			return all, missError{d.refusal(settled.Missed)}
		}
		for _, id := range settled.Messages {
			a.work.messagesBefore = append(a.work.messagesBefore, d.PublicID(id))
		}
		for _, address := range settled.Background {
			put(&a.work.background, address, true)
		}
		d.grew = d.grew || settled.Grew
		all.Pending = append(all.Pending, settled.Pending...)
		all.Reading = append(all.Reading, settled.Reading...)
		all.LaterMs = max(all.LaterMs, settled.LaterMs)
	}
	a.AwaitsPaint = false
	return all, nil
}

func (a *Action) settleDocument(
	ctx context.Context,
	d *Document,
	deadline time.Time,
	arrived bool,
) (wire.Settled, error) {
	left := max(0, time.Until(deadline))
	timeout := AnswerTimeout
	if d != a.Tab.main {
		timeout = FrameTimeout
	} else if arrived {
		timeout = WholeReadTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, left+timeout)
	defer cancel()
	request := wire.SettleRequest{CapMs: int(left.Milliseconds()), Loading: !d.WasRead(), Paint: a.AwaitsPaint}
	return extractor.Settle(ctx, d, request)
}

// sortRequests describes the action's unfinished requests: those worth waiting for,
// and those to a path that has left an earlier request unanswered.
func (a *Action) sortRequests(progress driver.Progress, reading []string) (awaited, longPolls []reply.Text) {
	for _, address := range progress.Frames {
		awaited = append(awaited, reply.Format("frame %s", a.Tab.ShortURL(address)))
	}
	if len(progress.Requests) == 0 {
		return awaited, nil
	}
	silent := map[string]bool{}
	for _, r := range a.Tab.Page().Progress(0).Requests {
		if r.Mark <= a.Mark && time.Since(r.Started) > a.settleCap()*3/4 {
			silent[withoutQuery(r.URL)] = true
		}
	}
	for _, r := range progress.Requests {
		// Chrome never reports the end of a response that nobody reads.
		unread := r.Type == "fetch" && r.Status != 0 && !slices.Contains(reading, r.URL)
		switch {
		case !r.CanChangePage() || unread || a.work.background[r.URL]:
		case silent[withoutQuery(r.URL)]:
			longPolls = append(longPolls, a.Tab.NameRequest(r))
		default:
			awaited = append(awaited, a.Tab.NameRequest(r))
		}
	}
	return awaited, longPolls
}

func withoutQuery(address string) string {
	path, _, _ := strings.Cut(address, "?")
	return path
}
