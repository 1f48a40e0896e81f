// Command agentweb gives AI agents a browser: an MCP server, shell commands, and one-shot extraction.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"agentweb/internal/nearest"
	"agentweb/internal/settings"
)

// version is set by the release script.
var version = "0.1.0"

// errReported is a failure that has been written to stderr already.
var errReported = errors.New("failed")

// gcPercent is half of Go's default. A large page is held for long, and collecting the rest takes little time.
const gcPercent = 50

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A reader that goes away must not kill the process before it has closed its browser.
	signal.Ignore(syscall.SIGPIPE)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "agentweb:", err)
		}
		if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "agentweb",
		Short: "A browser for AI agents: compact page states, checked actions, and only what changed",
		Example: `  agentweb extract example.com      show a page as an agent sees it
  agentweb navigate example.com     open it in a browser that stays for the next command
  agentweb mcp --headless           serve MCP on stdin and stdout`,
		Args:          refuseUnknownCommand,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	loader := settings.NewLoader(root.PersistentFlags())
	root.SetFlagErrorFunc(suggestFlag)
	serve := serveCommand(loader)
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if isTerminal(os.Stdin) {
			return cmd.Help()
		}
		return serve.RunE(cmd, args)
	}
	root.AddCommand(serve, extractCommand(loader), runCommand(loader), &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { fmt.Println("agentweb", version) },
	})
	root.AddCommand(setupCommands(loader)...)
	addShellCommands(root, loader)
	return root
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	if like := root.SuggestionsFor(args[0]); len(like) > 0 {
		return usage("unknown command %q. Did you mean %s?", args[0], strings.Join(like, " or "))
	}
	return usage("unknown command %q. `agentweb --help` lists them", args[0])
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w. The nearest is --%s", err, nearest.To(unknown.GetSpecifiedName(), names))
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// load reads the settings and starts logging to stderr.
func load(loader *settings.Loader, base settings.Settings) (settings.Settings, error) {
	loaded, err := loader.Load(base)
	if err != nil {
		return loaded, err
	}
	var level slog.Level
	if err := level.UnmarshalText([]byte(loaded.LogLevel)); err != nil {
		return loaded, err
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
	for _, warning := range settings.UnknownVariables() {
		slog.Warn(warning)
	}
	return loaded, nil
}
