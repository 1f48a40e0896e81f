package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func loadConfig(t *testing.T, content string) (Settings, error) {
	path := filepath.Join(t.TempDir(), "config.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AGENTWEB_CONFIG", path)
	t.Setenv("AGENTWEB_BROWSER_ARGS", "")
	return NewLoader(pflag.NewFlagSet("agentweb", pflag.ContinueOnError)).Load(Defaults())
}

func TestAConfigThatWouldBeMisreadIsRefused(t *testing.T) {
	for content, cause := range map[string]string{
		`{"cdp-header": {"Authorization": "Bearer abc"}}`: "cannot be a JSON object",
		`{"init-script": [{"path": "a.js"}]}`:             "cannot be a JSON object",
		`{"secrets": ["a.env", "b.env"]}`:                 "takes one value",
		`{"read-only": true, "readOnly": false}`:          "sets read-only twice",
	} {
		_, err := loadConfig(t, content)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, want %q", content, err, cause)
		}
	}
}

func TestAConfigThatIsOddButClearIsRead(t *testing.T) {
	got, err := loadConfig(t, `{"deny-tools": ["pdf", null], "browser-args": ["--a", "--b"], "secrets": ["a.env"],
"read-only": true, "readOnly": true}`)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.DenyTools, []string{"pdf"}) {
		t.Errorf("deny-tools is %q", got.DenyTools)
	}
	if got.BrowserArgs != "--a --b" || got.Secrets != "a.env" || !got.ReadOnly {
		t.Errorf("got %+v", got)
	}
}
