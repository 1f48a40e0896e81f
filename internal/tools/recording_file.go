package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/tools/internal/params"
	"agentweb/internal/tools/internal/playwright"
	"agentweb/internal/tools/internal/steps"
)

// finisher turns a recording into a file.
type finisher struct {
	session *bridge.Session
	file    steps.File
	// wanted maps the names of parameters to the values that they replace.
	wanted map[string]string
	// secrets maps each secret to its parameter.
	secrets map[string]string
}

func (r *recording) finish(
	session *bridge.Session, wanted map[string]string,
) (_ steps.File, locators playwright.Locators, _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f := finisher{
		session: session,
		file:    steps.File{Params: map[string]any{}},
		wanted:  wanted,
		secrets: map[string]string{},
	}
	entries := r.entries
	// The page that happened to be open is no part of steps that begin by leaving it.
	if len(entries) > 1 && entries[0].trail == nil && entries[0].tool == "navigate" && entries[1].tool == "navigate" {
		entries = entries[1:]
	}
	for _, entry := range entries {
		args := params.Plain(
			entry.args,
			func(p params.Param, eid, text string) string { return f.rewrite(entry, p, eid, text) },
		)
		delete(args, "response")
		f.file.Steps = append(f.file.Steps, steps.Step{Tool: entry.tool, Args: args})
		locators = append(locators, entry.locators(session))
	}
	for name := range wanted {
		if _, used := f.file.Params[name]; !used || len(steps.Placeholders("{{"+name+"}}")) == 0 {
			return f.file, nil, fault.Invalid(
				"The parameter %q matches no value that was typed, or is no plain name. The steps are kept; stop it again.",
				name,
			)
		}
	}
	return f.file, locators, nil
}

// locators leaves out any that would write a secret down.
func (r recorded) locators(session *bridge.Session) map[string]bridge.RoleLocator {
	all := r.byRole
	if r.trail != nil {
		all = r.trail.ByRole()
	}
	maps.DeleteFunc(all, func(eid string, locator bridge.RoleLocator) bool {
		text := fmt.Sprint(eid, " ", locator, " ", locator.Scope)
		return session.MaskText(text) != text
	})
	return all
}

func (f *finisher) rewrite(entry recorded, p params.Param, eid, text string) string {
	trail := entry.trail
	switch {
	case p.Name == "page_id" && trail != nil:
		return cmp.Or(trail.Page, text)
	case strings.HasSuffix(p.Name, "eid") && trail != nil:
		return trail.Lasting(text)
	}
	for name, written := range steps.Placeholders(text) {
		if f.session.HasSecret(name) || (entry.tool == "upload" && trail == nil) {
			f.file.Params[name] = nil
			return text
		}
		// Braces that were meant as text must come back as text.
		f.file.Params[name] = written
	}
	inSecretField := p.Holds == "typed" && (entry.secret || (trail != nil && text != "" && trail.MayBeSecret(eid)))
	secret := inSecretField || p.Holds == "secret" || f.session.MaskText(text) != text
	for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
		if f.wanted[name] == text && text != "" && !strings.HasSuffix(p.Name, "eid") {
			f.file.Params[name] = text
			if secret {
				f.file.Params[name] = nil
			}
			return "{{" + name + "}}"
		}
	}
	if !secret {
		return text
	}
	if trail != nil {
		eid = trail.Lasting(eid)
	}
	return "{{" + f.nameSecret(cmp.Or(text, eid), cmp.Or(eid, p.Name)) + "}}"
}

// nameSecret returns a parameter with no default, named after its field as in a secrets file.
func (f *finisher) nameSecret(secret, field string) string {
	if f.secrets[secret] == "" {
		id, _, _ := strings.Cut(strings.TrimPrefix(field, "inp-"), " ")
		base := strings.ToUpper(
			strings.Join(strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) }), "_"),
		)
		name := cmp.Or(base, "SECRET")
		for n := 2; slices.Contains(slices.Collect(maps.Values(f.secrets)), name); n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		f.secrets[secret], f.file.Params[name] = name, nil
	}
	return f.secrets[secret]
}
