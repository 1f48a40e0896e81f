package driver

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
)

const (
	traceBufferKB = 64 << 10
	maxTraceBytes = 400 << 20
)

// The events that the Performance panel of DevTools needs, without its screenshots.
var traceCategories = []string{
	"devtools.timeline", "disabled-by-default-devtools.timeline", "disabled-by-default-devtools.timeline.frame",
	"disabled-by-default-v8.cpu_profiler", "v8.execute", "blink.user_timing", "loading", "latencyInfo",
}

// ErrTracing means that a trace is running. A browser makes one at a time.
var ErrTracing = errors.New("a trace is running")

// StartTrace begins a trace.
func (d DevTools) StartTrace(ctx context.Context) error {
	p := d.page
	p.browser.update(func() { p.trace = nil })
	_, err := callRenderer(ctx, p.session, tracing.Start, tracing.StartParams{
		TransferMode: "ReturnAsStream",
		TraceConfig: &tracing.TraceConfig{
			RecordMode: "recordUntilFull", TraceBufferSizeInKb: traceBufferKB,
			IncludedCategories: traceCategories, ExcludedCategories: []string{"*"},
		},
	})
	if isRejection(err) {
		return ErrTracing
	}
	return err
}

// StopTrace returns the trace in Chrome's JSON format, and whether its end is missing because it grew too long.
func (d DevTools) StopTrace(ctx context.Context) (trace []byte, cut bool, err error) {
	p := d.page
	if _, err := callBrowser(ctx, p.session, tracing.End, cdp.Empty{}); err != nil {
		return nil, false, err
	}
	var ended *tracing.EventTracingComplete
	err = p.browser.until(ctx, func() bool {
		ended = p.trace
		return ended != nil
	})
	if err != nil {
		return nil, false, err
	}
	trace, err = p.session.readStream(ctx, ended.Stream, maxTraceBytes)
	return trace, ended.DataLossOccurred, err
}

func (s *cdpSession) onTraceEnded(e *tracing.EventTracingComplete) { s.page.trace = e }
