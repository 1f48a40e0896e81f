package nearest

import (
	"strings"
	"testing"
)

func TestTo(t *testing.T) {
	names := []string{"press", "click", "get_table", "search_network_calls", "fullPage"}
	for typed, want := range map[string]string{
		"clik":                                 "click",
		"get_tabel":                            "get_table",
		"FULLPAGE":                             "fullPage",
		"clíck":                                "click",
		"network":                              "search_network_calls",
		"get_table" + strings.Repeat("語", 1e6): "get_table",
	} {
		got := To(typed, names)
		if got != want {
			t.Errorf("%.20q gives %q, want %q", typed, got, want)
		}
	}
}

func TestWithNoNamesNoneIsNearest(t *testing.T) {
	got := To("click", nil)
	if got != "" {
		t.Errorf("got %q", got)
	}
}
