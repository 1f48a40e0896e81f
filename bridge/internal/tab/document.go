package tab

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"agentweb/bridge/internal/state"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	// AnswerTimeout is how long a page may keep a call waiting before it counts as unresponsive.
	AnswerTimeout = 6 * time.Second
	// WholeReadTimeout allows for one full pass over a very large document.
	WholeReadTimeout = 20 * time.Second
	// FrameTimeout is how long a child frame may hold up its page.
	FrameTimeout = 2 * time.Second
)

// Document is the extractor of one frame's document, and the server's copy of its lines.
type Document struct {
	state.Document
	World *driver.World

	tab *Tab
	// renamed maps the document's own ids to those that agents see, where they differ.
	renamed map[string]string
	// secretWords holds the words of the secrets that the document has shown.
	secretWords map[string]bool
	// grew is set when elements were added that may have listeners.
	grew bool
	// captcha is the last line that held one.
	captcha *wire.Line
	pdf     *PDF
	editors editorSigns
}

// Untracked is for calling the extractor in a document that is in no tab, and gives no ids.
func Untracked(world *driver.World) extractor.Document { return &Document{World: world} }

// Call is how the functions of package extractor reach the document.
func (d *Document) Call(ctx context.Context, method string, request, result any) error {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, AnswerTimeout)
		defer cancel()
	}
	raw, err := d.World.Call(ctx, method, request)
	if err != nil {
		return err
	}
	return d.decode(raw, result)
}

func (d *Document) decode(raw []byte, result any) error {
	answer := struct {
		Result  any           `json:"result"`
		Refusal *wire.Refusal `json:"refusal"`
	}{Result: result}
	if err := json.Unmarshal(raw, &answer); err != nil {
		return fmt.Errorf("the extractor's answer is unreadable: %w", err)
	}
	if answer.Refusal != nil {
		return d.refusal(answer.Refusal)
	}
	return nil
}

// Try sends a signal that the page must not wait for, since a frame may be stuck. It reports whether it was taken.
func (d *Document) Try(ctx context.Context, signal func(context.Context, extractor.Document) error) bool {
	ctx, cancel := context.WithTimeout(ctx, ProbeTimeout)
	defer cancel()
	return signal(ctx, d) == nil
}

func (d *Document) refusal(r *wire.Refusal) error {
	for i := range r.Related {
		d.Rename(&r.Related[i])
	}
	return &fault.Error{
		Code: r.Code, Message: reply.Plain(d.RenameIn(r.Message)), Details: state.Printer{}.Items(r.Related),
	}
}

// WasRead reports whether the copy holds anything yet.
func (d *Document) WasRead() bool { return d != nil && d.Version != "" }

func (d *Document) update(ctx context.Context, how Reading) error {
	first := !d.WasRead()
	if first || how.Thorough || d.grew {
		if _, err := d.World.Discover(ctx, first || how.Thorough); err != nil {
			return err
		}
	}
	if _, err := d.World.IntroduceFrames(ctx); err != nil {
		return err
	}
	request := wire.SyncRequest{View: how.Viewport || (first && how.seen), Seen: how.seen}
	if err := d.sync(ctx, request); err != nil || !d.grew {
		return err
	}
	d.grew = false
	found, err := d.World.Discover(ctx, false)
	if err != nil || !found {
		return err
	}
	return d.sync(ctx, request)
}

func (d *Document) sync(ctx context.Context, request wire.SyncRequest) error {
	request.Since = d.Version
	patch, err := extractor.Sync(ctx, d, request)
	if err != nil {
		return err
	}
	d.tab.Workspace.Vault.Add(patch.Secrets...)
	lines, err := d.receiveLines(ctx, patch)
	if err != nil {
		return err
	}
	patch.Page.Focused = d.PublicID(patch.Page.Focused)
	d.Apply(patch, lines)
	d.grew = patch.Grew
	d.noteArrivals(patch.Arrivals)
	d.noteOutputs(patch.Outputs)
	d.noteLook(patch.Look)
	return nil
}

// receiveLines returns all the lines of a patch, under their ids for agents.
func (d *Document) receiveLines(ctx context.Context, patch wire.Patch) (lines []*state.Line, err error) {
	for portion := patch.Lines; len(portion) > 0; {
		for _, line := range portion {
			d.Rename(&line.Item)
			d.editors.look(line.Item)
			if captchaIn(line.Item) != "" {
				d.captcha = new(line)
			}
			lines = append(lines, &state.Line{Line: line, Document: &d.Document})
		}
		if !patch.Withholds {
			break
		}
		if portion, err = extractor.WithheldLines(ctx, d); err != nil {
			return nil, err
		}
	}
	return lines, nil
}
