package driver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"agentweb/internal/address"
)

// Why a file was not read.
var (
	ErrTooLarge   = errors.New("it is too large")
	ErrNotAllowed = errors.New("it is outside the allowed origins")
)

// fetchScript answers with no text for a file past the limit, and stops its download there.
const fetchScript = `(async(url,limit)=>{const r=await fetch(url,{signal:AbortSignal.timeout(30000)});
if(!r.ok)throw "the server answered "+r.status;const parts=[],reader=r.body.getReader();
for(let part;part=(await reader.read()).value;parts.push(part))if((limit-=part.length)<0)return void reader.cancel();
return new Blob(parts).text()})(%s,%d)`

// FetchText reads a file for our own use, with the page's cookies. The request is not in the page's log.
func (d DevTools) FetchText(ctx context.Context, url string, limit int) ([]byte, error) {
	p := d.page
	p.browser.mu.Lock()
	allows, stopped, origin := p.browser.allows, p.debugging.isStopped(), address.Origin(p.url)
	p.browser.mu.Unlock()
	switch {
	case !strings.HasPrefix(address.Scheme(url), "http"):
		return nil, errors.New("it has no http address")
	case allows != nil && !allows(url):
		return nil, ErrNotAllowed
	case allows != nil && stopped:
		return nil, ErrPaused
	case allows != nil || (!stopped && address.Origin(url) == origin):
		return d.fetchInPage(ctx, url, limit)
	}
	return d.fetchInBrowser(ctx, url, limit)
}

// fetchInPage passes the guard on addresses at each redirect, but needs a page that runs.
func (d DevTools) fetchInPage(ctx context.Context, url string, limit int) ([]byte, error) {
	p := d.page
	where := page.CreateIsolatedWorldParams{FrameID: p.main.id, WorldName: p.browser.worldName}
	world, err := callRenderer(ctx, p.session, page.CreateIsolatedWorld, where)
	if err != nil {
		return nil, err
	}
	p.browser.update(func() { p.network.unlogged = url })
	defer p.browser.update(func() { p.network.unlogged = "" })
	fetched, err := callRenderer(ctx, p.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf(fetchScript, jsonArgument(url).Value, limit),
		ContextID:  world.ExecutionContextID, AwaitPromise: new(true), Silent: new(true),
	})
	switch {
	case err != nil:
		return nil, err
	case fetched.ExceptionDetails != nil:
		reason, _, _ := strings.Cut(describeException(fetched.ExceptionDetails), "\n")
		return nil, errors.New(reason)
	case fetched.Result.Type != "string":
		return nil, ErrTooLarge
	}
	return stringValue(fetched.Result)
}

// fetchInBrowser needs no consent of the server's origin, but no guard sees where it is redirected to.
func (d DevTools) fetchInBrowser(ctx context.Context, url string, limit int) ([]byte, error) {
	p := d.page
	loaded, err := callBrowser(ctx, p.session, network.LoadNetworkResource, network.LoadNetworkResourceParams{
		FrameID: p.main.id, URL: url, Options: &network.LoadNetworkResourceOptions{IncludeCredentials: true},
	})
	switch file := loaded.Resource; {
	case err != nil:
		return nil, err
	case file.HTTPStatusCode >= 400:
		return nil, fmt.Errorf("the server answered %v", file.HTTPStatusCode)
	case !file.Success:
		return nil, errors.New(file.NetErrorName)
	}
	return p.session.readStream(ctx, loaded.Resource.Stream, limit)
}

func (s *cdpSession) readStream(ctx context.Context, stream io.StreamHandle, limit int) (all []byte, _ error) {
	defer post(s, io.Close, io.CloseParams{Handle: stream})
	for {
		part, err := callBrowser(ctx, s, io.Read, io.ReadParams{Handle: stream, Size: 1 << 20})
		if all = append(all, part.Data...); len(all) > limit {
			return nil, ErrTooLarge
		}
		if err != nil || part.EOF {
			return all, err
		}
	}
}
