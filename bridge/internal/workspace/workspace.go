// Package workspace holds what one agent may use besides its pages: settings, secrets, addresses and files.
package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"

	"agentweb/internal/address"
	"agentweb/internal/fault"
	"agentweb/internal/origins"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/settings"
)

// Workspace is safe for use by several calls at once.
type Workspace struct {
	Settings settings.Settings
	// Isolated is set for a client of a shared server, which shares no files or saved things with any other.
	Isolated bool
	Origins  origins.Rules
	Secrets  secrets.Named
	Vault    secrets.Vault

	// allOutput holds the output folders of all clients.
	allOutput string
	// writable holds a pointer to each folder that a running call may save to.
	writable sync.Map
	// secretsFile is the file as it was when the session began, or nil.
	secretsFile os.FileInfo
}

// New returns a workspace in which the named secrets are masked from the start.
func New(s settings.Settings, rules origins.Rules, named secrets.Named, isolated bool) *Workspace {
	w := &Workspace{Settings: s, Isolated: isolated, Origins: rules, Secrets: named, allOutput: s.Output()}
	if isolated {
		// The output folder can be uploaded from.
		w.Settings.OutputDir = filepath.Join(s.Output(), "client-"+strings.ToLower(rand.Text()[:10]))
	}
	w.secretsFile, _ = os.Stat(s.Secrets)
	named.PinIn(&w.Vault)
	return w
}

// Exit is the way out for this agent's replies.
func (w *Workspace) Exit() reply.Exit { return reply.Exit{Masker: &w.Vault, Save: w.Save} }

// Reveal puts the values of named secrets in place of their names, in text that goes to an origin.
// That is empty for text that may go to any.
func (w *Workspace) Reveal(text, origin string) (string, error) {
	filled, err := w.Secrets.Fill(text, origin, &w.Vault)
	if _, misplaced := errors.AsType[*secrets.MisplacedError](err); misplaced {
		return "", fault.New(fault.Blocked, "%s", fault.Sentence(err))
	}
	if err != nil {
		return "", fault.InvalidBecause(err)
	}
	return filled, nil
}

// CheckedHeaders fills in named secrets, remembers any others, and refuses what HTTP cannot carry.
func (w *Workspace) CheckedHeaders(given map[string]string) (map[string]string, error) {
	headers := map[string]string{}
	for name, written := range given {
		value, err := w.Reveal(written, "")
		if err != nil {
			return nil, err
		}
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf("the header %q has a character that HTTP does not allow", name)
		}
		w.Vault.Learn(name, value)
		headers[name] = value
	}
	return headers, nil
}

// Address turns what an agent typed into a URL that it may open.
func (w *Workspace) Address(typed string) (string, error) {
	url, err := address.Parse(typed)
	if err != nil {
		return "", fault.InvalidBecause(err)
	}
	scheme := address.Scheme(url)
	allowed := slices.Concat([]string{"http", "https", "data"}, w.Settings.AllowedSchemes)
	if url != "about:blank" && !slices.Contains(allowed, scheme) {
		return "", fault.New(fault.Blocked,
			"%s: addresses are not allowed. The server can be started with --allowed-schemes %s.", scheme, scheme)
	}
	if !w.Origins.Allows(url) {
		return "", fault.New(fault.Blocked, "%s is outside the origins that this server allows.", reply.Cut(url, 200))
	}
	return url, nil
}
