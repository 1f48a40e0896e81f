package download

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"agentweb/internal/cft"
)

func TestAppArmorGetsAProfileOnlyWhereItRestricts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("AppArmor is for Linux")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	defer func(usual string) { userNamespaceRule = usual }(userNamespaceRule)
	userNamespaceRule = filepath.Join(t.TempDir(), "rule")
	if advice, err := (Release{}).PrepareSandbox(t.Context()); advice != "" || err != nil {
		t.Fatalf("with no rule: %q, %v", advice, err)
	}
	if err := os.WriteFile(userNamespaceRule, []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	advice, err := Release{}.PrepareSandbox(t.Context())
	profile, _ := os.ReadFile(filepath.Join(cft.Dir(), "agentweb-chrome"))
	if err != nil || !strings.Contains(advice, "apparmor_parser") || !strings.Contains(string(profile), cft.Dir()+"/*/chrome-linux") {
		t.Errorf("got %q, %v and the profile %s", advice, err, profile)
	}
}
