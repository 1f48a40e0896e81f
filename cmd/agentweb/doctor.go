package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"agentweb/bridge"
	"agentweb/internal/install"
	"agentweb/internal/settings"
)

const browserCheckTimeout = 90 * time.Second

func doctorCommand(loader *settings.Loader) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show what each MCP client has of agentweb, and try the browser",
		Example: `  agentweb doctor
  agentweb doctor --browser msedge`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := cmd.OutOrStdout()
			fmt.Fprintf(out, "agentweb %s on %s/%s\n\n", version, runtime.GOOS, runtime.GOARCH)
			problems := reportClients(out)
			started := time.Now()
			if product, err := tryBrowser(cmd.Context(), loader); err != nil {
				fmt.Fprintln(out, "Browser: failed")
				problems = append(problems, err)
			} else {
				fmt.Fprintf(out, "Browser: ok, it opened a page in %.1f s\n", time.Since(started).Seconds())
				fmt.Fprintf(out, "Version: %s; the oldest that works is %d\n", product, bridge.OldestChrome)
			}
			for _, problem := range problems {
				fmt.Fprintln(cmd.ErrOrStderr(), "agentweb:", problem)
			}
			if len(problems) > 0 {
				return errReported
			}
			return nil
		},
	}
}

func reportClients(out io.Writer) (problems []error) {
	clients, err := install.Clients()
	if err != nil {
		return []error{err}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CLIENT\tFOUND\tSERVER\tSKILL")
	registered := false
	for _, c := range clients {
		status, found := install.Inspect(c), "no"
		if c.Detected() {
			found = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Name, found, status.Server, status.Skill)
		problems = append(problems, status.Problems...)
		registered = registered || status.Server != install.Absent
	}
	table.Flush()
	if fmt.Fprintln(out); !registered {
		fmt.Fprintln(out, "No client has the server yet. Run `agentweb install`.")
	}
	return problems
}

// tryBrowser is isolated and headless whatever the settings say, so that it disturbs no browser in use.
func tryBrowser(ctx context.Context, loader *settings.Loader) (product string, _ error) {
	loaded, err := load(loader, settings.Defaults())
	if err != nil {
		return "", err
	}
	loaded.BrowserMode, loaded.Headless = "isolated", new(true)
	engine, err := bridge.NewEngine(loaded)
	if err != nil {
		return "", err
	}
	defer engine.Close()
	session := engine.NewSession(true)
	defer session.Close()
	ctx, cancel := context.WithTimeout(ctx, browserCheckTimeout)
	defer cancel()
	_, err = session.Open(ctx, "about:blank")
	return session.Product(), err
}
