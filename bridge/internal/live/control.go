package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/fault"
)

// question is the agent's request for the person's help. While it is open, they are in control.
type question struct {
	tab     *tab.Tab
	message string
	// picks is set when the person is to click an element, and has nothing to finish.
	picks          bool
	done, declined bool
}

// Ask opens a question about a tab, until end is called. answer says whether the person has chosen Done or Cancel.
func (v *View) Ask(
	t *tab.Tab,
	message string,
	picks bool,
) (answer func() (done, declined bool), end func(), err error) {
	open, q := v.tabs.Tabs(), &question{tab: t, message: message, picks: picks}
	v.change(func() {
		if v.question != nil {
			err = fault.New(fault.Blocked, "The person has another request open. Wait for its reply.")
			return
		}
		v.question, v.seen = q, open
	})
	answer = func() (done, declined bool) {
		v.change(func() { done, declined = q.done, q.declined })
		return done, declined
	}
	end = func() {
		// A person who is at work when the wait runs out keeps control, so that the next wait finds them there.
		v.change(func() {
			v.taken = (v.taken || len(v.lent) > 0) && v.viewers > 0 && !q.done && !q.declined
			v.question, v.used = nil, v.used && !q.done
		})
		v.giveBackUnlessTaken()
	}
	return answer, end, err
}

const (
	approvalTimeout = 5 * time.Minute
	approvalPoll    = 100 * time.Millisecond
)

// Approve asks a person who is watching for a yes or a no.
func (v *View) Approve(ctx context.Context, t *tab.Tab, message string) (bool, error) {
	if !v.IsWatched() {
		return false, errors.New("there is no terminal to ask on, and nobody has the live view open")
	}
	answer, end, err := v.Ask(t, message+"\nChoose Done to allow it.", false)
	if err != nil {
		return false, err
	}
	defer end()
	ctx, cancel := context.WithTimeout(ctx, approvalTimeout)
	defer cancel()
	for tab.Sleep(ctx, approvalPoll) {
		if done, declined := answer(); done || declined {
			return done, nil
		}
	}
	return false, errors.New("the question was left open")
}

// CheckControl fails while the person is using the browser, so that the agent does not act under their hands.
func (v *View) CheckControl() (err error) {
	v.change(func() {
		if v.taken || len(v.lent) > 0 {
			err = fault.New(fault.Blocked,
				"The person has control in the live view. Use hand_over through more to wait until they give it back.")
		}
	})
	return err
}

// personControls is called with the lock held.
func (v *View) personControls() bool { return v.taken || v.question != nil }

func (v *View) take() {
	open := v.tabs.Tabs()
	v.change(func() { v.taken, v.seen = true, open })
}

// answer is the person's Done or Cancel, or their handing back of control.
func (v *View) answer(done bool) {
	v.change(func() {
		v.taken = false
		if q := v.question; q != nil {
			q.done, q.declined = done && !q.picks, !done
		}
	})
	v.giveBackUnlessTaken()
}

// giveBackUnlessTaken puts the guards back on the pages that the person used.
func (v *View) giveBackUnlessTaken() {
	v.change(func() {
		if v.personControls() {
			return
		}
		for _, page := range v.lent {
			page.Remote().Lend(false)
		}
		v.lent, v.chosen = nil, nil
	})
}

// borrow reports whether the person may give a tab input now.
func (v *View) borrow(t *tab.Tab) (may bool) {
	page := t.Page()
	v.change(func() {
		may = v.personControls()
		// A pick is only a look, and the page gets none of it.
		if !may || (v.question != nil && v.question.picks) {
			return
		}
		v.used = true
		if !slices.Contains(v.lent, page) {
			v.lent = append(v.lent, page)
			page.Remote().Lend(true)
		}
	})
	return may
}

func (v *View) choose(id string) {
	for _, t := range v.tabs.Tabs() {
		if t.ID() == id {
			v.change(func() {
				if v.personControls() {
					v.chosen = t
				}
			})
		}
	}
}

// shownTab is the agent's tab, or the one that a person in control is in. They follow a popup, as in a window.
func (v *View) shownTab(open []*tab.Tab) (shown *tab.Tab) {
	shown = v.tabs.Current()
	v.change(func() {
		if !v.personControls() {
			return
		}
		for _, t := range open {
			if !slices.Contains(v.seen, t) && t.Page().Info().Opener != nil {
				v.chosen = t
			}
		}
		v.seen = open
		if slices.Contains(open, v.chosen) {
			shown = v.chosen
		} else if v.question != nil {
			shown = v.question.tab
		}
	})
	if !slices.Contains(open, shown) {
		return nil
	}
	return shown
}

// enter counts a viewer in. The last to leave gives control back, or the agent would wait for nobody.
func (v *View) enter() (leave func(), admitted bool) {
	v.change(func() {
		admitted = v.viewers < maxViewers && v.lifetime.Err() == nil
		if admitted {
			v.viewers++
			v.serving.Add(1)
		}
	})
	return func() {
		defer v.serving.Done()
		v.change(func() {
			v.viewers--
			v.taken = v.taken && v.viewers > 0
		})
		v.giveBackUnlessTaken()
	}, admitted
}
