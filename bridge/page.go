package bridge

import (
	"context"

	"agentweb/bridge/internal/person"
	"agentweb/bridge/internal/tab"
	"agentweb/bridge/request"
	"agentweb/internal/fault"
	"agentweb/internal/textfile"
)

// Page is a tab as an agent knows it. It is valid inside the Session.With or Session.Do that gave it.
// The methods that return only an error are actions, and run inside Act or Session.Do.
type Page struct {
	session *Session
	tab     *tab.Tab
	// action is set while Act runs its function.
	action *Action
}

// ID is the page's id for agents.
func (p *Page) ID() string { return p.tab.ID() }

// Closed reports whether the page has closed.
func (p *Page) Closed() bool { return p.tab.Closed() }

// Act runs an action, waits for what it started, and returns the state.
func (p *Page) Act(ctx context.Context, response Response, do func() error) (string, error) {
	return p.session.xml(p.Perform(ctx, response, func(action Action) error {
		p.action = &action
		defer func() { p.action = nil }()
		return do()
	}))
}

func (p *Page) acting(do func(Action) error) error {
	if p.action == nil {
		return fault.Invalid("An action runs inside Page.Act or Session.Do, which wait for its effects.")
	}
	return do(*p.action)
}

// WatchPerson reports what a person does in the window, until stop is called.
func (p *Page) WatchPerson(ctx context.Context, report func(Deed)) (stop func(), _ error) {
	window := person.NewWindow(p.tab, p.session.live)
	watcher, err := person.Watch(ctx, window, p.session.tabs, func(step person.Step) { report(Deed(step)) })
	if err != nil {
		return nil, err
	}
	return p.session.jobs.Run("recording", person.MaxWatch, watcher.Run)
}

// Extract opens a URL and returns its state as xml, json or markdown. With a path, it also saves a picture.
// Then it closes the pages that the session opened, as far as the browser can do without them.
func (p *Page) Extract(ctx context.Context, url, format, picture string) (string, error) {
	defer p.session.tabs.CloseOwnTabs(ctx, p.tab)
	p.tab.HideID()
	state, err := p.Perform(ctx, Diff, func(a Action) error { return a.Navigation.Navigate(ctx, url) })
	// Nobody is there to answer a question, so the answer is no.
	for tries := 0; err == nil && p.tab.Page().Info().Dialog != nil && tries < tab.MaxHops; tries++ {
		state, err = p.Perform(ctx, Diff, func(a Action) error { return a.Navigation.Answer(ctx, false, nil) })
	}
	if err == nil && picture != "" {
		err = p.savePicture(ctx, picture)
	}
	switch exit := p.session.Exit(); {
	case err != nil:
		// Once the page is closed, that would seem to be the cause.
		return "", p.tab.Explained(err)
	case format == "json":
		return exit.JSON(state), nil
	case format == "markdown":
		return exit.Markdown(state), nil
	default:
		return exit.XML(state), nil
	}
}

// savePicture writes the viewport to a path that the program chose, and so is not confined to the output folder.
func (p *Page) savePicture(ctx context.Context, path string) error {
	data, err := p.Trees().Pictures.Encoded(ctx, request.Screenshot{Path: path})
	if err != nil {
		return err
	}
	if err := textfile.WriteAtomic(path, data, 0o644); err != nil {
		return fault.Invalid("The screenshot cannot be saved to %s: %v.", path, err)
	}
	return nil
}
