package tools

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"agentweb/bridge"
	"agentweb/internal/reply"
	"agentweb/internal/settings"
	"agentweb/internal/tools/internal/params"
)

// effect is what a tool can do to the world, from which its hints follow.
type effect int

const (
	// reads changes nothing.
	reads effect = iota
	// moves changes what the browser shows, and no data.
	moves
	// changes may submit, delete or overwrite.
	changes
)

// about is what a declaration says besides its arguments and its handler.
type about struct {
	name, help string
	effect     effect
	// extra tools are reached through more, unless the settings list them.
	extra bool
	// acts is set for a tool that answers with a state.
	acts bool
	// gateway is set for a tool that runs others, each of which is judged by itself.
	gateway bool
	// offUnless names the flag that switches the tool on, and says whether it is set.
	offUnless func(settings.Settings) (flag string, set bool)
}

type tool struct {
	about
	args reflect.Type
	// bind checks the arguments and returns the call, ready to run.
	bind func(sent map[string]any) (args any, _ runner, _ error)
}

type runner func(context.Context, *call) (*reply.Node, error)

// call is what a handler may use.
type call struct {
	*Client
	session *bridge.Session
	// deferred is set in a batch, which gives one state at its end.
	deferred bool
	// yields is set while a tool runs that a person's control keeps out.
	yields bool
	// pageID is the page for a call that names none.
	pageID string
	// patience is how long a step may wait for its element, when no model is there to try again.
	patience time.Duration
	// worked is set once a step has done something, and unfinished while some of that is still going on.
	worked, unfinished bool
}

var table = map[string]*tool{}

// onPage is embedded in the arguments of each tool that works on a page.
type onPage struct {
	PageID string `json:"page_id"`
}

func (o onPage) which() bridge.Which { return bridge.Which{ID: o.PageID} }

// acting is embedded in the arguments of each tool that answers with a state.
type acting struct {
	onPage
	Response string `json:"response" enum:"diff full none" default:"diff"`
}

func (a acting) response() bridge.Response { return bridge.Response(a.Response) }

type pageArgs interface{ which() bridge.Which }

type actionArgs interface {
	pageArgs
	response() bridge.Response
}

// declare adds a tool.
func declare[A any](info about, handle func(context.Context, *call, A) (*reply.Node, error)) {
	t := &tool{about: info, args: reflect.TypeFor[A]()}
	t.bind = func(sent map[string]any) (any, runner, error) {
		var args A
		err := params.Bind(sent, &args)
		return args, func(ctx context.Context, c *call) (*reply.Node, error) { return handle(ctx, c, args) }, err
	}
	table[info.name] = t
}

// declareReader adds a tool that has a page to itself while it runs, and gives its own answer.
func declareReader[A pageArgs](info about, handle func(context.Context, bridge.Trees, A) (*reply.Node, error)) {
	declare(info, func(ctx context.Context, c *call, args A) (*reply.Node, error) {
		return c.read(ctx, args, func(page bridge.Trees) (*reply.Node, error) { return handle(ctx, page, args) })
	})
}

// declareAction adds a tool that acts on a page and answers with the state.
func declareAction[A actionArgs](info about, handle func(context.Context, bridge.Action, A) error) {
	info.acts = true
	declare(info, func(ctx context.Context, c *call, args A) (*reply.Node, error) {
		return c.act(ctx, args, func(do bridge.Action) error { return handle(ctx, do, args) })
	})
}

func (c *call) with(ctx context.Context, which bridge.Which, work func(*bridge.Page) error) error {
	if which.ID == "" {
		which.ID = c.pageID
	}
	c.enterOwnerOf(which.ID)
	return c.session.With(ctx, which, func(p *bridge.Page) error {
		// A batch stays on its page, whichever other calls make current meanwhile.
		defer func() {
			c.pageID = p.ID()
			if p.Closed() {
				c.pageID = ""
			}
		}()
		// The person may have taken control while the call waited for its turn.
		if err := c.checkControl(); err != nil {
			return err
		}
		return work(p)
	})
}

func (c *call) read(
	ctx context.Context,
	args pageArgs,
	work func(bridge.Trees) (*reply.Node, error),
) (answer *reply.Node, err error) {
	err = c.with(ctx, args.which(), func(p *bridge.Page) error {
		page := p.Trees()
		answer, err = work(page)
		page.State.NoteShown(answer)
		return err
	})
	return answer, err
}

func (c *call) act(ctx context.Context, args actionArgs, do func(bridge.Action) error) (state *reply.Node, err error) {
	response := args.response()
	if c.deferred {
		response = bridge.Deferred
	}
	err = c.with(ctx, args.which(), func(p *bridge.Page) error {
		state, err = p.Perform(ctx, response, do)
		return err
	})
	return state, err
}

func toolNames() []string { return slices.Sorted(maps.Keys(table)) }

func sortedTools() (all []*tool) {
	for _, name := range toolNames() {
		all = append(all, table[name])
	}
	return all
}
