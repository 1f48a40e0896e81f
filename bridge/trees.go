package bridge

import (
	"context"

	"agentweb/bridge/internal/appearance"
	"agentweb/bridge/internal/audit"
	"agentweb/bridge/internal/content"
	"agentweb/bridge/internal/debugging"
	"agentweb/bridge/internal/diagnostics"
	"agentweb/bridge/internal/emulation"
	"agentweb/bridge/internal/forms"
	"agentweb/bridge/internal/input"
	"agentweb/bridge/internal/jobs"
	"agentweb/bridge/internal/live"
	"agentweb/bridge/internal/navigation"
	"agentweb/bridge/internal/network"
	"agentweb/bridge/internal/person"
	"agentweb/bridge/internal/pictures"
	"agentweb/bridge/internal/profile"
	"agentweb/bridge/internal/scripts"
	"agentweb/bridge/internal/search"
	"agentweb/bridge/internal/storage"
	"agentweb/bridge/internal/styles"
	"agentweb/bridge/internal/tab"
	"agentweb/bridge/request"
	"agentweb/internal/reply"
)

// Node is a reply as a typed tree. It is neither masked nor cut until it goes through a session's Exit.
type Node = reply.Node

// Exit writes a Node as XML, JSON or Markdown.
type Exit = reply.Exit

// Exit returns the way out for this session's trees.
func (s *Session) Exit() Exit { return s.workspace.Exit() }

// SessionTrees holds the calls of a Session that answer, in the form that gives a Node in place of XML.
type SessionTrees struct {
	Pages interface {
		ListPages(ctx context.Context) (*Node, error)
		ClosePage(ctx context.Context, id string) (*Node, error)
		// PageLines gives a line for each page, with its session's name.
		PageLines(markCurrent bool) []*Node
		// CloseAllOwn closes the pages that the session opened.
		CloseAllOwn(ctx context.Context)
		Status() *Node
		ControlBrowser(ctx context.Context, action, profile string) (*Node, error)
	}
	Jobs     *jobs.Jobs
	Toolkits *scripts.Toolkits
	Live     *live.View
}

// Trees returns the session's calls by family.
func (s *Session) Trees() SessionTrees {
	return SessionTrees{Pages: s.tabs, Jobs: &s.jobs, Toolkits: &s.toolkits, Live: s.live}
}

// Trees holds the calls of a Page that answer, in the form that gives a Node in place of XML.
type Trees struct {
	State interface {
		Snapshot(ctx context.Context, what request.Snapshot) (*Node, error)
		Catchup(ctx context.Context, response request.Response) (*Node, error)
		Visit(ctx context.Context) (*Node, error)
		// NoteShown says that the agent is given an answer, so that actions are judged against what it holds.
		NoteShown(answer *Node)
	}
	Content     content.Reader
	Forms       forms.Reader
	Pictures    pictures.Camera
	Network     network.Log
	Diagnostics diagnostics.Inspector
	Storage     storage.Keeper
	Appearance  appearance.Stylist
	Scripts     scripts.Runner
	Search      search.Finder
	Person      person.Window
	Jobs        jobs.Observer
	Styles      styles.Explainer
	Audit       audit.Auditor
	Profile     profile.Profiler
	Debugger    debugging.Debugger
}

// Trees returns the page's calls by family.
func (p *Page) Trees() Trees {
	t := p.tab
	return Trees{
		State:       t,
		Content:     content.New(t, p.clickAside),
		Forms:       forms.NewReader(t),
		Pictures:    pictures.New(t),
		Network:     network.New(t),
		Diagnostics: diagnostics.New(t),
		Storage:     storage.New(t),
		Appearance:  appearance.New(t),
		Scripts:     scripts.NewRunner(t, &p.session.toolkits),
		Search:      search.NewFinder(t),
		Person:      person.NewWindow(t, p.session.live),
		Jobs:        jobs.NewObserver(t, &p.session.jobs),
		Styles:      styles.New(t),
		Audit:       audit.New(t),
		Profile:     profile.New(t),
		Debugger:    debugging.New(t),
	}
}

// Action holds what one action can do, by family. It is valid until the function that was given it returns.
type Action struct {
	Navigation navigation.Navigator
	Input      input.Input
	Forms      forms.Filler
	Emulation  emulation.Emulator
	Scripts    scripts.Caller
	Search     search.Searcher
	Person     person.Helper
	Jobs       jobs.Waiter
	Debugger   debugging.Stepper
}

// Perform is Act in the form that gives a Node in place of XML.
func (p *Page) Perform(ctx context.Context, response Response, do func(Action) error) (*Node, error) {
	return p.tab.Act(ctx, tab.Response(response), func(a *tab.Action) error {
		navigator, hands := navigation.New(a), input.New(a, &p.session.clipboard)
		return do(Action{
			Navigation: navigator,
			Input:      hands,
			Forms:      forms.NewFiller(a, hands),
			Emulation:  emulation.New(a),
			Scripts:    scripts.NewCaller(a, &p.session.toolkits),
			Search:     search.NewSearcher(a, hands, navigator),
			Person:     person.NewHelper(a, p.session.live),
			Jobs:       jobs.NewWaiter(a),
			Debugger:   debugging.NewStepper(a),
		})
	})
}

// clickAside is a click that a reading call makes on its way.
func (p *Page) clickAside(ctx context.Context, e tab.Element) error {
	return p.tab.ActAside(ctx, func(a *tab.Action) error {
		a.SetTarget(e)
		return input.New(a, &p.session.clipboard).ClickElement(ctx, e)
	})
}
