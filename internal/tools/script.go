package tools

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tools/internal/sandbox"
)

const (
	maxScriptBytes  = 1 << 20
	maxScriptCalls  = 5000
	maxScriptResult = 4000
	maxLogLine      = 300
	// maxOfOneKind bounds the observations of one name, and maxStepsListed the steps in an error.
	maxOfOneKind   = 3
	maxStepsListed = 20
	allRows        = 100_000
)

type scriptArgs struct {
	acting
	Code      string `json:"code" required:"true" help:"Body of an async function"`
	TimeoutMs int    `json:"timeout_ms" default:"50000" range:"1 1800000"`
}

func init() {
	const help = "Run JavaScript outside the page, to loop and branch. Each tool is an async function that returns data: " +
		"(await get_table({})).rows. A refusal throws. Gives the returned value and one state."
	declare(about{name: "script", help: help, effect: changes, gateway: true},
		func(ctx context.Context, c *call, a scriptArgs) (*reply.Node, error) { return c.script(ctx, a, nil) })
}

// scriptRun is one script, and what its calls have done.
type scriptRun struct {
	*call
	count int
	// deeds holds the calls that changed something, and refusals the errors of calls by their numbers.
	deeds    []outcome
	refusals map[int]*fault.Error
	// cutOff is the call that was running when the script was stopped.
	cutOff *outcome
	// observed holds the first observations of each kind, and seen counts them all.
	observed []*reply.Node
	seen     map[string]int
	// acted is set once a call would have answered with a state, and sawState once the script was given one.
	acted, sawState bool
}

func (c *call) script(ctx context.Context, a scriptArgs, params map[string]string) (*reply.Node, error) {
	if c.deferred {
		return nil, fault.Invalid("A script cannot be a step of a batch or of another script.")
	}
	if len(a.Code) > maxScriptBytes {
		return nil, fault.Invalid("Give a script of up to 1 MB.")
	}
	c.pageID, c.deferred = a.PageID, true
	run := &scriptRun{call: c, refusals: map[int]*fault.Error{}, seen: map[string]int{}}
	timeout := milliseconds(a.TimeoutMs)
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	names := slices.DeleteFunc(toolNames(), func(name string) bool { return name == "script" })
	end, err := sandbox.Run(bounded, sandbox.Script{Code: a.Code, Tools: names, Params: params},
		func(asked sandbox.Call) (sandbox.Answer, error) { return run.answer(bounded, asked) })
	c.deferred = false
	after := append(logLines(end.Logs), run.observations(), run.state(ctx, a.response()))
	if problem := run.failure(end, err, timeout); problem != nil {
		return nil, problem.With(run.stepsDone()...).With(after...)
	}
	value := reply.Element("value").Excerpt(reply.Data(end.Value, 0), maxScriptResult, "value.json")
	result := reply.Result("script").Int("calls", run.count).Carrying(reply.JSONValue(end.Value))
	if end.Value != "" {
		result.Add(value)
	}
	return result.Add(after...), nil
}

// answer runs one call as a step, and returns it as data. What a script gets is masked as any reply is.
func (r *scriptRun) answer(ctx context.Context, asked sandbox.Call) (sandbox.Answer, error) {
	if r.count++; r.count > maxScriptCalls {
		return sandbox.Answer{}, fault.Invalid("The script was stopped at its limit of %d calls.", maxScriptCalls)
	}
	if asked.Tool == "get_table" && asked.Args != nil && asked.Args["limit"] == nil {
		// Rows cost a script no tokens.
		asked.Args["limit"] = allRows
	}
	step, err := r.prepare(ctx, asked.Tool, asked.Args)
	o := outcome{step: step, err: err}
	if err == nil {
		o = r.runStep(ctx, step, true)
	}
	o.number = r.count
	r.note(o)
	if ctx.Err() != nil {
		if o.err != nil && step.tool != nil && step.effect != reads {
			r.cutOff = &o
		}
		return sandbox.Answer{}, ctx.Err()
	}
	data := r.Exit().Data(o.shown())
	switch {
	case o.err != nil:
		r.refusals[r.count], data["call"] = fault.From(o.err), r.count
		return sandbox.Answer{Error: data}, nil
	case step.name == "evaluate":
		return sandbox.Answer{Value: data["value"]}, nil
	}
	return sandbox.Answer{Value: data}, nil
}

