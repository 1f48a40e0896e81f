// Package params derives a tool's schema, coercion and documentation from its argument struct.
//
// Field tags: json (the name), help, required, enum, default, holds, and range ("least most").
package params

import (
	"encoding/json"
	"reflect"
	"strings"
)

// OneOrMore is text, or a list of texts. Its schema says string, since a union is not portable.
type OneOrMore []string

// Param is one parameter of a tool.
type Param struct {
	Name, Help, Default string
	// Holds is typed for text that goes into a field, and secret for what must never be written down.
	Holds    string
	Required bool
	Enum     []string
	Type     reflect.Type

	bounds string
	index  []int
}

// Of lists the parameters of an argument struct, those of embedded structs last.
func Of(args reflect.Type) []Param {
	var own, inherited []Param
	for _, field := range reflect.VisibleFields(args) {
		tag := field.Tag
		if field.Anonymous {
			continue
		}
		name, _, _ := strings.Cut(tag.Get("json"), ",")
		p := Param{
			Name:     name,
			Holds:    tag.Get("holds"),
			Help:     tag.Get("help"),
			Default:  tag.Get("default"),
			Required: tag.Get("required") != "",
			Enum:     strings.Fields(tag.Get("enum")),
			Type:     field.Type,
			bounds:   tag.Get("range"),
			index:    field.Index,
		}
		if p.Type.Kind() == reflect.Pointer {
			p.Type = p.Type.Elem()
		}
		if len(field.Index) > 1 {
			inherited = append(inherited, p)
		} else {
			own = append(own, p)
		}
	}
	return append(own, inherited...)
}

// Schema is the portable part of JSON Schema: no references, unions or formats.
type Schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
	// Some clients send no keys for an object that declares none, unless it is marked open.
	Open bool `json:"additionalProperties,omitempty"`
}

// SchemaOf returns the schema of a type.
func SchemaOf(t reflect.Type) *Schema {
	schema := &Schema{Type: typeName(t)}
	switch t.Kind() {
	case reflect.Slice:
		if schema.Type == "array" {
			schema.Items = SchemaOf(t.Elem())
		}
	case reflect.Map:
		schema.Properties, schema.Open = map[string]*Schema{}, true
	case reflect.Struct:
		schema.Properties = map[string]*Schema{}
		for _, p := range Of(t) {
			schema.Properties[p.Name] = p.schema()
			if p.Required {
				schema.Required = append(schema.Required, p.Name)
			}
		}
	default:
	}
	return schema
}

func (p Param) schema() *Schema {
	schema := SchemaOf(p.Type)
	schema.Description = p.Help
	if schema.Items != nil {
		schema.Items.Enum = p.Enum
	} else {
		schema.Enum = p.Enum
	}
	// An enum's default is its first value, which needs no saying.
	if p.Default != "" && p.Type.Kind() != reflect.String {
		schema.Default = json.RawMessage(p.Default)
	}
	return schema
}

// typeName is the JSON Schema name of a type.
func typeName(t reflect.Type) string {
	if t == reflect.TypeFor[OneOrMore]() {
		return "string"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.Int:
		return "integer"
	case reflect.Float64:
		return "number"
	case reflect.Slice:
		return "array"
	case reflect.Map, reflect.Struct:
		return "object"
	default:
		return "string"
	}
}

// Signature describes a parameter in a few words, such as `limit=25` or `action*: list|clear`.
func (p Param) Signature() string {
	text := p.Name
	if p.Required {
		text += "*"
	}
	switch {
	case len(p.Enum) > 0:
		text += ": " + strings.Join(p.Enum, "|")
	case p.Default != "":
		text += "=" + p.Default
	case p.Type.Kind() != reflect.String:
		text += ": " + typeName(p.Type)
	}
	if p.Help != "" {
		text += " (" + p.Help + ")"
	}
	return text
}
