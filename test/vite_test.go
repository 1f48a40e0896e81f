package test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// viteShop is a copy of the shop under Vite's own development server.
type viteShop struct {
	t           *testing.T
	folder, url string
}

func serveViteShop(t *testing.T) viteShop {
	t.Helper()
	harness.NeedNewNode(t)
	folder, modules, address := t.TempDir(), filepath.Join(harness.Root(), "node_modules"), harness.FreeAddress(t)
	if err := os.CopyFS(folder, os.DirFS("testdata/vite-shop")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(modules, filepath.Join(folder, "node_modules")); err != nil {
		t.Fatal(err)
	}
	host, port, _ := net.SplitHostPort(address)
	vite := exec.Command(filepath.Join(modules, ".bin", "vite"), "--host", host, "--port", port, "--strictPort")
	vite.Dir = folder
	harness.Background(t, vite)
	harness.Eventually(t, "Vite has bundled React", func() bool {
		_, err := os.Stat(filepath.Join(folder, ".cache", "deps", "_metadata.json"))
		if err != nil {
			return false
		}
		socket, err := net.Dial("tcp", address)
		return err == nil && socket.Close() == nil
	})
	return viteShop{t, folder, "http://" + address}
}

// lineOf gives the file and line of a mark, or of a line below it.
func (s viteShop) lineOf(file, mark string, below int) string {
	lines := strings.Split(string(readFile(s.t, filepath.Join(s.folder, file))), "\n")
	return fmt.Sprintf("%s:%d", file, 1+below+slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, mark) }))
}

func (s viteShop) edit(file, old, text string) {
	path := filepath.Join(s.folder, file)
	if err := os.WriteFile(path, []byte(strings.Replace(string(readFile(s.t, path)), old, text, 1)), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func TestFiveFaultsOfAViteApplicationAreTracedInFewCallsAndTokens(t *testing.T) {
	a := start(t, harness.OwnBrowser)
	shop := serveViteShop(t)
	a.Do("navigate", "url", shop.url)
	a.Do("wait", "text", "sold out")
	spend := func(fault string, replies ...harness.Reply) {
		spent := 0
		for _, one := range replies {
			spent += harness.Tokens(one.Text)
		}
		t.Logf("%s: %d calls, %d tokens", fault, len(replies), spent)
		if len(replies) > 3 || spent > 1500 {
			t.Errorf("%s took %d calls and %d tokens", fault, len(replies), spent)
		}
	}

	spend("exception", a.Click("btn-apply-coupon").Has(`source="`+shop.lineOf("src/cart.ts", "fault: exception", 0)+`"`))
	a.Do("console", "level", "error").Has("at discounted ("+shop.lineOf("src/cart.ts", "fault: exception", 0), shop.lineOf("src/Shop.jsx", "discounted(total", 0))

	spend("losing rule", a.Do("styles", "eid", "btn-pay").Has(
		`selector=".actions button" source="`+shop.lineOf("src/shop.css", "fault: wins", 0),
		`<beats value="seagreen" selector=".primary" source="`+shop.lineOf("src/buttons.css", "fault: loses", 0)+`" why="specificity"/>`))

	spend("socket", a.Do("list_network_calls", "resource_type", "websocket").Has(`{"item":"Teapot","left":-3}`))

	spend("slow handler", a.Do("profile", "action", "start"), a.Click("btn-sort"), a.Do("profile", "action", "stop").Has(
		`<function name="sortByPrice"`, `source="`+shop.lineOf("src/cart.ts", "is slow", 1)+`"`, `eid="btn-sort"`))

	narrowed, audit := a.Do("emulate", "viewport", "375x700"), a.Do("audit").Has(`rule="overflow"`)
	banner := audit.Match(`eid="([^"]+)" element="p.banner"`)
	spend("overflow", narrowed, audit, a.Do("styles", "eid", banner, "properties", "width").Has(shop.lineOf("src/shop.css", "fault: overflow", 0)))
}

func TestAnEditUnderViteShowsAsADiffOrAnAlert(t *testing.T) {
	a := start(t)
	shop := serveViteShop(t)
	a.Do("navigate", "url", shop.url)
	a.Do("wait", "text", "sold out")

	shop.edit("src/Shop.jsx", "this week", "until May")
	a.Do("wait", "text", "until May").Has("<diff").Lacks("<baseline", "Tea things")

	a.Do("debugger", "action", "break", "at", "cart.ts:14").Has(`stops="src/cart.ts:14"`)
	a.Click("btn-apply-coupon").Has(`<paused at="src/cart.ts:14"`, `code: "SPRING"`, "Shop.jsx")
	a.Refused("paused", "snapshot")
	a.Do("debugger", "action", "inspect", "value", "COUPONS.spring").Has("percent", "10")
	a.Do("debugger", "action", "resume").Has("Cannot read properties of undefined").Lacks("<paused")
	a.Do("debugger", "action", "clear")

	shop.edit("src/Shop.jsx", "</h1>", "</h2>")
	a.Do("wait", "text", "Shop.jsx").Match(`(?s)role="alert">.*Shop.jsx:23`)
}
