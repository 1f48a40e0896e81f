package storage

import (
	"cmp"
	"context"

	"agentweb/bridge/internal/storagestate"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

// LoadStorage adds all that a file holds. roots are the folders that the client allows.
func (k Keeper) LoadStorage(ctx context.Context, path string, roots []string) (*reply.Node, error) {
	file, err := k.tab.Workspace.Readable(path, roots)
	if err != nil {
		return nil, err
	}
	stored, err := storagestate.Read(file)
	if err != nil {
		return nil, fault.InvalidBecause(err)
	}
	omissions, err := stored.Restore(ctx, k.tab.Workspace, k.tab.Page().Context())
	if err != nil {
		return nil, err
	}
	return summary(stored, file, "Reload the page to use it.", omissions), nil
}

// SaveStorage writes the cookies, and what the origins visited have stored, to a file.
func (k Keeper) SaveStorage(ctx context.Context, path string) (*reply.Node, error) {
	// The rest of a person's logins are none of the agent's business.
	stored, err := storagestate.Collect(ctx, k.tab.Page().Context(), k.tab.Browser().IsTheirs())
	if err != nil {
		return nil, err
	}
	data, err := stored.Encode()
	if err != nil {
		return nil, fault.InvalidBecause(err)
	}
	path, err = k.tab.Workspace.Replace(cmp.Or(path, "storage-state.json"), data)
	if err != nil {
		return nil, err
	}
	return summary(stored.State, path, "The file holds logins. Keep it private.", stored.Omissions), nil
}

func summary(stored storagestate.State, path, remark string, omissions []reply.Text) *reply.Node {
	result := reply.Result("storage").Attr("path", path).Say(reply.Plain(remark))
	result.Int("cookies", len(stored.Cookies)).Int("origins", len(stored.Origins))
	return result.Add(storagestate.Notes(omissions)...)
}
