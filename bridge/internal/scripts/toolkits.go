package scripts

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"agentweb/bridge/internal/toolkit"
	"agentweb/driver"
	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/settings"
	"agentweb/internal/textfile"
)

const (
	maxToolkits      = 100
	maxToolkitSource = 100 << 10
)

// Toolkits holds what a session has installed. The source is sent with each call, so nothing stays in the page.
type Toolkits struct {
	// Isolated is set for a client of a shared server, which has no saved toolkits.
	Isolated bool

	mu        sync.Mutex
	installed []toolkit.Toolkit
}

// Saved toolkits are never in the output folder, where an agent could write an approval.
func toolkitDir() string { return settings.DataDir("toolkits") }

// all lists the installed ones first.
func (ts *Toolkits) all() ([]toolkit.Toolkit, []error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.Isolated {
		return slices.Clone(ts.installed), nil
	}
	saved, problems := toolkit.Load(toolkitDir())
	return slices.Concat(ts.installed, saved), problems
}

// uninstall drops the toolkit of a name and origin, and puts others in its place.
func (ts *Toolkits) uninstall(name, address string, instead ...toolkit.Toolkit) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	kept := slices.DeleteFunc(ts.installed, func(t toolkit.Toolkit) bool { return t.Name == name && t.Covers(address) })
	ts.installed = append(kept, instead...)
}

func toolkitLine(t toolkit.Toolkit) *reply.Node {
	onVisit := t.OnVisit
	if onVisit != "" && !t.RunsOnVisit() {
		onVisit = "none: edited since it was approved"
	}
	return reply.Element("toolkit").
		Attr("name", t.Name).
		Attr("scope", t.Scope).
		Attr("functions", strings.Join(t.Names(), " ")).
		Flag("saved", t.Version > 0).
		Attr("on_visit", onVisit)
}

// List lists the toolkits of all sites.
func (ts *Toolkits) List() *reply.Node {
	all, problems := ts.all()
	result := reply.Result("toolkits").Int("count", len(all))
	for _, t := range all {
		result.Add(toolkitLine(t))
	}
	for _, problem := range problems {
		result.Add(reply.Leaf("failed", problem.Error()))
	}
	return result
}

// InstallToolkit binds functions to the page's origin for the session. It runs none of them.
func (r Runner) InstallToolkit(ctx context.Context, name string, functions map[string]string) (*reply.Node, error) {
	if err := r.tab.Refresh(ctx); err != nil {
		return nil, err
	}
	t := toolkit.Toolkit{Name: name, Functions: functions, Scope: address.Origin(r.tab.View().Page.URL)}
	all, _ := r.toolkits.all()
	switch {
	case !textfile.IsPlainName(name) || len(functions) == 0 || len(t.Source()) > maxToolkitSource:
		return nil, fault.Invalid(`Give a name of letters, digits, - and _, and up to 100 kB of functions, ` +
			`such as {"count": "() => document.links.length"}.`)
	case t.Scope == "":
		return nil, fault.Invalid("A toolkit belongs to a web site. Navigate to it first.")
	case len(all) >= maxToolkits:
		return nil, fault.Invalid("There are %d toolkits, which is the limit. Remove one first.", len(all))
	}
	err := r.tab.Main().World.Compile(ctx, t.Source())
	if invalid, ok := errors.AsType[*driver.ScriptError](err); ok {
		return nil, fault.Invalid("The functions do not compile: %s", reply.Cut(invalid.Message, 300))
	}
	if err != nil {
		return nil, err
	}
	r.toolkits.uninstall(name, t.Scope, t)
	return reply.Result("toolkits").Add(toolkitLine(t)), nil
}

func (r Runner) toolkitHere(ctx context.Context, name, function string) (t toolkit.Toolkit, _ error) {
	if err := r.tab.Refresh(ctx); err != nil {
		return t, err
	}
	all, _ := r.toolkits.all()
	at := slices.IndexFunc(all, func(t toolkit.Toolkit) bool { return t.Name == name && t.Covers(r.tab.View().Page.URL) })
	if at < 0 {
		missing := fault.New(fault.NotFound, "No toolkit %q covers this page. The toolkits are:", reply.Cut(name, 80))
		return t, missing.With(r.toolkits.List())
	}
	t = all[at]
	if function != "" && t.Functions[function] == "" {
		return t, fault.New(fault.NotFound, "%s has no such function. It has: %s.", name, strings.Join(t.Names(), ", "))
	}
	return t, nil
}

// SaveToolkit keeps a toolkit for this section of the site. To run a function on every visit, it asks the person.
func (r Runner) SaveToolkit(ctx context.Context, name, onVisit string) (*reply.Node, error) {
	if r.toolkits.Isolated {
		return nil, fault.New(
			fault.Blocked,
			"Clients of a shared server cannot save toolkits. Install it again in each session.",
		)
	}
	t, err := r.toolkitHere(ctx, name, onVisit)
	if err != nil {
		return nil, err
	}
	t.Scope, t.OnVisit, t.Approval = toolkit.Section(r.tab.View().Page.URL), onVisit, ""
	if onVisit != "" {
		intent := "run this script on every visit to " + t.Scope + ", from now on: " + t.Call(onVisit, map[string]any{})
		if err := r.tab.RequireApproval(ctx, intent); err != nil {
			return nil, err
		}
		t.Approval = t.Digest()
	}
	if err := t.Save(toolkitDir()); err != nil {
		return nil, fault.Invalid("The toolkit cannot be saved: %v.", err)
	}
	r.toolkits.uninstall(name, t.Scope)
	t.Version = 1
	return reply.Result("toolkits").Attr("path", t.Path(toolkitDir())).Add(toolkitLine(t)), nil
}

// RemoveToolkit removes the toolkit of this name that covers the page, with its file.
func (r Runner) RemoveToolkit(ctx context.Context, name string) (*reply.Node, error) {
	t, err := r.toolkitHere(ctx, name, "")
	if err != nil {
		return nil, err
	}
	r.toolkits.uninstall(name, t.Scope)
	if t.Version > 0 {
		if err := os.Remove(t.Path(toolkitDir())); err != nil {
			return nil, fault.Invalid("The toolkit cannot be removed: %v.", err)
		}
	}
	return r.toolkits.List(), nil
}
