package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// manyElements takes a page past the size at which every element is looked at after each action.
var manyElements = "<footer>" + strings.Repeat("<p>Line"+strings.Repeat("<i></i>", 1000), 11) + "</footer>"

func TestAChangeOfStyleIsReadAtAnySize(t *testing.T) {
	for name, c := range map[string]struct{ css, script, want string }{
		"a sibling's colour":     {`#t{color:transparent} .on+#t{color:black}`, `className='on'`, "<text>Gate 14"},
		"a sibling's font size":  {`.on+#t{font-size:0}`, `className='on'`, "<removed>Gate 14"},
		"a sibling's cursor":     {`.on+#t{cursor:pointer}`, `className='on'`, `<btn id="btn-gate-14">`},
		"a sibling's ::before":   {`.on+#t::before{content:'Open: '}`, `className='on'`, "Open: Gate 14"},
		"a nested rule":          {`main{&:has(.on) #t{scale:0}}`, `className='on'`, "<removed>Gate 14"},
		"a transition":           {`#t{opacity:0;transition:opacity .2s .05s}`, `t.style.opacity=1`, "<text>Gate 14"},
		"animate":                {`#t{opacity:0}`, `t.animate({opacity:[0,1]},{duration:100,fill:'forwards'})`, "<text>Gate 14"},
		"replaceSync":            {``, `adopted.replaceSync('#t{display:none}')`, "<removed>Gate 14"},
		"an edited rule":         {`#t{color:transparent}`, `rules.sheet.cssRules[0].style.color='red'`, "<text>Gate 14"},
		"an edited selector":     {`#u{display:none}`, `rules.sheet.cssRules[0].selectorText='#t'`, "<removed>Gate 14"},
		"the media attribute":    {`#t{display:none}`, `rules.media='print'`, "<text>Gate 14"},
		"scale(0)":               {`#t{transform:scaleY(0)}`, `t.style.transform='none'`, "<text>Gate 14"},
		"a full clip path":       {`#t{clip-path:inset(0 100% 0 0)}`, `t.style.clipPath='inset(0 10% 0 0)'`, "<text>Gate 14"},
		"a flat polygon":         {``, `t.style.clipPath='polygon(0 0,100% 0,100% 0,0 0)'`, "<removed>Gate 14"},
		"a card that is turned":  {`main{transform-style:preserve-3d} #t{backface-visibility:hidden}`, `parentNode.style.transform='rotateY(180deg)'`, "<removed>Gate 14"},
		"words beside a counter": {`.on+#t::after{content:' of ' counter(n)}`, `className='on'`, "Gate 14 of [number"},
		"pushState":              {``, `history.pushState(0,'','/north/')`, `href="/north/map"`},
		"a new base":             {``, `document.head.append(Object.assign(document.createElement('base'),{href:'/south/'}))`, `href="/south/map"`},
		"inert":                  {``, `$('nav').inert=true`, `<link id="lnk-map" enabled="false"`},
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t)
			for _, rest := range []string{filler, filler + manyElements} {
				a.Open(`<style id="rules">` + c.css + `</style><nav><a href="map">Map</a></nav>
<main><button onclick="` + c.script + `">Go</button><p id="t">Gate 14</p></main>
<script>adopted = new CSSStyleSheet(); adopted.replaceSync('b{color:red}'); document.adoptedStyleSheets = [adopted]</script>` + rest)
				a.Click("btn-go").Has(c.want)
			}
		})
	}
}

func TestTheCasesOfChangedStyles(t *testing.T) {
	a := start(t)
	a.Visit("/cases/styled-by-a-sibling.html").Has("Locked: front door")
	a.Click("btn-turn").Has("Unlocked: front door")
	a.Visit("/cases/fade-on-a-large-page.html").Lacks("Gate 14")
	a.Click("btn-show").Has("Gate 14")
}

func TestASheetFromAnotherOriginMayStyleASibling(t *testing.T) {
	a := start(t)
	sheet := harness.CrossSite(a.Serve("/far.css", "text/css", `#t::before{content:'Locked: '} .on+#t::before{content:'Unlocked: '}`))
	a.Open(`<link rel="stylesheet" href="` + sheet + `"><button onclick="className='on'">Turn</button><p id="t">door</p>` + filler)
	a.Click("btn-turn").Has("Unlocked: door")
}

func TestOnlyGeneratedTextThatAPersonReadsIsListed(t *testing.T) {
	a := start(t)
	a.Open(`<style>.tip::after{content:attr(data-tip);opacity:0} .dot::before{content:' · '} .glyph::before{content:'a'}
.icon::before{content:'home';font-family:'Material Icons'} .label::before{content:attr(data-name) ': '}</style>
<p class="tip" data-tip="Hidden hint">One</p><p class="dot">Two</p><p class="glyph">Three</p><p class="icon">Four</p>
<p class="label" data-name="Price">5</p>`).
		Has("<text>One</text>", "<text>Two</text>", "<text>Three</text>", "<text>Four</text>", "<text>Price: 5</text>")
}

func TestRolesAndStatesFromElementInternalsAreRead(t *testing.T) {
	a := start(t)
	a.Open(`<x-check></x-check><script>customElements.define('x-check', class extends HTMLElement {
  internals = Object.assign(this.attachInternals(), {role: 'checkbox', ariaChecked: 'false', ariaLabel: 'Gift wrap'})
  connectedCallback() {
    this.style = 'display:block;width:20px;height:20px'
    this.onclick = () => this.internals.ariaChecked = 'true'
  }
})</script>` + filler).Has(`<chk id="chk-gift-wrap">Gift wrap</chk>`)
	a.Click("chk-gift-wrap").Has(`<chk id="chk-gift-wrap" checked="true">`)
}

func TestRulesAreKnownOfSheetsThatComeLaterAndOfThoseBefore(t *testing.T) {
	a := start(t)
	a.Open(`<style>.due::after { content: " is overdue" }</style><p class="due">Rent</p><p class="paid">Water</p><p class="new">Gas</p>
<button onclick="document.head.insertAdjacentHTML('beforeend', '<style>.paid::after { content: &quot; is paid&quot; }</style>')">Add</button>
<button onclick="document.styleSheets[0].cssRules[0].selectorText = '.new::after'">Edit</button>`).Has("Rent is overdue")
	a.Click("btn-add").Has("Water is paid").Lacks("Rent")
	a.Click("btn-edit").Has("Gas is overdue", "<text>Rent</text>")
}
