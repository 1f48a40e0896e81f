package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"agentweb/internal/install"
)

const allClients = "all"

// registration is what install and uninstall share: choose clients, show the changes, ask, apply.
type registration struct {
	// plan is also told the clients that were not chosen.
	plan       func(c install.Client, scope install.Scope, others ...install.Client) []install.Change
	removing   bool
	afterwards string

	harness                      []string
	scope                        string
	global, project, dryRun, yes bool

	known []install.Client
	out   io.Writer
	// person is nil when nobody is to be asked.
	person *prompter
}

func (r *registration) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(
		&r.harness,
		"harness",
		nil,
		"Clients ("+strings.Join(install.IDs(), ", ")+"), or all that are found",
	)
	flags.StringVar(&r.scope, "scope", "", "user (the default) for all your projects, or project for the working folder")
	flags.BoolVar(&r.global, "global", false, "Short for --scope user")
	flags.BoolVar(&r.project, "project", false, "Short for --scope project")
	flags.BoolVar(&r.dryRun, "dry-run", false, "Show the changes and make none")
	flags.BoolVarP(&r.yes, "yes", "y", false, "Ask nothing. Without --harness, take all clients that are found")
}

func (r *registration) run(cmd *cobra.Command) error {
	r.out = cmd.OutOrStdout()
	if r.person == nil && !r.yes && !r.dryRun && isTerminal(os.Stdin) {
		r.person = newPrompter(cmd.Context(), os.Stdin, r.out)
	}
	var err error
	if r.known, err = install.Clients(); err != nil {
		return err
	}
	scope, err := r.chooseScope()
	if err != nil {
		return err
	}
	clients, err := r.chooseClients(scope)
	if err != nil {
		return err
	}
	if len(clients) == 0 {
		fmt.Fprintf(r.out, "No client has agentweb in the %s scope.\n", scope)
		return nil
	}
	if r.dryRun || r.person != nil {
		changes := r.gather(clients, scope, false)
		printChanges(r.out, changes)
		if r.dryRun || !slices.ContainsFunc(changes, install.Change.Writes) {
			fmt.Fprintln(r.out, "Nothing was changed.")
			return refusals(cmd, changes)
		}
		if err := r.person.confirm("Make these changes?"); err != nil {
			return err
		}
	}
	// Planned again, since a running client may have rewritten its file while the person read.
	changes := r.gather(clients, scope, true)
	if r.person == nil {
		printChanges(r.out, changes)
	}
	if slices.ContainsFunc(changes, install.Change.Writes) {
		fmt.Fprintln(r.out, r.afterwards)
	}
	return refusals(cmd, changes)
}

func (r *registration) gather(clients []install.Client, scope install.Scope, apply bool) (all []install.Change) {
	for _, c := range clients {
		for _, change := range r.plan(c, scope, r.besides(clients...)...) {
			if apply {
				change.Err = change.Apply()
			}
			if all = append(all, change); change.Err != nil {
				break
			}
		}
	}
	return all
}

func (r *registration) besides(chosen ...install.Client) []install.Client {
	return slices.DeleteFunc(slices.Clone(r.known), func(c install.Client) bool { return hasClient(chosen, c) })
}

func hasClient(clients []install.Client, c install.Client) bool {
	return slices.ContainsFunc(clients, func(other install.Client) bool { return other.ID == c.ID })
}

func (r *registration) chooseScope() (install.Scope, error) {
	user, project := r.global, r.project
	switch install.Scope(strings.ToLower(r.scope)) {
	case install.User, "global":
		user = true
	case install.Project:
		project = true
	case "":
	default:
		return "", fmt.Errorf("--scope must be user or project, not %q", r.scope)
	}
	if user && project {
		return "", errors.New(
			"the flags ask for both the user and the project scope. Give one of --scope, --global and --project",
		)
	}
	if !user && !project && r.person != nil {
		picked, err := r.person.pick("Where?", []string{"In all your projects", "In this folder only"}, []int{0}, false)
		if err != nil {
			return "", err
		}
		project = picked[0] == 1
	}
	if project {
		return install.Project, nil
	}
	return install.User, nil
}

