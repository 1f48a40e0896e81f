package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"agentweb/internal/install/download"
)

func installBrowserCommand() *cobra.Command {
	var baseURL string
	cmd := &cobra.Command{
		Use:   "install-browser",
		Short: "Download Chrome for Testing, for a machine with no Chrome, Chromium or Edge",
		Example: `  agentweb install-browser
  agentweb install-browser --base-url http://localhost:8000/chrome-for-testing`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			release, err := download.Stable(cmd.Context(), baseURL)
			if err != nil {
				return err
			}
			if !release.Installed() {
				fmt.Fprintln(cmd.ErrOrStderr(), "Downloading Chrome for Testing", release.Version)
				bar := progressBar{out: io.Discard}
				if isTerminal(os.Stderr) {
					bar.out = os.Stderr
				}
				err := release.Install(cmd.Context(), bar.show)
				if bar.end(); err != nil {
					return err
				}
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Chrome for Testing %s is at %s\n", release.Version, release.Executable())
			advice, err := release.PrepareSandbox(cmd.Context())
			if advice != "" {
				fmt.Fprintln(cmd.OutOrStdout(), advice)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&baseURL, "base-url", download.OfficialIndex, "Where the index of versions is, for a mirror")
	return cmd
}

// progressBar redraws one line of a terminal, and only when its text changes.
type progressBar struct {
	out   io.Writer
	shown string
}

func (b *progressBar) show(done, total int64) {
	const width = 30
	line := fmt.Sprintf("%d MB", done>>20)
	if total > 0 {
		line = fmt.Sprintf(
			"[%-*s] %3d%%  %d of %d MB",
			width,
			strings.Repeat("#", int(done*width/total)),
			done*100/total,
			done>>20,
			total>>20,
		)
	}
	if line != b.shown {
		b.shown = line
		fmt.Fprint(b.out, "\r", line)
	}
}

func (b *progressBar) end() {
	if b.shown != "" {
		fmt.Fprintln(b.out)
	}
}
