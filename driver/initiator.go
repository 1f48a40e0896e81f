package driver

import "github.com/chromedp/cdproto/network"

// noteInitiator reads what the hook says of a request. Two requests may differ in nothing but their cause, so the
// hook (inject/src/hook/requests.ts) makes each through a function whose name tells it.
func (r *Request) noteInitiator(initiator *network.Initiator) {
	if initiator == nil || initiator.Stack == nil || len(initiator.Stack.CallFrames) == 0 {
		return
	}
	sender := initiator.Stack.CallFrames[0].FunctionName
	r.late = sender == "lateRequest"
	r.Unrelated = r.late || sender == "unrelatedRequest"
	r.Keepalive = sender == "keepaliveRequest"
}
