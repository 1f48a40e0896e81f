package input

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/fault"
	"agentweb/internal/wire"
)

const maxUploads = 100

// Upload gives files to a file input, to the chooser that an element opens, or to a drop zone.
// roots are the folders that the client allows, besides those of the settings.
func (in Input) Upload(ctx context.Context, eid string, paths, roots []string) error {
	files, err := in.readableFiles(paths, roots)
	if err != nil {
		return err
	}
	if err := in.tab.Confirm(ctx, "upload", "upload "+strings.Join(files, ", ")); err != nil {
		return err
	}
	e, err := in.action.Element(ctx, eid)
	if err != nil {
		return err
	}
	in.action.ServesChooser = true
	input, err := extractor.FileInput(ctx, e.Document, e.Target())
	if err != nil {
		return err
	}
	if !input.Input {
		return in.uploadThrough(ctx, e, files)
	}
	if len(files) > 1 && !input.Multiple {
		return fault.Invalid("%s takes one file, not %d.", e.ID(), len(files))
	}
	node, err := e.Node(ctx, extractor.NodeForFiles)
	if err != nil {
		return err
	}
	defer e.Document.World.Release()
	in.action.ExpectEffects()
	return node.SetFiles(ctx, files)
}

// uploadThrough drops the files on an element that takes them, and otherwise clicks it for a chooser.
func (in Input) uploadThrough(ctx context.Context, e tab.Element, files []string) error {
	at, err := in.action.Aim(ctx, e, wire.AimRequest{Purpose: "point"})
	if err != nil {
		return err
	}
	isControl := slices.Contains([]string{"btn", "link"}, in.tab.LastRead(e.ID()).Tag)
	if isControl {
		if served, err := in.serveChooser(ctx, e, files); served || err != nil {
			return err
		}
	}
	if err := extractor.WatchDrop(ctx, e.Document); err != nil {
		return err
	}
	in.action.ExpectEffects()
	if err := in.tab.Page().DropFiles(ctx, at, files); err != nil {
		return err
	}
	if taken, err := extractor.DropTaken(ctx, e.Document); taken || err != nil {
		return err
	}
	if !isControl {
		if served, err := in.serveChooser(ctx, e, files); served || err != nil {
			return err
		}
	}
	return fault.Invalid("%s was clicked, but opened no file chooser and took no dropped file. "+
		"Give the file input, or the button that opens the chooser.", e.ID())
}

func (in Input) serveChooser(ctx context.Context, e tab.Element, files []string) (bool, error) {
	defer e.Document.World.Frame().HoldChoosers()()
	if err := in.ClickElement(ctx, e); err != nil {
		return false, err
	}
	const chooserDelay = 300 * time.Millisecond
	if err := in.tab.Until(ctx, time.Now().Add(chooserDelay), in.tab.Page().HasChooser); err != nil {
		return false, err
	}
	in.action.ExpectEffects()
	served, err := in.tab.Page().ServeChooser(ctx, files)
	if errors.Is(err, driver.ErrOneFileOnly) {
		return true, fault.Invalid("The chooser of %s takes one file, not %d.", e.ID(), len(files))
	}
	return served, err
}

func (in Input) readableFiles(paths, roots []string) (files []string, _ error) {
	if len(paths) == 0 || len(paths) > maxUploads {
		return nil, fault.Invalid("Give from 1 to %d paths.", maxUploads)
	}
	for _, path := range paths {
		file, err := in.tab.Workspace.Readable(path, roots)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
