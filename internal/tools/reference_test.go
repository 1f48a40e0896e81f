package tools_test

import (
	"testing"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
	"agentweb/internal/tools"
)

func TestTheReferencePagesMatchTheDeclarations(t *testing.T) {
	harness.Golden(t, "../../docs/tools.md", tools.ToolReference())
	harness.Golden(t, "../../docs/settings.md", settings.Reference())
}
