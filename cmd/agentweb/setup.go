package main

import (
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"agentweb/internal/install"
	"agentweb/internal/settings"
)

// setupCommands returns the commands that lead from a binary to a working agent.
func setupCommands(loader *settings.Loader) []*cobra.Command {
	commands := []*cobra.Command{
		installCommand(loader),
		uninstallCommand(),
		doctorCommand(loader),
		installBrowserCommand(),
	}
	// The root and its flags are known only once the commands have been added to it.
	cobra.OnInitialize(func() { completeFlagValues(commands[0].Root(), flagChoices()) })
	return commands
}

// flagChoices maps flags to the values that they take.
func flagChoices() map[string][]string {
	choices := map[string][]string{
		"harness": append(install.IDs(), allClients),
		"scope":   {string(install.User), string(install.Project)},
		"format":  {"xml", "json", "markdown"},
	}
	for field := range reflect.TypeFor[settings.Settings]().Fields() {
		if values := strings.Fields(field.Tag.Get("enum")); len(values) > 0 {
			choices[field.Tag.Get("name")] = values
		}
	}
	return choices
}

func completeFlagValues(cmd *cobra.Command, choices map[string][]string) {
	for name, values := range choices {
		// This fails for a command without the flag, and for a flag that is registered already.
		_ = cmd.RegisterFlagCompletionFunc(
			name,
			func(_ *cobra.Command, _ []string, typed string) (matches []string, _ cobra.ShellCompDirective) {
				listed := typed[:strings.LastIndexByte(typed, ',')+1]
				for _, value := range values {
					if strings.HasPrefix(listed+value, typed) {
						matches = append(matches, listed+value)
					}
				}
				return matches, cobra.ShellCompDirectiveNoFileComp
			},
		)
	}
	for _, sub := range cmd.Commands() {
		completeFlagValues(sub, choices)
	}
}
