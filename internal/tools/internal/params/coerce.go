package params

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"agentweb/internal/fault"
	"agentweb/internal/nearest"
	"agentweb/internal/reply"
)

const maxMagnitude = 1e9

// Bind fills an argument struct from what a client sent. It takes the forms that clients really
// send: numbers and booleans as strings, arrays and objects as JSON text, null for absent, any letter case.
func Bind(sent map[string]any, into any) error {
	return bindStruct(sent, reflect.ValueOf(into).Elem(), "")
}

func bindStruct(sent map[string]any, target reflect.Value, path string) error {
	all := Of(target.Type())
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	sent = withOwnNames(sent, names)
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if slices.Contains(names, name) {
			continue
		}
		if len(names) == 0 {
			return fault.Invalid("Unknown argument %q. This tool takes none.", reply.Cut(path+name, 80))
		}
		typed, known := reply.Cut(path+name, 80), strings.Join(names, ", ")
		if meant := nearest.To(name, names); nearest.IsClose(name, meant) {
			return fault.Invalid("Unknown argument %q; did you mean %q? The arguments are: %s.", typed, meant, known)
		}
		return fault.Invalid("Unknown argument %q. The arguments are: %s.", typed, known)
	}
	for _, p := range all {
		value := sent[p.Name]
		// Some clients fill every optional parameter with an empty string.
		if value == "" && (typeName(p.Type) != "string" || len(p.Enum) > 0) {
			value = nil
		}
		if value == nil && p.Default != "" {
			value = p.Default
		}
		if value == nil {
			if p.Required {
				return fault.Invalid("The argument %s is required.", path+p.Name)
			}
			continue
		}
		if err := p.bind(value, target.FieldByIndex(p.index), path+p.Name); err != nil {
			return err
		}
	}
	return nil
}

func (p Param) bind(value any, target reflect.Value, path string) error {
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return p.bind(value, target.Elem(), path)
	case reflect.Interface:
		if value != nil {
			target.Set(reflect.ValueOf(value))
		}
		return nil
	case reflect.String:
		return p.bindString(value, target, path)
	case reflect.Bool:
		on, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(fmt.Sprint(value))))
		if err != nil {
			return wrongType(path, "true or false", value)
		}
		target.SetBool(on)
		return nil
	case reflect.Int, reflect.Float64:
		return p.bindNumber(value, target, path)
	case reflect.Slice:
		return p.bindList(value, target, path)
	default:
		return p.bindObject(value, target, path)
	}
}

func (p Param) bindString(value any, target reflect.Value, path string) error {
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case float64:
		text = strconv.FormatFloat(value, 'f', -1, 64)
	case bool, int, json.Number:
		text = fmt.Sprint(value)
	default:
		return wrongType(path, "a string", value)
	}
	if len(p.Enum) > 0 {
		at := slices.IndexFunc(
			p.Enum,
			func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) },
		)
		if at < 0 {
			return wrongType(path, "one of "+strings.Join(p.Enum, ", "), value)
		}
		text = p.Enum[at]
	}
	target.SetString(text)
	return nil
}

func (p Param) bindNumber(value any, target reflect.Value, path string) error {
	least, most := -maxMagnitude, maxMagnitude
	wanted := map[reflect.Kind]string{reflect.Int: "a whole number", reflect.Float64: "a number"}[target.Kind()]
	if _, err := fmt.Sscan(p.bounds, &least, &most); err == nil {
		wanted += fmt.Sprintf(" from %.0f to %.0f", least, most)
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64)
	if err != nil || math.IsNaN(number) || number < least || number > most ||
		(target.Kind() == reflect.Int && number != math.Trunc(number)) {
		return wrongType(path, wanted, value)
	}
	if target.Kind() == reflect.Int {
		target.SetInt(int64(number))
	} else {
		target.SetFloat(number)
	}
	return nil
}

func (p Param) bindList(value any, target reflect.Value, path string) error {
	// Text for a field may itself be JSON.
	if target.Type() != reflect.TypeFor[OneOrMore]() {
		value = fromJSONText(value, "[")
	}
	list, isList := value.([]any)
	if !isList {
		// A lone value stands for a list of one.
		list = []any{value}
	}
	target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
	for i, entry := range list {
		if err := p.bind(entry, target.Index(i), fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func (p Param) bindObject(value any, target reflect.Value, path string) error {
	object, isObject := fromJSONText(value, "{").(map[string]any)
	if !isObject {
		return wrongType(path, "an object", value)
	}
	if target.Kind() == reflect.Struct {
		return bindStruct(object, target, path+".")
	}
	target.Set(reflect.MakeMap(target.Type()))
	for key, entry := range object {
		slot := reflect.New(target.Type().Elem()).Elem()
		if err := p.bind(entry, slot, path+"."+key); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(key), slot)
	}
	return nil
}

func fromJSONText(value any, opening string) any {
	var parsed any
	if text, ok := value.(string); ok && strings.HasPrefix(strings.TrimSpace(text), opening) &&
		json.Unmarshal([]byte(text), &parsed) == nil {
		return parsed
	}
	return value
}

// wrongType shows only a short scalar, since a misplaced object may hold a password.
func wrongType(path, wanted string, value any) error {
	got := "null"
	switch value.(type) {
	case nil:
	case map[string]any:
		got = "an object"
	case []any:
		got = "an array"
	default:
		if got = strconv.Quote(fmt.Sprint(value)); len(got) > 30 {
			got = "that text"
		}
	}
	return fault.Invalid("%s must be %s, not %s.", path, wanted, got)
}
