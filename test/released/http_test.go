package released

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

// serveHTTP starts a server on a free port, and returns the origin that it announces.
func (u *user) serveHTTP(args ...string) string {
	log, err := os.Create(filepath.Join(u.home, "log"))
	must(u.t, err)
	defer log.Close()
	cmd := u.command(append([]string{"mcp", "--transport", "http", "--port", "0"}, args...)...)
	cmd.Stderr = log
	must(u.t, cmd.Start())
	u.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	var origin []byte
	harness.Eventually(u.t, "the server listened", func() bool {
		logged, _ := os.ReadFile(log.Name())
		origin = regexp.MustCompile(`http://[\d.:]+/`).Find(logged)
		return origin != nil
	})
	return string(origin[:len(origin)-1])
}

// A server does not list its routes, so they cannot be captured. These date from 0.1.0.
func TestReleasedRoutesAnswer(t *testing.T) {
	t.Parallel()
	u := newUser(t, harness.Binary(t))
	origin := u.serveHTTP("--token", "open-sesame")
	headers := map[string]string{"Authorization": "Bearer open-sesame", "Agentweb-Client": "ada"}
	for _, revision := range []string{"2025-11-25", protocol.LATEST_PROTOCOL_VERSION} {
		web, err := transport.NewStreamableHTTP(origin+"/mcp", transport.WithHTTPHeaders(headers))
		must(t, err)
		harness.ConnectAs(t, u.shop, client.NewClient(web), revision).Do("ping")
	}

	response, err := http.Get(origin + "/health")
	must(t, err)
	defer response.Body.Close()
	var health struct {
		Status, Version string
		Clients         int
	}
	must(t, json.NewDecoder(response.Body).Decode(&health))
	if health.Status != "ok" || health.Version == "" || health.Clients != 2 {
		t.Errorf("/health answers %+v", health)
	}
}
