package main

import (
	"github.com/spf13/cobra"

	"agentweb/internal/settings"
)

// extractHelp shows only the flags that matter to extract. All commands share them, so they change only once this
// help has been asked for.
func extractHelp(loader *settings.Loader) func(*cobra.Command, []string) {
	return func(cmd *cobra.Command, args []string) {
		for _, name := range loader.NotForExtract() {
			cmd.Flag(name).Hidden = true
		}
		cmd.Flag("browser-mode").DefValue = oneShotDefaults().BrowserMode
		cmd.Flag("headless").Usage = "Run without a window (default true)"
		cmd.Root().HelpFunc()(cmd, args)
	}
}
