package released

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"agentweb/internal/settings"
)

type setting struct {
	Name, Type, Default string
	Variables           []string
	// Values are the choices of an enum, or the ends of a range.
	Values []string
}

// samples returns values that the release took. At least one differs from the default.
func (s setting) samples() []string {
	switch {
	case len(s.Values) > 0:
		return s.Values
	case strings.HasSuffix(s.Type, "bool"):
		return []string{"true", "false"}
	case s.Name == "viewport-size":
		return []string{"800x600"}
	}
	return []string{"name: value"} // a header needs the colon, and the others take any text
}

// configKeys returns max-tokens, max_tokens and maxTokens.
func (s setting) configKeys() []string {
	words := strings.Split(s.Name, "-")
	camel := words[0]
	for _, word := range words[1:] {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return []string{s.Name, strings.Join(words, "_"), camel}
}

// valueIn is invalid for a setting that is gone.
func (s setting) valueIn(loaded settings.Settings) reflect.Value {
	for field, value := range reflect.ValueOf(loaded).Fields() {
		if field.Tag.Get("name") == s.Name {
			return value
		}
	}
	return reflect.Value{}
}

func (s setting) expect(t *testing.T, source, want string, loaded settings.Settings) {
	t.Helper()
	got := strings.Trim(fmt.Sprint(reflect.Indirect(s.valueIn(loaded))), "[]")
	if got != want {
		t.Errorf("%s makes %s %q, want %q", source, s.Name, got, want)
	}
}

func load(t *testing.T, args ...string) settings.Settings {
	t.Helper()
	flags := pflag.NewFlagSet("agentweb", pflag.ContinueOnError)
	loader := settings.NewLoader(flags)
	must(t, flags.Parse(args))
	loaded, err := loader.Load(settings.Defaults())
	must(t, err)
	return loaded
}

func loadWithVariable(t *testing.T, name, value string) settings.Settings {
	t.Helper()
	t.Setenv(name, value)
	defer t.Setenv(name, "")
	return load(t)
}

func writeConfig(t *testing.T, key, value string) string {
	data, err := json.Marshal(map[string]string{key: value})
	must(t, err)
	path := filepath.Join(t.TempDir(), "config.json")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// eachSetting runs a test on each released setting, with none of their variables set.
func eachSetting(t *testing.T, test func(t *testing.T, s setting)) {
	eachRelease(t, func(t *testing.T, release string) {
		all := readList[setting](t, release, "settings.json")
		for _, s := range all {
			for _, variable := range s.Variables {
				t.Setenv(variable, "")
			}
		}
		for _, s := range all {
			t.Run(s.Name, func(t *testing.T) { test(t, s) })
		}
	})
}

func TestReleasedSettingsKeepTheirDefaults(t *testing.T) {
	eachSetting(t, func(t *testing.T, s setting) {
		loaded := load(t)
		value := s.valueIn(loaded)
		switch {
		case !value.IsValid():
			t.Error("it is gone")
		case s.Default != "":
			s.expect(t, "the default", s.Default, loaded)
		case !value.IsZero():
			t.Errorf("it had no default, and has %v", reflect.Indirect(value))
		}
	})
}

func TestReleasedSettingsAreReadFromFlagsVariablesAndTheConfigFile(t *testing.T) {
	eachSetting(t, func(t *testing.T, s setting) {
		for _, value := range s.samples() {
			s.expect(t, "the flag", value, load(t, "--"+s.Name+"="+value))
			for _, variable := range s.Variables {
				s.expect(t, variable, value, loadWithVariable(t, variable, value))
			}
			for _, key := range s.configKeys() {
				s.expect(t, "the key "+key, value, load(t, "--config", writeConfig(t, key, value)))
			}
		}
	})
}

// No field declares these, so they cannot be captured. They date from 0.1.0.
func TestVariablesThatMatchNoOneSettingAreRead(t *testing.T) {
	for _, c := range []struct{ variable, value, setting, want string }{
		{"AGENTWEB_CONFIG", writeConfig(t, "device", "iPhone 15"), "device", "iPhone 15"},
		{"CEF_BRIDGE_HOST", "localhost", "cdp-url", "http://localhost:9223"},
		{"CEF_BRIDGE_PORT", "9333", "cdp-url", "http://127.0.0.1:9333"},
		{"DRISP_BROWSER_TRIM_REGIONS", "false", "max-tokens", "0"},
	} {
		setting{Name: c.setting}.expect(t, c.variable, c.want, loadWithVariable(t, c.variable, c.value))
	}
}
