package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentweb/internal/daemon"
	"agentweb/internal/textfile"
	"agentweb/internal/tools"
)

const (
	fromStdin = "-"
	maxStdin  = 8 << 20
)

// samples fill in the examples. A parameter with none has its first choice, or its name.
var samples = map[string]string{
	"eid":     "btn-save",
	"to_eid":  "row-done",
	"url":     "localhost:3000",
	"text":    `"Zoë Berg"`,
	"key":     "Enter",
	"page_id": "p2",
	"value":   "Germany",
	"label":   "Invoice",
	"paths":   "report.pdf",
	"script":  "document.title",
	"accept":  "true",
	"code":    "- < retry.js",
	"query":   "tea",
	"message": `"Please sign in"`,
	"deltaY":  "300",
	"old":     "draft",
	"new":     "final",
	"fields":  `'[{"eid": "inp-name", "value": "Zoë"}]'`,
	"steps":   `'[{"tool": "click", "args": {"eid": "btn-save"}}]'`,
	"tool":    "get_html",
}

// fieldTools act on a field, which their examples show.
var fieldTools = map[string]string{
	"type":      "inp-name",
	"edit":      "inp-code",
	"select":    "sel-country",
	"upload":    "inp-file",
	"get_field": "inp-name",
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// flagName also takes a name as the tools spell it, such as page_id or fullPage.
func flagName(name string) string {
	return strings.ToLower(strings.ReplaceAll(wordStart.ReplaceAllString(name, "$1-$2"), "_", "-"))
}

// option is a parameter's flag. It keeps what it is given, for the tool to check.
type option struct {
	tools.Option
	given []string
}

func (o *option) String() string { return o.Default }
func (o *option) Set(text string) error {
	o.given = append(o.given, text)
	return nil
}

func (o *option) Type() string {
	return cmp.Or(
		map[string]string{"boolean": "bool", "integer": "int", "array": "list", "object": "json"}[o.Kind],
		o.Kind,
	)
}

func (s *shell) toolCommand(tool tools.Command) *cobra.Command {
	cmd := &cobra.Command{Use: tool.Name, Short: tool.Help, Example: "  agentweb " + tool.Name}
	if dashed := flagName(tool.Name); dashed != tool.Name {
		cmd.Aliases = []string{dashed}
	}
	for _, o := range tool.Positional {
		cmd.Use += " " + map[bool]string{true: "%s", false: "[%s]"}[o.Required]
		cmd.Use = fmt.Sprintf(cmd.Use, strings.ToUpper(o.Name))
		cmd.Example += " " + sampleOf(tool.Name, o)
	}
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if strings.ContainsAny(name, "_") || strings.ToLower(name) != name {
			name = flagName(name)
		}
		return pflag.NormalizedName(name)
	})
	options := map[string]*option{}
	for _, o := range tool.Options {
		// The shell has its own flag for the session.
		if o.Name != "session" {
			options[o.Name] = addOption(cmd, o)
		}
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return completeArgument(tool, len(args))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sent, err := argumentsOf(tool, options, args)
		if err == nil {
			err = tools.CheckArguments(tool.Name, sent)
		}
		if err != nil {
			return usage("%s\nUsage: %s", strings.TrimSuffix(err.Error(), "."), cmd.UseLine())
		}
		return s.send(cmd, daemon.Request{Kind: daemon.Call, Tool: tool.Name, Args: sent})
	}
	return cmd
}

func sampleOf(tool string, o tools.Option) string {
	switch {
	case o.Name == "eid" && fieldTools[tool] != "":
		return fieldTools[tool]
	case len(o.Choices) > 0:
		return o.Choices[0]
	}
	return cmp.Or(samples[o.Name], strings.ToUpper(o.Name))
}

func addOption(cmd *cobra.Command, declared tools.Option) *option {
	o, help := &option{Option: declared}, declared.Help
	if len(o.Choices) > 0 {
		help = strings.TrimSpace(help + " (" + strings.Join(o.Choices, ", ") + ")")
	}
	flag := cmd.Flags().VarPF(o, flagName(o.Name), "", help)
	if o.IsSwitch {
		flag.NoOptDefVal = "true"
	}
	if len(o.Choices) > 0 {
		// It fails only for a flag that does not exist.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(o.Choices, cobra.ShellCompDirectiveNoFileComp))
	}
	return o
}

func completeArgument(tool tools.Command, given int) (choices []string, _ cobra.ShellCompDirective) {
	for i, o := range tool.Positional {
		if o.Name == "paths" && given >= i {
			return nil, cobra.ShellCompDirectiveDefault
		}
		// An optional eid before it may have been left out.
		if i == given || (i == given+1 && !tool.Positional[0].Required) {
			choices = append(choices, o.Choices...)
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

// argumentsOf joins the flags and the words of a command line into a tool's arguments.
func argumentsOf(tool tools.Command, options map[string]*option, words []string) (map[string]any, error) {
	places := slices.DeleteFunc(
		slices.Clone(tool.Positional),
		func(o tools.Option) bool { return options[o.Name].given != nil },
	)
	required := 0
	for _, o := range places {
		if o.Required {
			required++
		}
	}
	if len(places) > 0 && !places[0].Required && len(words) <= required {
		places = places[1:]
	}
	for i, word := range words {
		if len(places) == 0 || (i >= len(places) && !places[len(places)-1].IsList) {
			return nil, fmt.Errorf(
				"%s takes no more than %d arguments. Put quotes around text with spaces",
				tool.Name,
				len(places),
			)
		}
		_ = options[places[min(i, len(places)-1)].Name].Set(word) // it takes any text
	}
	sent, stdinUsed := map[string]any{}, false
	for name, o := range options {
		var values []any
		for _, text := range o.given {
			// The minus key is no request for stdin.
			if text == fromStdin && name != "key" {
				var err error
				if text, err = readStdin(stdinUsed); err != nil {
					return nil, err
				}
				stdinUsed = true
			}
			values = append(values, text)
		}
		if len(values) > 1 && o.IsList {
			sent[name] = values
		} else if len(values) > 0 {
			sent[name] = values[len(values)-1]
		}
	}
	return sent, nil
}

// readStdin drops the line end that a file or a here-document ends with.
func readStdin(used bool) (string, error) {
	if used {
		return "", fmt.Errorf("only one argument can be %s, which reads stdin", fromStdin)
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, maxStdin+1))
	if err != nil || len(data) > maxStdin {
		return "", fmt.Errorf("stdin must be readable, and at most %d MB", maxStdin>>20)
	}
	text, err := textfile.Decode("stdin", data)
	return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), err
}
