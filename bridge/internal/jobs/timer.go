package jobs

import (
	"context"
	"strconv"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/reply"
)

// maxTimerLife ends a repeating timer that nobody stops.
const maxTimerLife = 24 * time.Hour

// StartTimer fires once after a time, or each time that it passes.
func (js *Jobs) StartTimer(label string, every time.Duration, repeat bool) (*reply.Node, error) {
	j, err := js.start("timer", label, maxTimerLife+time.Minute, report{}, func(ctx context.Context, j *job) string {
		for count := 1; ; count++ {
			due := j.started.Add(time.Duration(count) * every)
			if !tab.Sleep(ctx, time.Until(due)) {
				return "expired"
			}
			if !repeat {
				return "fired"
			}
			js.fire(j, func() { j.latest.attrs = []string{"fired", strconv.Itoa(count)} })
		}
	})
	if err != nil {
		return nil, err
	}
	return js.describe("timer", j), nil
}
