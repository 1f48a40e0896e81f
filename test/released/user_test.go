package released

import (
	"context"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

// user has a binary, a home of their own, and the shop to visit.
type user struct {
	t            *testing.T
	binary, home string
	env          []string
	shop         *harness.Site
}

func newUser(t *testing.T, binary string) *user {
	home, env := harness.NewHome(t)
	shop := newShop(t)
	address, err := url.Parse(shop.URL)
	must(t, err)
	rules := "MAP " + shopHost + " " + address.Host + ", MAP * ~NOTFOUND"
	env = append(env, `AGENTWEB_BROWSER_ARGS=--host-resolver-rules="`+rules+`"`)
	// A busy machine must not turn work that ends into work that is pending.
	env = append(env, "AGENTWEB_SETTLE_MS=10000")
	return &user{t: t, binary: binary, home: home, env: env, shop: shop}
}

// folders maps the name of each folder of a captured home to its place in this user's.
func (u *user) folders() map[string]string {
	config, cache := ".config", ".cache"
	if runtime.GOOS == "darwin" {
		config, cache = "Library/Application Support", "Library/Caches"
	}
	return map[string]string{
		"config": filepath.Join(u.home, config),
		"cache":  filepath.Join(u.home, cache),
		"work":   u.home,
	}
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(u.binary, args...)
	cmd.Env = u.env
	cmd.Dir = u.home
	return cmd
}

func (u *user) run(args ...string) string {
	u.t.Helper()
	return output(u.t, u.command(args...))
}

// serve starts a server for a client that cannot ask its person. It ends with the test, or sooner with stop.
func (u *user) serve(args ...string) (_ *harness.Agent, stop func()) {
	u.t.Helper()
	return u.serveClient(nil, args...)
}

func (u *user) serveClient(options []client.ClientOption, args ...string) (_ *harness.Agent, stop func()) {
	u.t.Helper()
	cmd := u.command(append([]string{"mcp", "--headless"}, args...)...)
	cmd.Stderr = u.t.Output()
	in, err := cmd.StdinPipe()
	must(u.t, err)
	out, err := cmd.StdoutPipe()
	must(u.t, err)
	must(u.t, cmd.Start())
	stop = func() {
		_ = in.Close()
		_ = cmd.Wait()
	}
	u.t.Cleanup(stop)
	return harness.Connect(u.t, u.shop, client.NewClient(transport.NewIO(out, in, nil), options...)), stop
}

// approver is a person who accepts whatever is asked.
type approver struct{}

func (approver) Elicit(context.Context, protocol.ElicitationRequest) (*protocol.ElicitationResult, error) {
	result := &protocol.ElicitationResult{}
	result.Action = protocol.ElicitationResponseActionAccept
	result.Content = map[string]any{}
	return result, nil
}
