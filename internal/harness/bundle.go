package harness

import (
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// App bundles a script of test/apps with the npm packages that it imports, and returns the address of a page that runs it.
func (s *Site) App(name, html string) string {
	s.t.Helper()
	script := s.URL + "/" + name + ".js"
	if _, served := s.apps.LoadOrStore(name, true); !served {
		s.Serve("/"+name+".js", "text/javascript", Bundle(s.t, filepath.Join(Root(), "test", "apps", name)))
	}
	return s.Page(html + `<div id="app"></div><script src="` + script + `"></script>`)
}

// Bundle returns a script with all that it imports.
func Bundle(t testing.TB, entry string) string {
	t.Helper()
	result := api.Build(api.BuildOptions{
		EntryPoints:      []string{entry},
		Bundle:           true,
		JSX:              api.JSXAutomatic,
		MinifyWhitespace: true,
		Define: map[string]string{
			"process.env.NODE_ENV": `"production"`,
		},
		Loader: map[string]api.Loader{".css": api.LoaderText},
	})
	if len(result.Errors) > 0 {
		t.Fatalf(
			"%s does not bundle (scripts/test installs the packages): %s",
			entry,
			api.FormatMessages(result.Errors, api.FormatMessagesOptions{}),
		)
	}
	return string(result.OutputFiles[0].Contents)
}
