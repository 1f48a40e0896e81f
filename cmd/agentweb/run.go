package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"agentweb/bridge"
	"agentweb/internal/settings"
	"agentweb/internal/tools"
)

func runCommand(loader *settings.Loader) *cobra.Command {
	var assignments []string
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a file of steps, a script, or a recording by its name, with no model",
		Example: `  agentweb run checkout.json --set email=ada@example.com
  agentweb run retry.js --set queue=mail
  agentweb run checkout --secrets .env --save-trace`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			values := map[string]string{}
			for _, assignment := range assignments {
				name, value, whole := strings.Cut(assignment, "=")
				if !whole {
					return errors.New("--set takes name=value")
				}
				values[strings.TrimSpace(name)] = value
			}
			loaded, err := load(loader, oneShotDefaults())
			if err != nil {
				return err
			}
			// The steps may upload what lies beside them.
			loaded.UploadRoot = append(loaded.UploadRoot, filepath.Dir(args[0]))
			engine, err := bridge.NewEngine(loaded)
			if err != nil {
				return err
			}
			defer engine.Close()
			toolbox, err := tools.New(engine, version)
			if err != nil {
				return err
			}
			return toolbox.Run(cmd.Context(), args[0], values, os.Stdout)
		},
	}
	cmd.Flags().
		StringArrayVar(&assignments, "set", nil, "A value for {{name}} in the steps or params.name in a script, as name=value")
	return cmd
}
