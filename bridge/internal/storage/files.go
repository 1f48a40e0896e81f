package storage

import (
	"cmp"
	"context"
	"encoding/json"

	"agentweb/bridge/internal/storagestate"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// LoadStorage adds the cookies and the local storage of a file. roots are the folders that the client allows.
func (k Keeper) LoadStorage(ctx context.Context, path string, roots []string) (*reply.Node, error) {
	file, err := k.tab.Workspace.Readable(path, roots)
	if err != nil {
		return nil, err
	}
	stored, err := storagestate.Read(file)
	if err != nil {
		return nil, fault.InvalidBecause(err)
	}
	if err := stored.Restore(ctx, k.tab.Workspace, k.tab.Page().Context()); err != nil {
		return nil, err
	}
	return summary(stored, file, "Reload the page to use it."), nil
}

// SaveStorage writes the cookies, and the local storage of the origins visited, to a file.
func (k Keeper) SaveStorage(ctx context.Context, path string) (*reply.Node, error) {
	// The rest of a person's logins are none of the agent's business.
	stored, err := storagestate.Collect(ctx, k.tab.Page().Context(), k.tab.Browser().IsTheirs())
	if err != nil {
		return nil, err
	}
	data, _ := json.MarshalIndent(stored, "", "  ") // it is plain data
	path, err = k.tab.Workspace.Replace(cmp.Or(path, "storage-state.json"), data)
	if err != nil {
		return nil, err
	}
	return summary(stored, path, "The file holds logins. Keep it private."), nil
}

func summary(stored storagestate.State, path, remark string) *reply.Node {
	result := reply.Result("storage").Attr("path", path).Say(reply.Plain(remark))
	return result.Int("cookies", len(stored.Cookies)).Int("origins", len(stored.Origins))
}