func (r *registration) chooseClients(scope install.Scope) (chosen []install.Client, err error) {
	names := slices.DeleteFunc(r.harness, func(name string) bool { return strings.TrimSpace(name) == "" })
	if len(names) == 0 {
		if r.person != nil {
			return r.askForClients(scope)
		}
		if !r.yes && !r.dryRun {
			return nil, errors.New(
				"there is no terminal to ask on. Name clients with --harness, or give --yes for all that are found",
			)
		}
		names = []string{allClients}
	}
	for _, name := range names {
		more, err := r.resolve(strings.TrimSpace(name), scope)
		if err != nil {
			return nil, err
		}
		for _, c := range more {
			if !hasClient(chosen, c) {
				chosen = append(chosen, c)
			}
		}
	}
	if len(chosen) == 0 && !r.removing {
		return nil, fmt.Errorf(
			"no client with a %s scope was found. Name one with --harness: %s",
			scope,
			strings.Join(install.IDs(), ", "),
		)
	}
	return chosen, nil
}

func (r *registration) resolve(name string, scope install.Scope) (found []install.Client, err error) {
	if !strings.EqualFold(name, allClients) {
		c, err := install.Named(r.known, name)
		if err == nil && !c.Supports(scope) {
			err = fmt.Errorf("%s reads no servers from a project. Use --scope user for it", c.Name)
		}
		return []install.Client{c}, err
	}
	for _, c := range r.known {
		if c.Supports(scope) && r.concerns(c, scope) {
			found = append(found, c)
		} else if !r.removing && c.Detected() {
			fmt.Fprintf(r.out, "%s is left out: it reads no servers from a project.\n", c.Name)
		}
	}
	return found, nil
}

// concerns reports whether a client is one of "all". An entry can outlast the client it was for.
func (r *registration) concerns(c install.Client, scope install.Scope) bool {
	if !r.removing {
		return c.Detected()
	}
	changes := r.plan(c, scope, r.besides(c)...)
	return slices.ContainsFunc(changes, func(change install.Change) bool { return change.Writes() || change.Err != nil })
}

func (r *registration) askForClients(scope install.Scope) (chosen []install.Client, err error) {
	offered := slices.DeleteFunc(
		slices.Clone(r.known),
		func(c install.Client) bool { return !c.Supports(scope) || (r.removing && !r.concerns(c, scope)) },
	)
	if len(offered) == 0 {
		return nil, nil
	}
	var labels []string
	var usual []int
	for i, c := range offered {
		if labels = append(labels, c.Name); r.concerns(c, scope) {
			labels[i] += " (found)"
			usual = append(usual, i)
		}
	}
	picked, err := r.person.pick("Which clients?", labels, usual, true)
	for _, i := range picked {
		chosen = append(chosen, offered[i])
	}
	return chosen, err
}

func printChanges(out io.Writer, changes []install.Change) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CLIENT\tPART\tCHANGE\tFILE")
	for _, change := range changes {
		action, path := string(change.Action), shortPath(change.Path)
		if change.Err != nil {
			action = "refused"
		} else if change.Backup != "" {
			path += " (backup: " + filepath.Base(change.Backup) + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", change.Client, change.Part, action, path)
	}
	table.Flush()
}

func refusals(cmd *cobra.Command, changes []install.Change) (outcome error) {
	for _, change := range changes {
		if change.Err != nil {
			fmt.Fprintf(
				cmd.ErrOrStderr(),
				"agentweb: %s is left as it is: %v, then run this again.\n",
				change.Path,
				change.Err,
			)
			outcome = errReported
		}
	}
	return outcome
}

func shortPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, home+string(filepath.Separator)) {
		return "~" + path[len(home):]
	}
	return path
}
