// Package inject embeds the scripts that run in each frame. Their source is in src.
package inject

import _ "embed" // for the bundles

//go:generate go run ./internal/generate

// Extractor runs in an isolated world. Evaluating it yields its entry function.
//
//go:embed extractor.js
var Extractor string

// Hook runs in the page's own world, where alone timers can be seen.
// It is a function expression that takes the name of a private event.
//
//go:embed hook.js
var Hook string

// PageWorld is a function that is called in the page's own world, with a method, a request and an element.
//
//go:embed pageworld.js
var PageWorld string

// LiveView is the script of the live view's page, in the person's own browser.
//
//go:embed liveview.js
var LiveView string
