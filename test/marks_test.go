package test

import (
	"path/filepath"
	"testing"

	"agentweb/internal/harness"
)

func openReadingCase(t *testing.T, a *harness.Agent, name string) harness.Reply {
	t.Helper()
	page := readFile(t, filepath.Join(harness.Root(), "test", "testdata", "cases", name+".html"))
	return a.Do("navigate", "url", a.Serve("/"+name, "text/html", string(page)))
}

func TestRaisedAndStruckTextIsMarked(t *testing.T) {
	a := start(t)
	for name, marked := range map[string][]string{
		"raised-digits": {"$12^99", "10^3 units"},
		"struck-out":    {"~~$80~~ $64", "~~Flight at 09:10~~"},
	} {
		openReadingCase(t, a, name).Has(marked...)
		a.Do("read_page").Has(marked...)
	}
}

func TestMarksFollowHowTextLooks(t *testing.T) {
	a := start(t)
	marked := []string{"H_2O", "$7^49", "$8^25", "x^(n+1)y", "Acme® said[1]", "~~Was very dear~~ now", "Kept up", "~~$9~~ $5^50"}
	a.Open(`<p>H<sub>2</sub>O<p>$7<span style="position:relative;top:-.5em;font-size:60%">49</span>
<p>$8<span style="display:inline-block;vertical-align:top;font-size:60%">25</span><p>x<sup>n+1</sup>y<p>Acme<sup>®</sup> said<sup>[1]</sup>
<p><del>Was <span>very</span> dear</del> now<p><s style="text-decoration:none">Kept</s> up<sup hidden>7</sup>
<table><tr><th>Offer<tr><td><a href="/mug"><s>$9</s> $5<sup>50</sup></a></table>
<label style="text-decoration:line-through"><input type="checkbox">Buy milk</label>`).
		Has(marked...).Has(`id="lnk-9-550"`, `<chk id="chk-buy-milk">~~Buy milk~~`)
	a.Do("read_page").Has(marked[:4]...).Has(marked[5:]...)
	a.More("get_table").Has("~~$9~~ $5^50")
	a.Do("find", "label", "H2O").Has("H_2O")
}
