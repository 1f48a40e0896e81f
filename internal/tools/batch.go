package tools

import (
	"context"
	"slices"
	"time"

	"agentweb/bridge"
	"agentweb/bridge/request"
	"agentweb/internal/calls"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tokens"
	"agentweb/internal/tools/internal/steps"
)

const (
	maxBatchSteps  = 100
	maxBatchImages = 10
	// stepOverhead is what a step's line costs when its output has been saved to a file.
	stepOverhead = 25
	retryEvery   = 250 * time.Millisecond
)

type batchArgs struct {
	acting
	Steps []steps.Step `json:"steps" required:"true"`
}

// outcome is how one step went.
type outcome struct {
	number int
	step   prepared
	answer *reply.Node
	err    error
	took   time.Duration
}

// shown is the step's answer, or its error. It is nil for an action with nothing to observe.
func (o outcome) shown() *reply.Node {
	if o.err != nil {
		return fault.From(o.err).Reply()
	}
	return o.answer
}

func init() {
	declare(
		about{
			name:    "batch",
			help:    "Run tools in order, up to the first error, and return one state. Ids follow from labels, so a step can name what is not shown yet.",
			effect:  changes,
			gateway: true,
		},
		func(ctx context.Context, c *call, a batchArgs) (*reply.Node, error) {
			if len(a.Steps) == 0 || len(a.Steps) > maxBatchSteps {
				return nil, fault.Invalid("Give from 1 to %d steps.", maxBatchSteps)
			}
			return c.batch(ctx, a.Steps, a.acting)
		},
	)
}

// runSteps checks all steps, then runs them. It returns the outcome of the one that stopped it, if any.
func (c *call) runSteps(ctx context.Context, list []steps.Step, done func(outcome)) (stopped *outcome, _ error) {
	if c.deferred {
		return nil, fault.Invalid("A batch or a replay cannot hold another. List its steps in this one.")
	}
	all := make([]prepared, len(list))
	for i, s := range list {
		var err error
		all[i], err = c.prepare(ctx, s.Tool, s.Args)
		if err == nil && (all[i].name == "batch" || all[i].name == "script") {
			err = fault.Invalid("A batch cannot hold another, or a script. List its steps in this one.")
		}
		if err != nil {
			problem := fault.From(err)
			return nil, fault.New(problem.Code, "Step %d: %s Nothing was run.", i+1, problem.Message)
		}
	}
	c.deferred = true
	defer func() { c.deferred = false }()
	for i, s := range all {
		o := c.runStep(ctx, s, !list[i].Continue)
		o.number = i + 1
		done(o)
		if o.err != nil && (!list[i].Continue || ctx.Err() != nil) {
			return &o, nil
		}
	}
	return nil, nil
}

// runStep repeats a step that was refused because its element is not ready, which has changed nothing.
func (c *call) runStep(ctx context.Context, s prepared, needed bool) outcome {
	for started := time.Now(); ; time.Sleep(retryEvery) {
		answer, err := c.runAsStep(ctx, s)
		took := time.Since(started)
		notReady := fault.Is(err, fault.NotFound, fault.Disabled, fault.Covered)
		if !needed || !notReady || took >= c.patience || ctx.Err() != nil {
			return outcome{step: s, answer: answer, err: err, took: took}
		}
	}
}

// runAsStep lets what a step does count as seen by the later ones, and so what they wait for.
// What the page does during a plain pause is not the batch's work, unless a step left something pending.
func (c *call) runAsStep(ctx context.Context, s prepared) (*reply.Node, error) {
	wait, isWait := s.bound.(waitArgs)
	pauses := isWait && wait.awaiting == awaiting{} && wait.Load == ""
	works := s.effect != reads || (c.worked && (!pauses || c.unfinished))
	answer, err := c.run(calls.Step{FollowsWork: c.worked, Works: works}.In(ctx), s)
	c.worked = c.worked || s.effect != reads
	// A wait is there to see the pending work out.
	c.unfinished = c.unfinished && !isWait
	answer.Walk(func(node *reply.Node) { c.unfinished = c.unfinished || node.Name() == "pending" })
	return answer, err
}

func (c *call) batch(ctx context.Context, list []steps.Step, how acting) (*reply.Node, error) {
	c.pageID = how.PageID
	var outcomes []outcome
	images := 0
	stopped, err := c.runSteps(ctx, list, func(o outcome) {
		images += len(o.answer.Images())
		if images > maxBatchImages && len(o.answer.Images()) > 0 {
			o.answer = reply.Comment("The picture is left out: a batch returns %d at most. Give a path", maxBatchImages)
		}
		outcomes = append(outcomes, o)
	})
	if err != nil {
		return nil, err
	}
	var state *reply.Node
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.step.acts }) && c.session.HasPage() {
		state = c.finalState(ctx, how.response())
	}
	lines := c.stepLines(outcomes, tokens.ReplyLimit-reply.Tokens(state))
	if c.isBrief(ctx) {
		markSuccesses(lines)
	}
	if stopped == nil || state == nil || !state.Equal(stopped.shown()) {
		lines = append(lines, state)
		if stopped != nil && state != nil && c.isBrief(ctx) {
			markRepeats(state, fault.From(stopped.err).Details)
		}
	}
	if stopped != nil {
		const advice = "Step %d of %d failed. The steps before it ran, and none after it."
		return nil, fault.New(fault.From(stopped.err).Code, advice, stopped.number, len(list)).With(lines...)
	}
	return reply.Result("batch").Int("steps", len(list)).Add(lines...), nil
}

// markSuccesses leaves out that a step went well, which the lack of an error says, and which tool the agent gave it.
func markSuccesses(lines []*reply.Node) {
	for _, line := range lines {
		if line.Value("ok") != "true" {
			continue
		}
		if line.ImpliedAttrs("ok", "tool"); len(line.Children()) == 0 {
			line.Implied()
		}
	}
}

// markRepeats leaves the lines that a refusal has just shown out of the diff that follows it.
func markRepeats(state *reply.Node, shown []*reply.Node) {
	if slices.ContainsFunc(state.Children(), func(part *reply.Node) bool { return part.Name() == "baseline" }) {
		return
	}
	for _, region := range state.Children() {
		for _, line := range region.Children() {
			if region.Name() == "region" && slices.ContainsFunc(shown, line.Equal) {
				line.Implied()
			}
		}
	}
}

func (c *call) finalState(ctx context.Context, response bridge.Response) *reply.Node {
	state, err := c.read(ctx, onPage{}, func(page bridge.Trees) (*reply.Node, error) {
		return page.State.Catchup(ctx, request.Response(response))
	})
	if err != nil {
		// A page that cannot be read has made its step fail, or will the next call.
		return fault.From(err).Reply()
	}
	return state
}

// stepLines returns a line for each step. Output past the room goes to files, but for the last error.
func (c *call) stepLines(outcomes []outcome, room int) (lines []*reply.Node) {
	// A long replay lists only the steps that have something to say.
	terse := len(outcomes) > maxBatchSteps
	room -= stepOverhead * min(len(outcomes), maxBatchSteps)
	for i, o := range outcomes {
		content := o.shown()
		if terse && content == nil {
			continue
		}
		if o.err == nil || i < len(outcomes)-1 {
			content = c.Exit().Finish(content.Within(max(room, 4*stepOverhead)))
		}
		room -= reply.Tokens(content)
		line := reply.Element("step").Int("n", o.number).Attr("tool", o.step.name).Bool("ok", o.err == nil)
		lines = append(lines, line.Add(content))
	}
	return lines
}