func (r *scriptRun) note(o outcome) {
	if o.step.tool == nil {
		return
	}
	r.acted = r.acted || o.step.acts || o.step.effect != reads
	if o.err == nil && (o.step.effect == changes || (o.step.acts && o.step.effect != reads)) {
		r.deeds = append(r.deeds, outcome{number: o.number, step: o.step})
	}
	o.shown().Walk(func(node *reply.Node) {
		r.sawState = r.sawState || node.Name() == "state"
		if node.Name() != "observations" {
			return
		}
		for _, observation := range node.Children() {
			if r.seen[observation.Name()]++; r.seen[observation.Name()] <= maxOfOneKind {
				r.observed = append(r.observed, observation)
			}
		}
	})
}

func (r *scriptRun) observations() *reply.Node {
	if len(r.observed) == 0 {
		return nil
	}
	all := reply.Element("observations").Add(r.observed...)
	for _, name := range slices.Sorted(maps.Keys(r.seen)) {
		if more := r.seen[name] - maxOfOneKind; more > 0 {
			all.Add(reply.Comment("and %d more of %s, which the calls returned to the script", more, name))
		}
	}
	return all
}

func (r *scriptRun) state(ctx context.Context, response bridge.Response) *reply.Node {
	if (!r.acted && !r.sawState) || !r.session.HasPage() || ctx.Err() != nil {
		return nil
	}
	// A diff would be against what the script saw, and the agent did not.
	if r.sawState && response == bridge.Diff {
		response = bridge.Full
	}
	return r.finalState(ctx, response)
}

func (r *scriptRun) failure(end sandbox.End, err error, timeout time.Duration) *fault.Error {
	place := reply.Plain("The script")
	if end.Line > 0 {
		place = reply.Format("Line %d of the script", end.Line)
	}
	switch refusal := r.refusals[end.Refusal]; {
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.Timeout, "The script was stopped after %v. Give a larger timeout_ms, or do less.", timeout)
	case errors.Is(err, context.Canceled):
		return fault.Canceled()
	case errors.Is(err, sandbox.ErrMemory):
		return fault.Invalid("The script was stopped at its limit of %d MB of memory.", sandbox.MaxMemory>>20)
	case err != nil:
		return fault.From(err)
	case refusal != nil:
		// The state that ends the reply replaces any that came with the refusal.
		details := slices.DeleteFunc(slices.Clone(refusal.Details), func(n *reply.Node) bool { return n.Name() == "state" })
		return fault.New(refusal.Code, "%s was refused: %s", place, refusal.Message).With(details...)
	case end.Thrown != "":
		return fault.Invalid("%s failed: %s", place, reply.Data(end.Thrown, 1000))
	}
	return nil
}

// stepsDone lists what a failed script had already done, so that it is not done twice.
func (r *scriptRun) stepsDone() (lines []*reply.Node) {
	deeds := r.deeds
	if earlier := len(deeds) - maxStepsListed; earlier > 0 {
		lines, deeds = append(lines, reply.Comment("%d earlier steps ran too", earlier)), deeds[earlier:]
	}
	for _, o := range deeds {
		args := reply.Cut(r.shownArgs(o.step, anyMayBeSecret), 160)
		lines = append(lines, reply.Leaf("step", args).Int("n", o.number).Attr("tool", o.step.name).Bool("ok", true))
	}
	if o := r.cutOff; o != nil {
		args := reply.Cut(r.shownArgs(o.step, anyMayBeSecret), 160)
		lines = append(lines, reply.Leaf("step", args).Int("n", o.number).Attr("tool", o.step.name).Attr("ok", "unknown"),
			reply.Comment("That step was cut off, and may have had its effect. Check before you repeat it"))
	}
	return lines
}

func logLines(logs []string) (lines []*reply.Node) {
	for _, line := range logs {
		lines = append(lines, reply.Leaf("log", reply.Data(line, maxLogLine)))
	}
	return lines
}
