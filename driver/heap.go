package driver

import (
	"context"

	"github.com/chromedp/cdproto/runtime"
)

// CallWithHeap is CallInPage with every live object of the page's own world as the request.
// It reaches what a bundled script keeps in closures, at the price of a garbage collection.
func (w *World) CallWithHeap(ctx context.Context, method string, element *Node) ([]byte, error) {
	defer w.Release()
	handle, err := w.inPageWorld(ctx, element)
	if err != nil {
		return nil, err
	}
	find := runtime.EvaluateParams{
		Expression:      "({}).__proto__",
		UniqueContextID: w.pageWorld().unique,
		ObjectGroup:     w.group(),
	}
	root, err := inWorld(ctx, w, send(w.session, runtime.Evaluate, find))
	if err != nil {
		return nil, err
	}
	query := runtime.QueryObjectsParams{PrototypeObjectID: root.Result.ObjectID, ObjectGroup: w.group()}
	heap, err := inWorld(ctx, w, send(w.session, runtime.QueryObjects, query))
	if err != nil {
		return nil, err
	}
	return w.callPageScript(ctx, method, argument{ObjectID: heap.Objects.ObjectID}, handle)
}
