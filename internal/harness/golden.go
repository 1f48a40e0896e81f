package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Golden compares text with a file. With UPDATE=1 in the environment it writes the file instead.
func Golden(t testing.TB, path, text string) {
	t.Helper()
	if strings.TrimSpace(text) == "" {
		t.Fatalf("the text for %s is empty", filepath.Base(path))
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); string(want) != text {
		t.Errorf("%s differs. If this is right, run the test with UPDATE=1:\n%s", filepath.Base(path), text)
	}
}

// EachFixture runs a test on each page that both the offline and the browser tests read, and compares the regions that it returns.
func EachFixture(t *testing.T, regions func(t *testing.T, html string) string) {
	pages, _ := filepath.Glob(filepath.Join(Root(), "test", "testdata", "fixtures", "*.html"))
	if len(pages) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			html, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			Golden(t, strings.TrimSuffix(page, "html")+"xml", regions(t, string(html))+"\n")
		})
	}
}
