package tools

import (
	"reflect"
	"slices"

	"agentweb/internal/fault"
	"agentweb/internal/tools/internal/params"
)

// Command is a tool as the shell offers it.
type Command struct {
	Name, Help string
	// Options lists all of its parameters, and Positional those that may also be given by their place.
	Options    []Option
	Positional []Option
}

// Option is one parameter of a Command.
type Option struct {
	Name, Help, Default string
	Required            bool
	IsSwitch, IsList    bool
	// Kind is string, integer, number, boolean, array or object.
	Kind    string
	Choices []string
}

// mainOptional names the optional parameter that a tool is mostly called for, and that may stand last with no flag.
var mainOptional = map[string]string{
	"select": "value",
	"find":   "label",
	"drag":   "to_eid",
	"wait":   "text",
	"more":   "tool",
}

// Commands describes every tool.
func Commands() (all []Command) {
	for _, t := range sortedTools() {
		command := Command{Name: t.name, Help: t.help}
		var first, last []Option
		for _, p := range params.Of(t.args) {
			option := optionOf(p)
			command.Options = append(command.Options, option)
			switch {
			case p.Name == mainOptional[t.name]:
				last = append(last, option)
			case p.Name == "eid" && t.name != "wait":
				first = append(first, option)
			case p.Required:
				command.Positional = append(command.Positional, option)
			}
		}
		command.Positional = slices.Concat(first, command.Positional, last)
		all = append(all, command)
	}
	return all
}

func optionOf(p params.Param) Option {
	kind := params.SchemaOf(p.Type).Type
	return Option{
		Name: p.Name, Help: p.Help, Default: p.Default, Required: p.Required, Kind: kind, Choices: p.Enum,
		IsSwitch: kind == "boolean", IsList: p.Type.Kind() == reflect.Slice,
	}
}

// CheckArguments says what is wrong with a call's arguments, without a browser.
func CheckArguments(name string, sent map[string]any) error {
	t := table[name]
	if t == nil {
		return noSuchTool(name)
	}
	if _, _, err := t.bind(sent); err != nil {
		return fault.From(err)
	}
	return nil
}
