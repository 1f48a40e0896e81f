package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentweb/internal/install"
	"agentweb/internal/settings"
)

// entrySettings go into a client's entry. The others may be secrets or relative paths, and go in a config file.
var entrySettings = []string{"browser-mode", "isolated", "headless", "cdp-url", "config"}

func installCommand(loader *settings.Loader) *cobra.Command {
	var r registration
	var pin bool
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the server and its skill with your MCP clients",
		Long: `Register the server and its skill with your MCP clients.

--browser-mode, --headless, --cdp-url and --config are written into each entry.
A file is backed up before it is changed, and one that cannot be parsed is left as it is.`,
		Example: `  agentweb install                  choose among the clients that are found
  agentweb install --harness all --dry-run
  agentweb install --harness claude-code,cursor --project --headless --yes`,
		Args: func(cmd *cobra.Command, args []string) error {
			if pin && len(args) == 1 {
				return nil
			}
			return cobra.NoArgs(cmd, args)
		},
		RunE: func(cmd *cobra.Command, pinned []string) error {
			if len(pinned) == 1 && strings.TrimPrefix(pinned[0], "v") != version {
				const notice = "This binary is version %s, and is pinned in place of %s. Install that one to pin it.\n"
				fmt.Fprintf(cmd.OutOrStdout(), notice, version, pinned[0])
			}
			flags, err := entryFlags(cmd, loader)
			if err != nil {
				return err
			}
			launch, err := install.NewLaunch(pin, version, flags)
			if err != nil {
				return err
			}
			if launch.Pinned && !pin {
				fmt.Fprintf(
					cmd.OutOrStdout(),
					"agentweb is not on PATH, so clients will start %s. Run install again if you move it.\n",
					launch.Path,
				)
			}
			r.plan = func(c install.Client, scope install.Scope, _ ...install.Client) []install.Change {
				return install.Install(c, scope, launch)
			}
			r.afterwards = "Restart each client to load the server. `agentweb doctor` checks the set-up."
			return r.run(cmd)
		},
	}
	r.addFlags(cmd)
	cmd.Flags().
		BoolVar(&pin, "pin", false, "Register this very binary, and not the agentweb on PATH. A version may follow")
	return cmd
}

// entryFlags returns the settings given on the command line. Those from the environment are not made lasting.
func entryFlags(cmd *cobra.Command, loader *settings.Loader) (flags []install.Flag, err error) {
	cmd.InheritedFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains(entrySettings, flag.Name) {
			err = fmt.Errorf(
				"install does not write --%s into an entry. Put that setting in a JSON file, and give --config FILE",
				flag.Name,
			)
		}
	})
	if err != nil {
		return nil, err
	}
	loaded, err := load(loader, settings.Defaults())
	if err != nil {
		return nil, err
	}
	given := func(name string) bool {
		flag := cmd.Flags().Lookup(name)
		return flag != nil && flag.Changed
	}
	if given("browser-mode") || (given("isolated") && loaded.Isolated) {
		flags = append(flags, install.Flag{Name: "browser-mode", Value: loaded.BrowserMode})
	}
	if given("headless") {
		flags = append(flags, install.Flag{Name: "headless", Value: settingText(loaded, "headless"), Switch: true})
	}
	if given("cdp-url") {
		flags = append(flags, install.Flag{Name: "cdp-url", Value: settingText(loaded, "cdp-url")})
	}
	if given("config") {
		// Clients start the server in folders of their own choosing.
		path := cmd.Flags().Lookup("config").Value.String()
		if path != "" {
			path, err = filepath.Abs(path)
		}
		flags = append(flags, install.Flag{Name: "config", Value: path})
	}
	return flags, err
}

func settingText(loaded settings.Settings, name string) string {
	for field, value := range reflect.ValueOf(loaded).Fields() {
		if field.Tag.Get("name") == name {
			return fmt.Sprint(reflect.Indirect(value))
		}
	}
	return ""
}
