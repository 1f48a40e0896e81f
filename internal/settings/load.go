package settings

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"agentweb/internal/nearest"
)

const envPrefix = "AGENTWEB_"

// setting is one field of Settings. It is a pflag.Value that keeps what it is given until Load.
type setting struct {
	field reflect.StructField
	given []string
}

func declared() (all []*setting) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		if field.IsExported() {
			all = append(all, &setting{field: field})
		}
	}
	return all
}

func (s *setting) tag(name string) string { return s.field.Tag.Get(name) }
func (s *setting) name() string           { return s.tag("name") }
func (s *setting) variable() string {
	return envPrefix + strings.ToUpper(strings.ReplaceAll(s.name(), "-", "_"))
}

func (s *setting) String() string { return s.tag("default") }

func (s *setting) Set(text string) error {
	s.given = append(s.given, text)
	return nil
}

func (s *setting) Type() string {
	switch s.field.Type.Kind() {
	case reflect.Bool, reflect.Pointer:
		return "bool"
	case reflect.Int:
		return "int"
	case reflect.Slice:
		return "list"
	default:
		return "string"
	}
}

// Loader gathers settings from flags, the environment and a config file.
type Loader struct {
	settings []*setting
	config   string
}

// NewLoader adds a flag for each setting.
func NewLoader(flags *pflag.FlagSet) *Loader {
	l := &Loader{settings: declared()}
	flags.StringVar(&l.config, "config", "", "A JSON file with any of these settings")
	for _, s := range l.settings {
		flag := flags.VarPF(s, s.name(), "", s.help())
		if s.Type() == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
	return l
}

// NotForExtract names the settings that the help of extract leaves out.
func (l *Loader) NotForExtract() (names []string) {
	for _, s := range l.settings {
		if s.tag("extract") == "" {
			names = append(names, s.name())
		}
	}
	return names
}

func (s *setting) help() string {
	if choices := s.tag("enum"); choices != "" {
		return s.tag("help") + " (" + strings.ReplaceAll(choices, " ", ", ") + ")"
	}
	return s.tag("help")
}

// Defaults returns the settings with nothing given.
func Defaults() Settings {
	var all Settings
	for _, s := range declared() {
		if text := s.tag("default"); text != "" {
			_ = s.assign(&all, []string{text}) // a test holds the defaults valid
		}
	}
	return all
}

// Load applies the config file, the environment and the flags over base.
func (l *Loader) Load(base Settings) (Settings, error) {
	filed, err := l.readConfig()
	if err != nil {
		return base, err
	}
	base.inheritComposites()
	for _, s := range l.settings {
		values, source := s.given, "--"+s.name()
		if text := os.Getenv(s.variable()); values == nil && text != "" {
			values, source = []string{text}, s.variable()
		}
		if inFile, ok := filed[s]; values == nil && ok {
			values, source = inFile, s.name()+" in "+l.config
		}
		if values != nil && s.name() == "settle-ms" {
			base.settleGiven = true
		}
		if values == nil {
			s.inherit(&base)
		} else if err := s.assign(&base, values); err != nil {
			return base, fmt.Errorf("%s %w", source, err)
		}
	}
	return base, base.reconcile()
}

// inherit reads the variables of other programs. A value that makes no sense here was meant for them.
func (s *setting) inherit(into *Settings) {
	for variable := range strings.FieldsSeq(s.tag("also")) {
		if text := os.Getenv(variable); text != "" && s.assign(into, []string{text}) == nil {
			return
		}
	}
}

// inheritComposites reads those of Drisp Browser's variables that match no setting of ours one to one.
func (s *Settings) inheritComposites() {
	if host, port := os.Getenv("CEF_BRIDGE_HOST"), os.Getenv("CEF_BRIDGE_PORT"); host+port != "" {
		s.CDPURL = "http://" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), cmp.Or(port, "9223"))
	}
	if trim, err := strconv.ParseBool(os.Getenv("DRISP_BROWSER_TRIM_REGIONS")); err == nil && !trim {
		s.MaxTokens = 0
	}
}

// UnknownVariables names AGENTWEB_ variables that are no setting, each with the nearest that is.
func UnknownVariables() (warnings []string) {
	known := []string{envPrefix + "CONFIG"}
	for _, s := range declared() {
		known = append(known, s.variable())
	}
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, envPrefix) && !slices.Contains(known, name) {
			warnings = append(
				warnings,
				fmt.Sprintf("%s is no setting and is ignored. The nearest is %s", name, nearest.To(name, known)),
			)
		}
	}
	return warnings
}

