package tools

import (
	"context"
	"encoding/json"

	"agentweb/bridge"
	"agentweb/internal/reply"
	"agentweb/internal/settings"
)

type searchSiteArgs struct {
	acting
	Query string `json:"query" required:"true"`
}

type siteToolsArgs struct {
	acting
	Name   string         `json:"name" help:"the tool to call; leave out to list"`
	Args   map[string]any `json:"args"`
	Offset int            `json:"offset" range:"0 1000000"`
}

type toolkitArgs struct {
	acting
	Action    string            `json:"action" required:"true" enum:"install call save list remove"`
	Name      string            `json:"name"`
	Functions map[string]string `json:"functions" help:"name to source"`
	Function  string            `json:"function" help:"to call"`
	Args      map[string]any    `json:"args" help:"its one argument"`
	OnVisit   string            `json:"on_visit" help:"on save: a function to run on every visit, if the person approves"`
}

func init() {
	declareReader(about{name: "find_search", help: "The site's own search box and URL template.", extra: true},
		func(ctx context.Context, page bridge.Trees, _ onPage) (*reply.Node, error) {
			return page.Search.FindSearch(ctx)
		})
	declareAction(
		about{name: "search_site", help: "Use the site's own search and show the results.", effect: changes, extra: true},
		func(ctx context.Context, do bridge.Action, a searchSiteArgs) error {
			return do.Search.SearchSite(ctx, a.Query)
		},
	)
	declare(
		about{
			name:   "site_tools",
			help:   "List or call the tools that the page offers through WebMCP.",
			effect: changes,
			extra:  true,
			acts:   true,
		},
		siteTools,
	)
	declare(about{
		name:      "toolkit",
		help:      "Named JavaScript functions for one site, to call again and again.",
		effect:    changes,
		extra:     true,
		acts:      true,
		offUnless: func(s settings.Settings) (string, bool) { return "--allow-toolkits", s.AllowToolkits },
	}, toolkit)
}

func siteTools(ctx context.Context, c *call, a siteToolsArgs) (*reply.Node, error) {
	if a.Name == "" {
		return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) { return page.Scripts.SiteTools(ctx, a.Offset) })
	}
	args := []byte("{}")
	if a.Args != nil {
		args, _ = json.Marshal(a.Args) // they came from JSON
	}
	return c.act(ctx, a, func(do bridge.Action) error { return do.Scripts.CallSiteTool(ctx, a.Name, string(args)) })
}

func toolkit(ctx context.Context, c *call, a toolkitArgs) (*reply.Node, error) {
	switch a.Action {
	case "list":
		return c.session.Trees().Toolkits.List(), nil
	case "call":
		return c.act(
			ctx,
			a,
			func(do bridge.Action) error { return do.Scripts.CallToolkit(ctx, a.Name, a.Function, a.Args) },
		)
	}
	return c.read(ctx, a, func(page bridge.Trees) (*reply.Node, error) {
		switch a.Action {
		case "install":
			return page.Scripts.InstallToolkit(ctx, a.Name, a.Functions)
		case "save":
			return page.Scripts.SaveToolkit(ctx, a.Name, a.OnVisit)
		}
		return page.Scripts.RemoveToolkit(ctx, a.Name)
	})
}
