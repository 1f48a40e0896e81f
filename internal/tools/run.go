package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/textfile"
	"agentweb/internal/tools/internal/steps"
)

const maxScriptFileMs = 1_800_000

// Run runs a script, a file of steps, or the recording of that name, with no model. It writes a line for each step,
// and after a failure also the cause, the state and the path of a screenshot.
func (s *Toolbox) Run(ctx context.Context, path string, values map[string]string, out io.Writer) error {
	c := s.NewClient(false).newCall()
	defer c.Close()
	c.patience = replayPatience
	if strings.EqualFold(filepath.Ext(path), ".js") {
		return c.runScriptFile(ctx, path, values, out)
	}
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

// runScriptFile prints what the script returns, or after a failure the whole reply and the evidence.
func (c *call) runScriptFile(ctx context.Context, path string, values map[string]string, out io.Writer) error {
	code, err := textfile.Read(path)
	if err != nil {
		return err
	}
	if rest, isExecutable := strings.CutPrefix(code, "#!"); isExecutable {
		code = "//" + rest
	}
	args := scriptArgs{acting: acting{Response: string(bridge.None)}, Code: code, TimeoutMs: maxScriptFileMs}
	answer, err := c.script(ctx, args, values)
	if err != nil {
		fmt.Fprintln(out, c.Exit().XML(fault.From(err).Reply()))
		if c.session.HasPage() && ctx.Err() == nil {
			c.printEvidence(ctx, out)
		}
		return errors.New(c.Exit().Text(fault.From(err).Message))
	}
	for _, line := range answer.Children() {
		if line.Name() == "log" {
			fmt.Fprintln(out, c.Exit().Data(line)["text"])
		}
	}
	if value, returned := c.Exit().Data(answer)["value"]; returned {
		fmt.Fprintln(out, reply.CompactJSON(value))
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
