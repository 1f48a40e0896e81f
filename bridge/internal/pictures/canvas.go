package pictures

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"agentweb/bridge/internal/picture"
	"agentweb/bridge/internal/tab"
	"agentweb/driver"
	"agentweb/internal/extractor"
	"agentweb/internal/reply"
	"agentweb/internal/wire"
)

const (
	sceneTimeout     = 15 * time.Second
	maxObjectsListed = 100
	maxObjectText    = 120
)

// InspectCanvas lists the objects that a library has drawn on a canvas, and pictures it under a grid.
// Both count from the canvas's corner, as click and drag do when they are given its id.
func (c Camera) InspectCanvas(ctx context.Context, request Screenshot, spacing int) (*reply.Node, error) {
	e, canvas, err := c.findCanvas(ctx, request.EID)
	if err != nil {
		return nil, err
	}
	request.EID = e.ID()
	s, err := c.frameShot(ctx, request)
	if err == nil {
		err = c.layGrid(ctx, s, canvas, spacing)
	}
	if err != nil {
		return nil, err
	}
	scene, err := readScene(ctx, e)
	if err != nil {
		return nil, err
	}
	s.notes = append(
		s.notes,
		reply.Comment("Boxes and grid count from the corner of %s. Give that eid to click, drag or wheel", e.ID()),
	)
	s.notes = append(s.notes, c.sceneLines(scene, canvas)...)
	return c.deliver(
		ctx,
		s,
		"canvas",
		func(result *reply.Node) { result.Attr("eid", e.ID()).Attr("library", scene.Library) },
	)
}

func (c Camera) findCanvas(ctx context.Context, eid string) (e tab.Element, canvas wire.Canvas, err error) {
	if e, err = c.tab.Element(ctx, eid); err != nil {
		return e, canvas, err
	}
	if canvas, err = extractor.Canvas(ctx, e.Document, e.Target()); err != nil {
		return e, canvas, err
	}
	return e.Sibling(canvas.ID), canvas, nil
}

func (c Camera) layGrid(ctx context.Context, s *shot, canvas wire.Canvas, spacing int) error {
	box, err := c.bringIntoView(ctx, s.EID)
	if err != nil {
		return err
	}
	// A frame may be scaled, and an offset counts in the frame's own pixels.
	zoom := box.Width / canvas.Width
	origin := image.Pt(int(math.Round((s.area.X-box.X)/zoom)), int(math.Round((s.area.Y-box.Y)/zoom)))
	s.draw = func(drawn *picture.Picture) { drawn.Grid(origin, spacing, s.scale*zoom) }
	return nil
}

// readScene looks among the page's globals, which is quick, and then in its whole heap.
// That search crashes the page of a large code editor, so such a page is spared it.
func readScene(ctx context.Context, e tab.Element) (wire.Scene, error) {
	bounded, cancel := context.WithTimeout(ctx, sceneTimeout)
	defer cancel()
	scene, err := askForScene(bounded, e, false)
	if err == nil && (scene.Library == "" || scene.Problem != "") && !e.Document.HasShownEditor() {
		scene, err = askForScene(bounded, e, true)
	}
	if thrown, ok := errors.AsType[*driver.ScriptError](err); ok {
		return wire.Scene{Problem: thrown.Message}, nil
	}
	if errors.Is(err, driver.ErrNoAnswer) {
		return wire.Scene{Problem: fmt.Sprintf("the search took more than %v", sceneTimeout)}, nil
	}
	return scene, err
}

func askForScene(ctx context.Context, e tab.Element, searchHeap bool) (scene wire.Scene, err error) {
	node, err := e.Node(ctx, extractor.NodeByID)
	if err != nil {
		return scene, err
	}
	var raw []byte
	if searchHeap {
		raw, err = e.Document.World.CallWithHeap(ctx, extractor.Scene.Name, node)
	} else {
		raw, err = e.Document.World.CallInPage(ctx, extractor.Scene.Name, nil, node)
	}
	if err != nil {
		return scene, err
	}
	return extractor.Scene.Decode(raw)
}

func note(format string, args ...any) []*reply.Node {
	return []*reply.Node{reply.Leaf("note", reply.Format(format, args...))}
}

func (c Camera) sceneLines(scene wire.Scene, canvas wire.Canvas) (lines []*reply.Node) {
	switch {
	case scene.Problem != "":
		return note("The scene could not be reached: %s. Use the grid.", reply.Cut(scene.Problem, 200))
	case scene.Library == "":
		return note("No known library was found drawing on this canvas, so no objects are listed. Use the grid.")
	case len(scene.Objects) == 0:
		return note("The scene shows no objects.")
	case canvas.Distorted:
		lines = note("CSS turns, mirrors or crops this canvas, so the objects have no boxes. Use the grid.")
	}
	// Where not all can be listed, those on the canvas matter most, and among them those with a name.
	if len(scene.Objects) > maxObjectsListed {
		slices.SortStableFunc(scene.Objects, func(a, b wire.SceneObject) int { return obscurity(a) - obscurity(b) })
	}
	all := make([]*reply.Node, len(scene.Objects))
	for i, object := range scene.Objects {
		all[i] = objectLine(object, canvas)
	}
	shown := reply.Fitting(reply.Range(all, 0, maxObjectsListed))
	lines = append(lines, shown...)
	if len(shown) < len(all) {
		lines = append(lines, c.saveObjects(all, len(all)-len(shown)))
	}
	if scene.Cut {
		lines = append(lines, reply.Comment("The scene has more than the %d objects that were read", len(all)))
	}
	return lines
}

func (c Camera) saveObjects(all []*reply.Node, hidden int) *reply.Node {
	space := c.tab.Workspace
	more := reply.Element("more").Int("count", hidden)
	path, err := space.Save("canvas.xml", []byte(space.Exit().XML(reply.Element("objects").Add(all...))))
	if err != nil {
		return more.Say(reply.Format("They could not be saved: %v", err))
	}
	return more.Attr("path", path).Say(reply.Plain("The file lists all objects."))
}

func obscurity(object wire.SceneObject) (rank int) {
	if object.Box == nil || isOffCanvas(*object.Box) {
		rank += 2
	}
	if object.Label == "" {
		rank++
	}
	return rank
}

func isOffCanvas(box wire.Box) bool {
	return box.X > 1 || box.Y > 1 || box.X+box.Width < 0 || box.Y+box.Height < 0
}

func objectLine(object wire.SceneObject, canvas wire.Canvas) *reply.Node {
	line := reply.Leaf("obj", reply.Data(object.Label, maxObjectText)).Attr("type", object.Type)
	line.TextAttr("val", reply.Data(object.Value, maxObjectText))
	box, area := object.Box, canvas.Drawing
	if box == nil || canvas.Distorted {
		return line
	}
	placed := wire.Box{
		X: area.X + box.X*area.Width, Y: area.Y + box.Y*area.Height,
		Width: box.Width * area.Width, Height: box.Height * area.Height,
	}
	tab.WithBox(line, placed).Flag("outside", isOffCanvas(*box))
	if at := object.At; at != nil {
		line.Attr("at", tab.Pixels(area.X+at.X*area.Width)+","+tab.Pixels(area.Y+at.Y*area.Height))
	}
	return line
}
