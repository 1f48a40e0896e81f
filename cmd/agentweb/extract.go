package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentweb/bridge"
	"agentweb/internal/address"
	"agentweb/internal/settings"
)

type extraction struct {
	format     string
	screenshot string
}

func extractCommand(loader *settings.Loader) *cobra.Command {
	var x extraction
	cmd := &cobra.Command{
		Use:   "extract URL|FILE...",
		Short: "Print pages as an agent sees them",
		Example: `  agentweb extract example.com
  agentweb extract localhost:3000 "saved page.html" --format json
  agentweb extract example.com --format markdown --max-tokens 0 --screenshot page.png`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if len(inputs) == 0 {
				return fmt.Errorf("give an address or a file, as in: %s example.com", cmd.CommandPath())
			}
			if x.format = strings.ToLower(x.format); !slices.Contains([]string{"xml", "json", "markdown"}, x.format) {
				return fmt.Errorf("--format must be xml, json or markdown, not %q", x.format)
			}
			loaded, err := load(loader, oneShotDefaults())
			if err != nil {
				return err
			}
			return x.run(cmd.Context(), loaded, inputs)
		},
	}
	cmd.Flags().StringVar(&x.format, "format", "xml", "xml, json (one line for each page) or markdown")
	const screenshotHelp = "Also save a picture to this .png or .jpg file, numbered if there are several pages"
	cmd.Flags().StringVar(&x.screenshot, "screenshot", "", screenshotHelp)
	cmd.SetHelpFunc(extractHelp(loader))
	return cmd
}

// oneShotDefaults are for commands that a person runs and that leave nothing behind.
func oneShotDefaults() settings.Settings {
	base := settings.Defaults()
	base.BrowserMode, base.Headless = "isolated", new(true)
	return base
}

func (x extraction) run(ctx context.Context, loaded settings.Settings, inputs []string) error {
	engine, err := bridge.NewEngine(loaded)
	if err != nil {
		return err
	}
	defer engine.Close()
	session := engine.NewSession(false)
	defer session.Close()
	var outcome error
	for i, input := range inputs {
		if len(inputs) > 1 && isTerminal(os.Stderr) {
			fmt.Fprintf(os.Stderr, "[%d/%d] %s\n", i+1, len(inputs), session.MaskText(input))
		}
		text, err := x.one(ctx, session, input, x.picturePath(i, len(inputs)))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "agentweb:", explain(session, err))
			outcome = errReported
		} else if _, err := fmt.Println(text); err != nil {
			return errReported
		}
	}
	return outcome
}

func explain(session *bridge.Session, err error) string {
	if known, ok := errors.AsType[*bridge.Error](err); ok {
		return session.Exit().Text(known.Message)
	}
	return session.MaskText(err.Error())
}

func (x extraction) picturePath(index, count int) string {
	if x.screenshot == "" || count == 1 {
		return x.screenshot
	}
	extension := filepath.Ext(x.screenshot)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(x.screenshot, extension), index+1, extension)
}

func (x extraction) one(ctx context.Context, session *bridge.Session, input, picture string) (text string, err error) {
	url, err := address.Parse(input)
	if err != nil {
		return "", err
	}
	err = session.With(ctx, bridge.Which{New: true, Leaving: true}, func(p *bridge.Page) (err error) {
		text, err = p.Extract(ctx, url, x.format, picture)
		return err
	})
	return text, err
}
