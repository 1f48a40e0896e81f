// Package jobs is for work that takes a while: waiting for a condition, and monitors and timers in the background.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"agentweb/internal/fault"
	"agentweb/internal/panics"
	"agentweb/internal/reply"
)

const (
	maxRunningJobs = 10
	maxKeptJobs    = 50
	maxJobLabel    = 200
)

// job is a monitor, a timer or a recording.
type job struct {
	kind, id, label string
	started         time.Time
	stop            context.CancelFunc
	ended           chan struct{}

	// What follows is guarded by the lock of its Jobs.
	state  string
	latest report
	// unread is set when it has fired since the last reply.
	unread bool
}

// report is the latest that a job has to say. attrs holds names and values in turn.
type report struct {
	detail reply.Text
	attrs  []string
}

// Jobs runs a session's background work.
type Jobs struct {
	mu      sync.Mutex
	all     []*job
	count   int
	closed  bool
	running sync.WaitGroup
	notify  func(*reply.Node)
}

// OnFired sets the function that hears at once when a monitor or a timer fires.
func (js *Jobs) OnFired(notify func(*reply.Node)) { js.change(func() { js.notify = notify }) }

// start runs work, which returns the job's last state.
func (js *Jobs) start(
	kind, label string,
	longest time.Duration,
	first report,
	work func(context.Context, *job) string,
) (*job, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if err := js.makeRoom(kind); err != nil {
		return nil, err
	}
	js.count++
	ctx, stop := context.WithTimeout(context.Background(), longest)
	j := &job{
		kind: kind, id: fmt.Sprintf("%c%d", kind[0], js.count), label: label,
		started: time.Now(), stop: stop, ended: make(chan struct{}), state: "running", latest: first,
	}
	js.all = append(js.all, j)
	js.running.Go(func() {
		defer close(j.ended)
		defer stop()
		if err := panics.Catch("the "+kind, func() { js.finish(ctx, j, work(ctx, j)) }); err != nil {
			js.change(func() { j.state, j.latest.detail, j.unread = "failed", reply.Plain(err.Error()), true })
		}
	})
	return j, nil
}

func (js *Jobs) makeRoom(kind string) error {
	running := 0
	for _, j := range js.all {
		if j.kind == kind && j.state == "running" {
			running++
		}
	}
	switch {
	case js.closed:
		return context.Canceled
	case running >= maxRunningJobs:
		return fault.Invalid("%d %ss are running, which is the limit. Stop one first.", running, kind)
	case len(js.all) >= maxKeptJobs:
		oldest := slices.IndexFunc(js.all, func(j *job) bool { return j.state != "running" })
		js.all = slices.Delete(js.all, oldest, oldest+1)
	}
	return nil
}

func (js *Jobs) finish(ctx context.Context, j *job, state string) {
	if errors.Is(ctx.Err(), context.Canceled) {
		js.change(func() { j.state = "stopped" })
	} else {
		js.fire(j, func() { j.state = state })
	}
}

// Run does other work in the background, until stop is called, the time is up or the session closes.
func (js *Jobs) Run(kind string, longest time.Duration, work func(context.Context)) (stop func(), _ error) {
	j, err := js.start(kind, "", longest, report{}, func(ctx context.Context, _ *job) string {
		work(ctx)
		return "expired"
	})
	if err != nil {
		return nil, err
	}
	return j.stopAndWait, nil
}

func (j *job) stopAndWait() {
	j.stop()
	<-j.ended
}

func (js *Jobs) change(change func()) {
	js.mu.Lock()
	defer js.mu.Unlock()
	change()
}

// fire changes a job and tells the client, at once and again in the next reply.
func (js *Jobs) fire(j *job, change func()) {
	js.mu.Lock()
	change()
	j.unread = true
	line, notify := j.line(), js.notify
	js.mu.Unlock()
	if notify != nil {
		notify(line)
	}
}

func (j *job) line() *reply.Node {
	line := reply.Leaf(j.kind, j.latest.detail).Attr("id", j.id).TextAttr("label", reply.Cut(j.label, maxJobLabel))
	return line.Attr("state", j.state).Attrs(j.latest.attrs)
}

// TakeNews returns the jobs that have fired since the last reply.
func (js *Jobs) TakeNews() (news []*reply.Node) {
	js.mu.Lock()
	defer js.mu.Unlock()
	for _, j := range js.all {
		if j.unread {
			j.unread = false
			news = append(news, j.line())
		}
	}
	return news
}

// Close stops all jobs and waits for them.
func (js *Jobs) Close() {
	js.change(func() {
		js.closed = true
		for _, j := range js.all {
			j.stop()
		}
	})
	js.running.Wait()
}

// find returns the job with an id, or all of a kind.
func (js *Jobs) find(kind, id string) (found []*job, _ error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	for _, j := range js.all {
		if j.kind == kind && (id == "" || strings.EqualFold(id, j.id)) {
			found = append(found, j)
		}
	}
	if id != "" && len(found) == 0 {
		return nil, fault.New(fault.NotFound, "There is no %s %s. action=status lists them.", kind, reply.Cut(id, 40))
	}
	return found, nil
}

func (js *Jobs) describe(kind string, chosen ...*job) *reply.Node {
	js.mu.Lock()
	defer js.mu.Unlock()
	result := reply.Result(kind).Int("count", len(chosen))
	for _, j := range chosen {
		j.unread = false
		result.Add(j.line())
	}
	return result
}

// Report describes the monitor or timer with an id, or all. It stops them first if asked, or waits for them to end.
func (js *Jobs) Report(ctx context.Context, kind, id string, stop bool, patience time.Duration) (*reply.Node, error) {
	chosen, err := js.find(kind, id)
	if err != nil {
		return nil, err
	}
	timeout := time.After(patience)
	for _, j := range chosen {
		if stop {
			j.stopAndWait()
		}
		if stop || patience == 0 {
			continue
		}
		select {
		case <-j.ended:
		case <-timeout:
			const advice = "After %v, %s is still running. Await it again, or do other work until it fires."
			return nil, fault.New(fault.Timeout, advice, patience, j.id).With(js.describe(kind, chosen...))
		case <-ctx.Done():
			return nil, fault.Canceled()
		}
	}
	return js.describe(kind, chosen...), nil
}
