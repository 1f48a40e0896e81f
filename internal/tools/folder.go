package tools

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"agentweb/internal/tools/internal/params"
)

// Folder is where a shell command was given, for a server that runs somewhere else.
type Folder struct {
	// Path is what relative paths count from. Files in it may be read and written.
	Path string
	// Roots are further folders that may be read.
	Roots []string
}

type folderKey struct{}

// In returns a context for the calls of that command.
func (f Folder) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, folderKey{}, f)
}

func folderOf(ctx context.Context) (Folder, bool) {
	folder, ok := ctx.Value(folderKey{}).(Folder)
	return folder, ok
}

// prepare is the toolbox's, with the paths among the arguments counted from the caller's folder.
func (c *Client) prepare(ctx context.Context, name string, sent map[string]any) (prepared, error) {
	step, err := c.toolbox.prepare(name, sent)
	folder, given := folderOf(ctx)
	if err != nil || !given || step.gateway {
		return step, err
	}
	moved := false
	located := params.Plain(step.bound, func(p params.Param, _, text string) string {
		path := folder.locate(step.name, p.Name, text)
		moved = moved || path != text
		return path
	})
	if !moved {
		return step, nil
	}
	return c.toolbox.prepare(step.name, located)
}

func (f Folder) locate(tool, parameter, text string) string {
	if text == "" || filepath.IsAbs(text) {
		return text
	}
	path := filepath.Join(f.Path, text)
	if slices.Contains([]string{"path", "har"}, parameter) {
		return path
	}
	// These may also be a download in the output folder, a site, or the name of a recording.
	mayBeFile := slices.Contains([]string{"upload paths", "navigate url", "recording name"}, tool+" "+parameter)
	if mayBeFile {
		if info, err := os.Stat(path); err == nil && (parameter == "paths" || !info.IsDir()) {
			return path
		}
	}
	return text
}
