// Package test drives agentweb through its MCP tools in a real Chromium, and judges by what happened on the page.
package test

import (
	"testing"

	"go.uber.org/goleak"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

var (
	args = harness.Args
	step = harness.Step
)

func TestMain(m *testing.M) { harness.Main(m, goleak.Cleanup(removeBinary)) }

func start(t *testing.T, options ...harness.Option) *harness.Agent {
	t.Helper()
	t.Parallel()
	return harness.NewAgent(t, options...)
}

// withDefaultCap is for tests of work that never ends.
func withDefaultCap(s *settings.Settings) { s.SettleMs = settings.Defaults().SettleMs }

// Under this cap, a wrong wait outlasts the call's timeout. That tests "does not wait" without a clock.
func withEndlessCap(s *settings.Settings) { s.SettleMs = 600_000 }

// fields turns ids and values, given in turn, into the fields of fill_form.
func fields(pairs ...any) (list []any) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, args("eid", pairs[i], "value", pairs[i+1]))
	}
	return list
}
