package tools

import (
	"context"

	"agentweb/bridge"
	"agentweb/internal/reply"
)

type pageIDArgs struct {
	PageID string `json:"page_id" required:"true"`
}

func (a pageIDArgs) which() bridge.Which { return bridge.Which{ID: a.PageID} }

type navigateArgs struct {
	acting
	URL     string `json:"url" required:"true"`
	NewPage bool   `json:"new_page"`
	Session string `json:"session" help:"A name with its own cookies; default is the first"`
}

func (a navigateArgs) which() bridge.Which {
	return bridge.Which{ID: a.PageID, New: a.NewPage, Leaving: true}
}

type reloadArgs struct {
	acting
	Compare bool `json:"compare" help:"Show only what changed"`
}

type dialogArgs struct {
	acting
	Accept     bool    `json:"accept" required:"true"`
	PromptText *string `json:"prompt_text"`
}

func init() {
	declare(
		about{name: "ping", help: "Check that the server is up."},
		func(_ context.Context, c *call, _ struct{}) (*reply.Node, error) {
			return reply.Result("ping").Attr("version", c.toolbox.version).Say(reply.Plain("pong")), nil
		},
	)
	declare(
		about{name: "list_pages", help: "List the open tabs."},
		func(ctx context.Context, c *call, _ struct{}) (*reply.Node, error) {
			return c.listPages(ctx)
		},
	)
	declareReader(about{name: "select_page", help: "Make a tab current and show its state.", effect: moves},
		func(ctx context.Context, page bridge.Trees, _ pageIDArgs) (*reply.Node, error) {
			return page.State.Visit(ctx)
		})
	declare(
		about{name: "close_page", help: "Close a tab.", effect: changes},
		func(ctx context.Context, c *call, a pageIDArgs) (*reply.Node, error) {
			c.enterOwnerOf(a.PageID)
			c.pageID = ""
			return c.session.Trees().Pages.ClosePage(ctx, a.PageID)
		},
	)
	declare(about{name: "navigate", help: "Open a URL and show the page's state.", effect: moves, acts: true},
		func(ctx context.Context, c *call, a navigateArgs) (*reply.Node, error) {
			// The address is checked before a browser or a tab is opened for it.
			url, err := c.session.Address(a.URL)
			if err != nil {
				return nil, err
			}
			if err := c.enterNamed(a.Session, a.PageID); err != nil {
				return nil, err
			}
			return c.act(ctx, a, func(do bridge.Action) error { return do.Navigation.Navigate(ctx, url) })
		})
	declareAction(about{name: "go_back", help: "Go back in history.", effect: moves},
		func(ctx context.Context, do bridge.Action, _ acting) error { return do.Navigation.Traverse(ctx, -1) })
	declareAction(about{name: "go_forward", help: "Go forward in history.", effect: moves},
		func(ctx context.Context, do bridge.Action, _ acting) error { return do.Navigation.Traverse(ctx, 1) })
	declareAction(about{name: "reload", help: "Reload the page.", effect: moves},
		func(ctx context.Context, do bridge.Action, a reloadArgs) error {
			if a.Compare {
				return do.Navigation.ReloadAndCompare(ctx)
			}
			return do.Navigation.Reload(ctx)
		})
	declareAction(about{name: "dialog", help: "Answer a dialog that is marked open.", effect: changes},
		func(ctx context.Context, do bridge.Action, a dialogArgs) error {
			return do.Navigation.Answer(ctx, a.Accept, a.PromptText)
		})
}
