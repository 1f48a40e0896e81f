package driver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"agentweb/internal/extractor"
)

const (
	// maxListeners bounds the elements newly found to listen for clicks in one search.
	maxListeners   = 5000
	maxRootNesting = 10
	// leastOfRoot listeners tell the root of a framework that hands events out itself. React's has over a hundred.
	leastOfRoot = 80
)

var pressEvents = []string{"click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick", "contextmenu"}

// Discover tells the extractor what an isolated world cannot see: closed shadow roots and click
// listeners. It searches the whole document or what was added, and reports whether it found any.
func (w *World) Discover(ctx context.Context, whole bool) (bool, error) {
	defer w.Release()
	// Most pages have no closed root, so both questions go out at once.
	suspects, scope := w.askForNodes(extractor.NodeSuspects, whole), w.askForNodes(extractor.NodeToSearch, whole)
	found := false
	for range maxRootNesting {
		more, err := w.discoverRoots(ctx, suspects, whole)
		if err != nil {
			return found, err
		}
		if !more {
			break
		}
		found = true
		suspects, scope = w.askForNodes(extractor.NodeSuspects, whole), w.askForNodes(extractor.NodeToSearch, true)
	}
	more, err := w.discoverListeners(ctx, scope, whole || found)
	return found || more, err
}

// serializedNode is the part of a deep serialization that shows a shadow root, closed ones included.
type serializedNode struct {
	Value struct {
		BackendNodeID cdp.BackendNodeID `json:"backendNodeId"`
		ShadowRoot    *serializedNode   `json:"shadowRoot"`
	} `json:"value"`
}

type nodesCall = pendingCall[runtime.CallFunctionOnResult]

func (w *World) askForNodes(method extractor.NodeSource[bool], whole bool) nodesCall {
	params := w.params(method.Name, whole, nil)
	params.SerializationOptions = &runtime.SerializationOptions{Serialization: "deep", MaxDepth: new(int64(2))}
	return send(w.session, callFunction, params)
}

func (w *World) serializedNodes(ctx context.Context, asked nodesCall) ([]serializedNode, error) {
	list, err := w.resultOf(ctx, asked)
	if err != nil || list.DeepSerializedValue == nil {
		return nil, err
	}
	var nodes []serializedNode
	err = decode(list.DeepSerializedValue.Value, &nodes)
	return nodes, err
}

func (w *World) discoverRoots(ctx context.Context, asked nodesCall, whole bool) (bool, error) {
	suspects, err := w.serializedNodes(ctx, asked)
	if err != nil {
		return false, err
	}
	var roots []cdp.BackendNodeID
	for _, suspect := range suspects {
		if root := suspect.Value.ShadowRoot; root != nil && !w.roots[root.Value.BackendNodeID] {
			w.roots[root.Value.BackendNodeID] = true
			roots = append(roots, root.Value.BackendNodeID)
		}
	}
	return len(roots) > 0, handNodes(ctx, w, extractor.AdoptRoots, whole, roots)
}

func (w *World) discoverListeners(ctx context.Context, asked nodesCall, whole bool) (bool, error) {
	scopes, err := w.serializedNodes(ctx, asked)
	own := w.pageWorld()
	if err != nil || len(scopes) == 0 || own.unique == "" {
		return false, err
	}
	// The handle is from the page's own world: with one from ours, Chromium 156 crashes at a later garbage collection.
	// It has no group, or Chrome would also send the source of every handler.
	resolved, err := inWorld(
		ctx,
		w,
		send(
			w.session,
			dom.ResolveNode,
			dom.ResolveNodeParams{BackendNodeID: scopes[0].Value.BackendNodeID, ExecutionContextID: own.id},
		),
	)
	if isRejection(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	scope := resolved.Object
	defer post(w.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: scope.ObjectID})
	search := domdebugger.GetEventListenersParams{ObjectID: scope.ObjectID, Depth: new(int64(-1)), Pierce: new(true)}
	result, err := inWorld(ctx, w, send(w.session, domdebugger.GetEventListeners, search))
	if err != nil {
		return false, err
	}
	if whole {
		w.forgetRemoved(result.Listeners)
	}
	targets, roots := w.freshListeners(result.Listeners)
	err = handNodes(ctx, w, extractor.AdoptListeners, false, targets)
	return len(targets)+len(roots) > 0, cmp.Or(err, handNodes(ctx, w, extractor.AdoptListeners, true, roots))
}

// freshListeners lists the nodes that are newly found to listen for a press. Roots listen for every other event too.
func (w *World) freshListeners(all []*domdebugger.EventListener) (targets, roots []cdp.BackendNodeID) {
	counts := map[cdp.BackendNodeID]int{}
	for _, listener := range all {
		counts[listener.BackendNodeID]++
	}
	for _, listener := range all {
		id := listener.BackendNodeID
		if id == 0 || w.listeners[id] || !slices.Contains(pressEvents, listener.Type) || len(targets) == maxListeners {
			continue
		}
		w.listeners[id] = true
		if counts[id] >= leastOfRoot {
			roots = append(roots, id)
		} else {
			targets = append(targets, id)
		}
	}
	return targets, roots
}

// forgetRemoved keeps the set of known listeners from growing with a page that keeps rebuilding itself.
func (w *World) forgetRemoved(present []*domdebugger.EventListener) {
	kept := map[cdp.BackendNodeID]bool{}
	for _, listener := range present {
		if w.listeners[listener.BackendNodeID] {
			kept[listener.BackendNodeID] = true
		}
	}
	w.listeners = kept
}

// IntroduceFrames tells the extractor which element holds each child frame. It reports whether any was new.
func (w *World) IntroduceFrames(ctx context.Context) (bool, error) {
	children := w.frame.Children()
	present := map[cdp.FrameID]bool{}
	found := false
	for _, child := range children {
		present[child.id] = true
		if w.frames[child.id] {
			continue
		}
		owner, err := inWorld(ctx, w, send(w.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: child.id}))
		if err == nil {
			err = handNodes(ctx, w, extractor.AdoptFrame, child.ID(), []cdp.BackendNodeID{owner.BackendNodeID})
			w.Release()
		}
		if errors.Is(err, ErrNoAnswer) || ctx.Err() != nil {
			return found, err
		}
		// Any other failure means that the frame went away meanwhile.
		present[child.id] = err == nil
		found = found || err == nil
	}
	w.frames = present
	return found, nil
}

// handNodes passes nodes to a method of the extractor, skipping those that no longer exist.
func handNodes[R any](
	ctx context.Context,
	w *World,
	method extractor.NodeSink[R],
	request R,
	ids []cdp.BackendNodeID,
) error {
	var pending []pendingCall[dom.ResolveNodeResult]
	for _, id := range ids {
		pending = append(
			pending,
			send(
				w.session,
				dom.ResolveNode,
				dom.ResolveNodeParams{BackendNodeID: id, ExecutionContextID: w.context, ObjectGroup: w.group()},
			),
		)
	}
	var nodes []Node
	var failure error
	for _, p := range pending {
		resolved, err := inWorld(ctx, w, p)
		if err == nil && resolved.Object.ObjectID != "" {
			nodes = append(nodes, Node{w, resolved.Object.ObjectID})
		} else if err != nil && !isRejection(err) {
			failure = err
		}
	}
	if failure != nil || len(nodes) == 0 {
		return failure
	}
	_, err := w.Call(ctx, method.Name, request, nodes...)
	return err
}