func (s *setting) assign(into *Settings, values []string) error {
	target := reflect.ValueOf(into).Elem().FieldByIndex(s.field.Index)
	if s.Type() == "list" {
		return s.assignList(target, values)
	}
	if len(values) == 0 {
		return nil
	}
	text := strings.TrimSpace(values[len(values)-1])
	if s.name() == "browser-args" {
		text = strings.Join(values, " ")
	}
	switch s.Type() {
	case "bool":
		on := slices.Contains([]string{"true", "1", "yes", "on"}, strings.ToLower(text))
		if !on && !slices.Contains([]string{"false", "0", "no", "off"}, strings.ToLower(text)) {
			return fmt.Errorf("must be true or false, not %q", text)
		}
		if target.Kind() == reflect.Pointer {
			target.Set(reflect.ValueOf(&on))
		} else {
			target.SetBool(on)
		}
	case "int":
		var least, most int
		_, _ = fmt.Sscan(s.tag("range"), &least, &most) // every number declares its range
		number, err := strconv.Atoi(text)
		if err != nil || number < least || number > most {
			return fmt.Errorf("must be a whole number from %d to %d, not %q", least, most, text)
		}
		target.SetInt(int64(number))
	default:
		choice, err := s.choose(text)
		if err != nil {
			return err
		}
		target.SetString(choice)
	}
	return nil
}

func (s *setting) assignList(target reflect.Value, values []string) error {
	var list []string
	for _, value := range values {
		entries := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ';' })
		if s.tag("whole") != "" {
			entries = []string{value}
		}
		for _, entry := range entries {
			choice, err := s.choose(strings.TrimSpace(entry))
			if err != nil {
				return err
			}
			if choice != "" {
				list = append(list, choice)
			}
		}
	}
	target.Set(reflect.ValueOf(list))
	return nil
}

func (s *setting) choose(text string) (string, error) {
	choices := strings.Fields(s.tag("enum"))
	if len(choices) == 0 {
		return text, nil
	}
	if !slices.Contains(choices, strings.ToLower(text)) {
		return "", fmt.Errorf("must be one of %s, not %q", strings.Join(choices, ", "), text)
	}
	return strings.ToLower(text), nil
}

// reconcile resolves the settings that bear on each other.
func (s *Settings) reconcile() error {
	if s.Isolated {
		s.BrowserMode = "isolated"
	}
	s.CDPURL = cmp.Or(s.CDPEndpoint, s.CDPURL)
	if s.CDPURL != "" && s.WebDriverURL != "" {
		return errors.New("cdp-url and webdriver-url are both set. Give one")
	}
	if slices.ContainsFunc(s.CDPHeader, func(header string) bool { return !strings.Contains(header, ":") }) {
		return errors.New(`cdp-header must be a name and a value, such as "Authorization: Bearer abc"`)
	}
	if _, _, err := s.Viewport(); err != nil {
		return err
	}
	_, err := SplitArgs(s.BrowserArgs)
	return err
}

const referenceIntro = `# Settings

<!-- Generated from the declarations: UPDATE=1 go test ./internal/tools -->

A flag wins over a variable, and a variable over the JSON file that --config or AGENTWEB_CONFIG names. The file may have
comments, and its keys may be written as max-tokens, max_tokens or maxTokens. A list is separated by commas, or given by
repeating the flag. The variables after the first in a row are read only when ours is unset. So are CEF_BRIDGE_HOST and
CEF_BRIDGE_PORT, for cdp-url, and DRISP_BROWSER_TRIM_REGIONS=false, which lifts the budget.

The config file, the secrets, a storage state, an init script and a file of steps must be in UTF-8, or in UTF-16 with a
BOM. In browser-args, quotes group words and a backslash is an ordinary character.

`

// Reference writes docs/settings.md.
func Reference() string {
	var out strings.Builder
	out.WriteString(referenceIntro)
	out.WriteString("| Flag and config key | Variable | Default | Meaning |\n|---|---|---|---|\n")
	for _, s := range declared() {
		variables := strings.Join(append([]string{s.variable()}, strings.Fields(s.tag("also"))...), "`, `")
		fmt.Fprintf(&out, "| `%s` | `%s` | %s | %s |\n", s.name(), variables, s.tag("default"), s.help())
	}
	return out.String()
}
