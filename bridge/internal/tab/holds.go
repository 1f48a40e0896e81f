package tab

import (
	"context"
	"sync"
	"time"

	"agentweb/driver"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const (
	maxBodyShown = 1000
	// maxThinking bounds what the person's thinking can add to any one wait.
	maxThinking = 30 * time.Minute
)

// verdicts is what the person has said during one call. The call and its judge both use it.
type verdicts struct {
	tab *Tab

	// turn is held while a question is open, since a client shows one at a time.
	turn chan struct{}

	mu sync.Mutex
	// thought is the time that answered questions took, and askedAt is when the open one was asked.
	thought time.Duration
	askedAt time.Time
	// given counts the holds that have ended since the action last looked.
	given int
	// formApproved lets the navigation through that follows from a submission that was approved.
	formApproved bool
	// approvedIn holds the frames whose next submit event has been approved.
	approvedIn []*driver.Frame
	// refusal is the first no. lines name all that was stopped.
	refusal *fault.Error
	lines   []*reply.Node
}

func (v *verdicts) change(do func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	do()
}

// thinking is how long the person has had questions in front of them. That time counts against no limit.
func (v *verdicts) thinking() (total time.Duration) {
	v.change(func() {
		total = v.thought
		if !v.askedAt.IsZero() {
			total += time.Since(v.askedAt)
		}
	})
	return total
}

func (v *verdicts) ask(ctx context.Context, approver Approver, question string) (bool, error) {
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	v.change(func() { v.askedAt = time.Now() })
	defer v.change(func() { v.thought, v.askedAt = v.thought+time.Since(v.askedAt), time.Time{} })
	return approver(ctx, question)
}

func (v *verdicts) holdsEffects() bool { return v.tab.Confirms("submit") || v.tab.Confirms("write") }

// Call runs one call of the agent's on a tab whose turn it has. Meanwhile, what a guard holds is put to the person.
func (t *Tab) Call(ctx context.Context, work func() error) error {
	defer t.Page().BeginCall()()
	if t.verdicts.holdsEffects() {
		defer t.verdicts.judgeHolds(ctx)()
		// What has waited since the last call comes first, and its fate is no failure of this call's.
		t.verdicts.awaitVerdicts(ctx)
		_ = t.TakeRefusal()
	}
	if !t.stuck {
		_ = t.Page().FindPrompt(ctx) // the work itself meets the dialog
	}
	return work()
}

// judgeHolds starts the judge. stop waits for a question that is open, since the call must not end before its answer.
func (v *verdicts) judgeHolds(ctx context.Context) (stop func()) {
	t := v.tab
	ended := make(chan struct{})
	var judge sync.WaitGroup
	judge.Go(func() {
		for {
			changed := t.Page().Changed()
			// A verdict is a change too.
			if hold := t.Page().OldestHold(); hold != nil {
				v.judge(ctx, hold)
			}
			select {
			case <-ended:
				return
			case <-changed:
			}
		}
	})
	return func() {
		close(ended)
		judge.Wait()
		_ = t.TakeRefusal() // the next state names what was stopped
		v.withdrawApprovals(context.WithoutCancel(ctx))
	}
}

func (v *verdicts) judge(ctx context.Context, hold *driver.Hold) {
	var refusal *fault.Error
	approved := false
	v.change(func() {
		// After a no, the person is not asked about the page's retries.
		refusal = v.refusal
		approved = v.formApproved && hold.Submission && hold.Method != ""
		v.formApproved = v.formApproved && !approved
	})
	if !approved && refusal == nil {
		if err := v.tab.RequireApproval(ctx, v.intentOf(hold)); err != nil {
			refusal = fault.From(err)
		}
	}
	if !approved && refusal != nil {
		v.noteStopped(hold, refusal)
		hold.Refuse()
		return
	}
	v.change(func() {
		v.given++
		v.formApproved = v.formApproved || hold.Method == ""
	})
	if hold.Release(ctx) != nil {
		v.noteStopped(hold, fault.New(fault.Stale, "The form changed while the person was asked. Submit it again."))
	}
}

func (v *verdicts) noteStopped(hold *driver.Hold, refusal *fault.Error) {
	what := reply.Format("%s %s was not sent", hold.Method, v.tab.ShortURL(hold.URL))
	if hold.Method == "" {
		what = reply.Format("The form to %s was not submitted", v.tab.ShortURL(hold.URL))
	}
	v.change(func() {
		v.given++
		if v.refusal == nil {
			v.refusal = refusal
		}
		if len(v.lines) < maxSentListed {
			v.lines = append(v.lines, reply.Leaf("failed", what).Attr("type", "blocked"))
		}
	})
}

func (v *verdicts) intentOf(hold *driver.Hold) string {
	url := reply.Address(hold.URL, "", 500)
	intent := reply.Format("send %s %s", hold.Method, url)
	if hold.Submission {
		intent = reply.Format("submit a form to %s", url)
	}
	if hold.Body != "" {
		intent = reply.Format("%s with %s", intent, reply.Data(hold.Body, maxBodyShown))
	}
	return v.tab.Workspace.Exit().Text(intent)
}

// awaitVerdicts waits until nothing is held, and reports whether anything was decided since it was last called.
func (v *verdicts) awaitVerdicts(ctx context.Context) (decided bool) {
	t := v.tab
	for v.holdsEffects() && ctx.Err() == nil && !t.Page().Context().Browser().Gone() {
		changed := t.Page().Changed()
		if t.Page().OldestHold() == nil {
			break
		}
		select {
		case <-changed:
		case <-time.After(ProbeTimeout):
		case <-ctx.Done():
		}
	}
	v.change(func() { decided, v.given = v.given > 0, 0 })
	return decided
}

// TakeRefusal returns the person's no, if they have said one in this call.
func (t *Tab) TakeRefusal() (refusal *fault.Error) {
	v := &t.verdicts
	v.change(func() { refusal, v.refusal = v.refusal, nil })
	return refusal
}

func (v *verdicts) takeStopped() (lines []*reply.Node) {
	v.change(func() { lines, v.lines = v.lines, nil })
	return lines
}

// ApproveSubmission asks the person before input that would submit a form of a document, and then lets that one pass.
func (d *Document) ApproveSubmission(ctx context.Context, form string) error {
	if err := d.tab.RequireApproval(ctx, "submit "+form); err != nil {
		return err
	}
	v, frame := &d.tab.verdicts, d.World.Frame()
	v.change(func() { v.formApproved, v.approvedIn = true, append(v.approvedIn, frame) })
	return frame.ApproveSubmit(ctx, true)
}

// withdrawApprovals keeps an approval that was not used from covering a later call's submission.
func (v *verdicts) withdrawApprovals(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, ProbeTimeout)
	defer cancel()
	// A page's own question comes between the approval and the submission that it was given for.
	if v.tab.Page().Info().Dialog != nil {
		return
	}
	var frames []*driver.Frame
	v.change(func() { frames, v.approvedIn, v.formApproved = v.approvedIn, nil, false })
	for _, frame := range frames {
		_ = frame.ApproveSubmit(ctx, false) // the approval ends with its document
	}
}

// WithTimeout is context.WithTimeout on a clock that stands still while the person is asked.
func (t *Tab) WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if !t.verdicts.holdsEffects() {
		return context.WithTimeout(ctx, limit)
	}
	ctx, release := context.WithTimeout(ctx, limit+maxThinking)
	ctx, end := context.WithCancelCause(ctx)
	deadline, before := time.Now().Add(limit), t.verdicts.thinking()
	var clock sync.WaitGroup
	clock.Go(func() {
		for left := limit; left > 0; left = time.Until(deadline.Add(t.verdicts.thinking() - before)) {
			if !Sleep(ctx, max(left, 10*time.Millisecond)) {
				return
			}
		}
		end(context.DeadlineExceeded)
	})
	return ctx, func() {
		end(nil)
		release()
		clock.Wait()
	}
}
