package scripts

import (
	"context"
	"slices"

	"agentweb/bridge/internal/tab"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// CallToolkit runs a function in the page, and notes what it returned.
func (c Caller) CallToolkit(ctx context.Context, name, function string, args map[string]any) error {
	if function == "" {
		return fault.Invalid("Give the function to call.")
	}
	t, err := c.runner.toolkitHere(ctx, name, function)
	if err != nil {
		return err
	}
	if args == nil {
		args = map[string]any{}
	}
	if err := c.tab.Confirm(ctx, "script", "run this script: "+t.Call(function, args)); err != nil {
		return err
	}
	return c.runToolkit(ctx, t.Call(function, args))
}

// runToolkit uses the document whose address was checked, so a navigation since then runs nothing.
func (c Caller) runToolkit(ctx context.Context, script string) error {
	if err := extractor.Begin(ctx, c.tab.Main()); err != nil {
		return err
	}
	c.action.ExpectEffects()
	result, err := c.runner.run(ctx, "toolkit", script, tab.Element{Document: c.tab.Main()})
	if err == nil {
		c.tab.NoteFirst(result)
	}
	return err
}

// visit is the last document of a tab in which toolkits have run.
type visit struct{ document *tab.Document }

// RunOnVisit runs the approved toolkits, once in each document that an action ends in.
func (ts *Toolkits) RunOnVisit(ctx context.Context, a *tab.Action) error {
	t, s := a.Tab, a.Tab.Workspace.Settings
	if !s.AllowToolkits || s.ReadOnly || slices.Contains(s.DenyTools, "toolkit") {
		return nil
	}
	last := tab.Kept[visit](t)
	if last.document != nil && last.document == t.Main() && !t.Page().Progress(a.Mark).Arrived {
		return nil
	}
	if err := t.Refresh(ctx); err != nil {
		return err
	}
	last.document = t.Main()
	all, _ := ts.all()
	for _, kit := range all {
		if !kit.RunsOnVisit() || !kit.Covers(t.View().Page.URL) {
			continue
		}
		t.Remark("The toolkit %s ran %s on this visit.", kit.Name, kit.OnVisit)
		if err := NewCaller(a, ts).runToolkit(ctx, kit.Call(kit.OnVisit, map[string]any{})); err != nil {
			t.Note(reply.Leaf("failed", fault.From(err).Message).Attr("type", "toolkit"))
		}
	}
	return a.Settle(ctx)
}
