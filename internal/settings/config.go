package settings

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"agentweb/internal/nearest"
	"agentweb/internal/textfile"
)

// readConfig returns the values that the config file gives, as flags would give them.
func (l *Loader) readConfig() (map[*setting][]string, error) {
	if l.config == "" {
		l.config = os.Getenv(envPrefix + "CONFIG")
	}
	if l.config == "" {
		return nil, nil
	}
	var raw map[string]any
	if err := textfile.ReadJSON(l.config, &raw); err != nil {
		return nil, err
	}
	delete(raw, "$schema")
	filed := map[*setting][]string{}
	for _, key := range slices.Sorted(maps.Keys(raw)) {
		s, err := l.settingOf(key)
		if err != nil {
			return nil, err
		}
		if raw[key] == nil {
			continue
		}
		values, err := texts(raw[key])
		if err != nil {
			return nil, fmt.Errorf("%s in %s %w", key, l.config, err)
		}
		if len(values) > 1 && s.Type() != "list" && s.name() != "browser-args" {
			return nil, fmt.Errorf("%s in %s takes one value, not a list", key, l.config)
		}
		earlier, repeated := filed[s]
		if repeated && !slices.Equal(earlier, values) {
			return nil, fmt.Errorf("%s sets %s twice, once as %q. Keep one", l.config, s.name(), key)
		}
		filed[s] = values
	}
	return filed, nil
}

func (l *Loader) settingOf(key string) (*setting, error) {
	var names []string
	for _, s := range l.settings {
		if plainKey(s.name()) == plainKey(key) {
			return s, nil
		}
		names = append(names, s.name())
	}
	return nil, fmt.Errorf("%s has the unknown setting %q. The nearest is %q", l.config, key, nearest.To(key, names))
}

// plainKey makes one key of max-tokens, max_tokens and maxTokens.
func plainKey(key string) string {
	return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(key))
}

func texts(value any) ([]string, error) {
	switch value := value.(type) {
	case nil:
		return nil, nil
	case map[string]any:
		return nil, errors.New("cannot be a JSON object. Write it as the flag takes it")
	case []any:
		all := []string{}
		for _, entry := range value {
			more, err := texts(entry)
			if err != nil {
				return nil, err
			}
			all = append(all, more...)
		}
		return all, nil
	case float64:
		return []string{strconv.FormatFloat(value, 'f', -1, 64)}, nil
	default:
		return []string{fmt.Sprint(value)}, nil
	}
}
