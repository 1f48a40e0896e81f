package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/textfile"
	"agentweb/internal/tools/internal/steps"
)

// Run runs a file of steps, or the recording of that name, with no model. It writes a line for each step,
// and after a failure also the cause, the state and the path of a screenshot.
func (s *Toolbox) Run(ctx context.Context, path string, values map[string]string, out io.Writer) error {
	c := &call{Client: s.NewClient(false), patience: replayPatience}
	defer c.Close()
	if _, err := os.Stat(path); err != nil && textfile.IsPlainName(path) {
		path = c.recordingPath(path)
	}
	file, err := steps.Read(path)
	if err != nil {
		return err
	}
	list, err := c.fillIn(file, values)
	if err != nil {
		return fmt.Errorf("%w. Give values with --set name=value, or secrets with --secrets", err)
	}
	stopped, err := c.runSteps(ctx, list, func(o outcome) { c.printStep(out, o, len(list)) })
	if stopped != nil && c.session.HasPage() && ctx.Err() == nil {
		c.printEvidence(ctx, out)
	}
	if c.trace != nil && c.trace.Path() != "" {
		fmt.Fprintln(out, "trace:", c.trace.Path())
	}
	if stopped != nil {
		cause := c.Exit().Text(fault.From(stopped.err).Message)
		return fmt.Errorf("step %d of %d (%s) failed: %s", stopped.number, len(list), stopped.step.name, cause)
	}
	if err != nil {
		return errors.New(c.Exit().Text(fault.From(err).Message))
	}
	return nil
}

func (c *call) printStep(out io.Writer, o outcome, total int) {
	verdict := "ok  "
	if o.err != nil {
		verdict = "FAIL"
	}
	args := c.Exit().Text(reply.Cut(c.shownArgs(o.step, anyMayBeSecret), 160))
	fmt.Fprintf(out, "%s %d/%d %s %s (%d ms)\n", verdict, o.number, total, o.step.name, args, o.took.Milliseconds())
	if o.shown() != nil && (o.err != nil || !o.step.acts) {
		fmt.Fprintln(out, c.Exit().XML(o.shown()))
	}
}

func (c *call) printEvidence(ctx context.Context, out io.Writer) {
	state, _ := c.Call(ctx, "snapshot", nil)
	fmt.Fprintln(out, c.Exit().XML(state))
	picture, _ := c.Call(ctx, "screenshot", map[string]any{"path": "failure.png"})
	fmt.Fprintln(out, c.Exit().XML(picture))
}
