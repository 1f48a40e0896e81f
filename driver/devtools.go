package driver

// DevTools is what a developer asks of a page: its scripts and their maps, the debugger and traces.
type DevTools struct{ page *Page }

// DevTools returns the developer's side of the page.
func (p *Page) DevTools() DevTools { return DevTools{p} }
