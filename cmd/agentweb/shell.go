package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"agentweb/internal/daemon"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/settings"
	"agentweb/internal/tools"
)

const (
	browserGroup = "browser"
	otherGroup   = "other"
)

// usageError ends the program with status 2.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// shell is what the commands that reach the daemon share.
type shell struct {
	loader  *settings.Loader
	session string
	json    bool
}

// addShellCommands adds a command for each tool, and those for sessions.
func addShellCommands(root *cobra.Command, loader *settings.Loader) {
	root.AddGroup(&cobra.Group{ID: otherGroup, Title: "Commands:"})
	root.AddGroup(&cobra.Group{ID: browserGroup, Title: "In a browser that stays open:"})
	for _, cmd := range root.Commands() {
		cmd.GroupID = otherGroup
	}
	root.SetHelpCommandGroupID(otherGroup)
	root.SetCompletionCommandGroupID(otherGroup)
	s := &shell{loader: loader}
	commands := []*cobra.Command{s.sessionsCommand(), s.closeCommand()}
	for _, tool := range tools.Commands() {
		commands = append(commands, s.toolCommand(tool))
	}
	for _, cmd := range commands {
		cmd.GroupID = browserGroup
		cmd.Flags().StringVarP(&s.session, "session", "s", "", "A named session, with its own cookies and storage")
		cmd.Flags().BoolVar(&s.json, "json", false, "Print the reply as JSON")
		cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError{suggestFlag(cmd, err)} })
		cmd.SetHelpFunc(shellHelp)
		root.AddCommand(cmd)
	}
	root.AddCommand(&cobra.Command{
		Use: daemon.StartCommand, Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return daemon.Serve(cmd.Context(), version, os.Stdin, os.Stdout)
		},
	})
}

// shellHelp leaves out the settings, which would bury the few flags that are the command's own.
func shellHelp(cmd *cobra.Command, _ []string) {
	const form = "%s\n\nUsage:\n  %s\n\nExamples:\n%s\n\nFlags:\n%s\nThe settings in `agentweb --help` hold from the first command on.\n"
	fmt.Fprintf(cmd.OutOrStdout(), form, cmd.Short, cmd.UseLine(), cmd.Example, cmd.LocalFlags().FlagUsages())
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usage("%s takes no argument. Name a session with -s", cmd.Name())
	}
	return nil
}

func (s *shell) sessionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "sessions",
		Short:   "List the sessions and their pages.",
		Example: "  agentweb sessions --json",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.send(cmd, daemon.Request{Kind: daemon.List})
		},
	}
}

func (s *shell) closeCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use: "close", Short: "Close a session. The last one takes the browser along.", Args: noArguments,
		Example: "  agentweb close -s buyer\n  agentweb close --all",
		RunE: func(cmd *cobra.Command, _ []string) error {
			request := daemon.Request{Kind: daemon.Close}
			if all {
				request.Kind = daemon.CloseAll
			}
			if err := s.send(cmd, request); err != nil {
				return err
			}
			return daemon.AwaitEnd(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "Close every session, and end the daemon")
	return cmd
}

func (s *shell) send(cmd *cobra.Command, request daemon.Request) (err error) {
	if request.Settings, err = s.loader.Given(); err != nil {
		return usageError{err}
	}
	if s.session != "" {
		if request.Session, err = tools.SessionName(s.session); err != nil {
			return usageError{err}
		}
	}
	if request.Folder, err = os.Getwd(); err != nil {
		return fmt.Errorf("the working folder cannot be read: %w. Change to one that exists", err)
	}
	request.Build, request.JSON, request.CanAsk = daemon.BuildOf(version), s.json, isTerminal(os.Stderr)
	asked, err := request.Settings.Over(briefByDefault())
	if err != nil {
		return usageError{err}
	}
	// A program that reads JSON gets everything.
	request.Brief = asked.Brief && !s.json
	caller := daemon.Caller{
		Ask:  func(question string) bool { return askOnTerminal(cmd, question) },
		Warn: func(text string) { fmt.Fprintln(os.Stderr, "agentweb:", text) },
	}
	response, err := caller.Send(cmd.Context(), request)
	if errors.Is(err, daemon.ErrNotRunning) {
		response.Output, err = s.written(reply.Result("sessions").Int("count", 0)), nil
	}
	if err != nil {
		return err
	}
	if _, err := fmt.Println(response.Output); err != nil || response.Failed {
		return errReported
	}
	return nil
}

func briefByDefault() settings.Settings {
	base := settings.Inherited()
	base.Brief = true
	return base
}

// written is for a reply that holds nothing of any page.
func (s *shell) written(answer *reply.Node) string {
	exit := reply.Exit{Masker: &secrets.Vault{}}
	if s.json {
		return reply.CompactJSON(exit.Data(answer))
	}
	return exit.XML(answer)
}

// askOnTerminal does not read stdin, through which an agent could answer for the person.
func askOnTerminal(cmd *cobra.Command, question string) bool {
	terminal, err := os.Open(daemon.Terminal)
	if err != nil {
		return false
	}
	defer terminal.Close()
	// The question holds a page's words, which must not steer the terminal.
	printable := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, question)
	return newPrompter(cmd.Context(), terminal, os.Stderr).allows(printable)
}
