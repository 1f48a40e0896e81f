// This file is laid over cmd/agentweb, which then describes itself and ends. Unlike --help, it sees what is hidden.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentweb/internal/settings"
)

func init() {
	switch os.Args[1] {
	case "flags":
		root := rootCommand()
		root.InitDefaultHelpCmd()
		root.InitDefaultCompletionCmd()
		root.InitDefaultVersionFlag()
		describeFlags(root, root.Name())
	case "settings":
		describeSettings()
	}
	os.Exit(0)
}

// describeFlags prints a line for each flag of each command: command, flag, shorthand, type and default.
func describeFlags(cmd *cobra.Command, path string) {
	describe := func(flag *pflag.Flag) {
		fmt.Printf("%s,%s,%s,%s,%s\n", path, flag.Name, flag.Shorthand, flag.Value.Type(), flag.DefValue)
	}
	cmd.InitDefaultHelpFlag()
	cmd.LocalFlags().VisitAll(describe)
	cmd.InheritedFlags().VisitAll(describe)
	for _, sub := range cmd.Commands() {
		for _, name := range append([]string{sub.Name()}, sub.Aliases...) {
			describeFlags(sub, path+" "+name)
		}
	}
}

func describeSettings() {
	var all []map[string]any
	for field := range reflect.TypeFor[settings.Settings]().Fields() {
		name := field.Tag.Get("name")
		variable := "AGENTWEB_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		all = append(all, map[string]any{
			"name":      name,
			"type":      field.Type.String(),
			"default":   field.Tag.Get("default"),
			"variables": strings.Fields(variable + " " + field.Tag.Get("also")),
			"values":    strings.Fields(field.Tag.Get("enum") + " " + field.Tag.Get("range")),
		})
	}
	text, _ := json.MarshalIndent(all, "", "  ")
	fmt.Println(string(text))
}
