package tools

import (
	"context"
	"path/filepath"
	"strings"

	"agentweb/internal/reply"
	"agentweb/internal/textfile"
	"agentweb/internal/tools/internal/params"
	"agentweb/internal/tools/internal/playwright"
)

const locatorsVersion = 1

// locatorsFile lies beside a recording, whose own format has no place for what only an export needs.
type locatorsFile struct {
	Version int                 `json:"version"`
	Steps   playwright.Locators `json:"steps"`
}

func locatorsPath(recording string) string {
	return strings.TrimSuffix(recording, ".json") + ".locators"
}

func (c *call) exportRecording(ctx context.Context, name string) (*reply.Node, error) {
	file, path, err := c.loadRecording(ctx, name)
	if err != nil {
		return nil, err
	}
	var locators locatorsFile
	_ = textfile.ReadVersioned(locatorsPath(path), locatorsVersion, &locators) // the reply says what had to be guessed
	name = strings.TrimSuffix(filepath.Base(path), ".json")
	for i, step := range file.Steps {
		// A file written by hand may spell a step in any way that a call can.
		if bound, err := c.toolbox.prepare(step.Tool, step.Args); err == nil {
			file.Steps[i].Tool = bound.name
			file.Steps[i].Args = params.Plain(bound.bound, func(_ params.Param, _, text string) string { return text })
		}
	}
	test := playwright.Write(name, file, locators.Steps)
	saved, err := c.session.NewFile(name + ".spec.ts")
	if err == nil {
		err = textfile.WriteAtomic(saved, []byte(test.Source), 0o600)
	}
	if err != nil {
		return nil, err
	}
	result := reply.Result("recording").Attr("state", "exported").Attr("path", saved)
	for _, gap := range test.Gaps {
		result.Add(reply.Comment("%s. The test fails there until it is", gap))
	}
	if test.Guessed > 0 {
		result.Add(reply.Comment("%d locators were not recorded, and are made from ids. Check them", test.Guessed))
	}
	return result.Attr("env", strings.Join(test.Variables, " ")), nil
}
