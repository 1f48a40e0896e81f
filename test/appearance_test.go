package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestAThemeIsAppliedByThePagesOwnHookAndReverted(t *testing.T) {
	a := start(t)
	const base = `<style>:root { --paper: #fff; --gap: 4px } body { background: var(--paper); transition: background 9s } .btn-dark { color: red } `
	const background = `getComputedStyle(document.body).backgroundColor`
	for hook, css := range map[string]string{
		"the page's own colours": `@media (prefers-color-scheme: dark) { :root { --paper: #102 } }`,
		"html.dark":              `html.dark { --paper: #102 }`,
		"html[data-theme=dark]":  `[data-theme="dark"] { --paper: #102 }`,
	} {
		a.Open(base + css + `</style><p>Text`)
		a.More("theme").Has(`dark="false"`, `backgrounds="#ffffff"`, `<var name="--paper">#fff`, "<hook>").Lacks("--gap", "btn-dark")
		a.Eval("document.body.style.transition = 'none'")
		a.More("theme", "action", "apply", "mode", "dark").Has(`dark="true" by="` + hook)
		a.Eval(background).Has("17, 0, 34")
		a.More("theme", "action", "revert").Has(`dark="false"`)
	}
	a.Open(base + `</style><p>Text`)
	a.More("theme", "mode", "dark").Has(`dark="true" by="forced`)
	a.MoreRefused("invalid_argument", "theme", "colors", args("text", "red} * {display: none"))
	a.More("theme", "colors", args("--paper", "#ffeedd", "text", "navy")).Has(`backgrounds="#ffeedd" texts="#000080"`)
	a.More("theme", "action", "revert").Has(`backgrounds="#ffffff" texts="#000000"`)
	a.MoreRefused("invalid_argument", "theme", "action", "apply")
}

func TestContrastIsJudgedAgainstTheBlendedBackground(t *testing.T) {
	a := start(t)
	frame := harness.CrossSite(a.Page(`<a href="/x" style="color:oklch(0.9 0 0)">Framed</a>`))
	a.Open(`<p style="color:#777">Just short</p><p style="color:#777">Same again</p><p style="color:#767676">Just enough</p><h1 style="color:#888">Large</h1>
<div style="background:#000"><div style="background:rgba(255,255,255,.2)"><button style="color:#000;background:none">Blended</button></div></div><p style="opacity:.3">Faded</p>
<button disabled>Off</button><p hidden style="color:#fff">Hidden</p><p style="color:#fff;background:linear-gradient(#000,#111)">Pictured</p><iframe src="` + frame + `"></iframe>`)
	audit := a.More("audit_contrast").Has(`checked="7" failed="5"`, `eid="btn-blended" ratio="1.66" needs="4.5" color="#000000" background="#333333"`,
		`ratio="4.47" needs="4.5" color="#777777" background="#ffffff" count="2"`, `color="#b3b3b3"`, "1 texts lie over pictures").Lacks("Just enough", "Large", "Off", "Hidden")
	audit.Match(`(?s)lnk-framed.*Blended.*Faded.*Just short`)
	a.Do("get_element", "eid", audit.Match(`eid="([^"]+)"[^>]*>Faded`)).Has("Faded")
	a.More("audit_contrast", "level", "aaa", "limit", 1).Has(`failed="7"`, "6 more").Lacks("too large")
	a.Open(strings.Repeat("<p>a", 20_001))
	a.More("audit_contrast").Has("its end was not checked")
}
