package test

import (
	"strings"
	"testing"

	"agentweb/internal/harness"
)

var flagsNotForExtract = []string{
	"--transport=http", "--host=localhost", "--port=0", "--token=open-sesame", "--allowed-hosts=localhost",
	"--max-clients=1", "--idle-seconds=1", "--tools=all", "--deny-tools=click", "--read-only=true",
	"--allow-toolkits=true", "--upload-root=.", "--write-root=.", "--confirm=submit", "--image-responses=omit",
	"--save-trace=true",
}

func TestTheHelpOfExtractShowsOnlyWhatMattersToIt(t *testing.T) {
	p := newProgram(t)
	serverHelp, _ := p.run(0, "mcp", "--help")
	for _, args := range [][]string{{"extract", "--help"}, {"help", "extract"}} {
		help, _ := p.run(0, args...)
		contains(t, help, "--format ", "--config ", "--max-tokens ", "--cdp-url ", "--device ", `(default "isolated")`)
		for _, flag := range flagsNotForExtract {
			name, _, _ := strings.Cut(flag, "=")
			contains(t, serverHelp, name+" ")
			if strings.Contains(help, name+" ") {
				t.Errorf("%q shows %s", args, name)
			}
		}
	}
}

func TestExtractAcceptsTheFlagsThatItDoesNotShow(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	stdout, _ := p.run(0, append([]string{"extract", site.URL + "/plain.html"}, flagsNotForExtract...)...)
	contains(t, stdout, "btn-save")
}
