package params

import (
	"fmt"
	"reflect"
)

// Rewriter may change each text among the arguments. eid is the element that is named beside it, if any.
type Rewriter func(p Param, eid, text string) string

// Plain turns bound arguments back into JSON values, in their proper types and without the defaults.
func Plain(args any, rewrite Rewriter) map[string]any {
	object := reflect.ValueOf(args)
	plain, eid := map[string]any{}, ""
	if field := object.FieldByName("EID"); field.IsValid() {
		eid = field.String()
	}
	for _, p := range Of(object.Type()) {
		value := object.FieldByIndex(p.index)
		if !p.Required && ((p.Default == "" && value.IsZero()) || fmt.Sprint(value) == p.Default) {
			continue
		}
		plain[p.Name] = plainValue(value, func(text string) string { return rewrite(p, eid, text) }, rewrite)
	}
	return plain
}

func plainValue(value reflect.Value, text func(string) string, rewrite Rewriter) any {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if value.IsNil() {
			return nil
		}
		return plainValue(value.Elem(), text, rewrite)
	case reflect.String:
		return text(value.String())
	case reflect.Struct:
		return Plain(value.Interface(), rewrite)
	case reflect.Slice:
		list := make([]any, value.Len())
		for i := range list {
			list[i] = plainValue(value.Index(i), text, rewrite)
		}
		if len(list) == 1 && value.Type() == reflect.TypeFor[OneOrMore]() {
			return list[0]
		}
		return list
	case reflect.Map:
		object := map[string]any{}
		for key, entry := range value.Seq2() {
			object[key.String()] = plainValue(entry, text, rewrite)
		}
		return object
	default:
		return value.Interface()
	}
}
