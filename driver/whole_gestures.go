package driver

import (
	"context"
	"errors"
)

const plainDragSteps = 8

// ErrOneFileOnly means that several files were given to a chooser that takes one.
var ErrOneFileOnly = errors.New("the chooser takes one file")

// Drag presses at one point and releases at the point that target returns, which is asked once the drag has begun.
// Grab gives control of the way between.
func (p *Page) Drag(ctx context.Context, from Point, target func() (Point, error), modifiers Modifiers) error {
	drag, err := p.Grab(ctx, from, modifiers, false)
	var to Point
	if err == nil {
		to, err = target()
	}
	if err == nil {
		err = drag.MoveTo(ctx, to, plainDragSteps)
	}
	if err != nil {
		drag.Cancel(ctx)
		return err
	}
	return drag.Drop(ctx)
}

// ServeChooser gives files to the chooser that was last opened. It reports false if none was.
func (p *Page) ServeChooser(ctx context.Context, paths []string) (bool, error) {
	chooser, err := p.TakeChooser(ctx)
	switch {
	case errors.Is(err, ErrScriptedPicker):
		return false, nil
	case chooser == nil:
		return false, err
	case len(paths) > 1 && !chooser.Multiple:
		return true, ErrOneFileOnly
	}
	return true, chooser.SetFiles(ctx, paths)
}
