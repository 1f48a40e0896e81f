package mcp_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func listTools(t *testing.T, options ...harness.Option) (tools []map[string]any) {
	listed, err := harness.NewAgent(t, options...).Client.GetTransport().SendRequest(t.Context(), transport.JSONRPCRequest{JSONRPC: "2.0", ID: protocol.NewRequestId("list"), Method: "tools/list"})
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(listed.Result, &struct{ Tools *[]map[string]any }{&tools}); err != nil {
		t.Fatal(err)
	}
	return tools
}

func TestTheDefaultListIsSmall(t *testing.T) {
	tools, total := listTools(t), 0
	for _, tool := range tools {
		text, _ := json.Marshal(map[string]any{"name": tool["name"], "description": tool["description"], "inputSchema": tool["inputSchema"]})
		total += harness.Tokens(string(text))
	}
	t.Logf("%d tools in %d tokens", len(tools), total)
	if len(tools) < 30 || len(tools) > 40 || total > 4500 {
		t.Errorf("the list has %d tools in %d tokens", len(tools), total)
	}
}

func TestEverySchemaIsPortable(t *testing.T) {
	var lint func(path string, schema map[string]any)
	lint = func(path string, schema map[string]any) {
		for key := range schema {
			if !slices.Contains(strings.Fields("type description enum default items properties required additionalProperties"), key) {
				t.Errorf("%s uses %s", path, key)
			}
		}
		kind, isName := schema["type"].(string)
		properties, hasProperties := schema["properties"].(map[string]any)
		items, hasItems := schema["items"].(map[string]any)
		if !isName || (kind == "object") != hasProperties || (kind == "array") != hasItems {
			t.Errorf("%s is incomplete: %v", path, schema)
		}
		for name, property := range properties {
			lint(path+"."+name, property.(map[string]any))
		}
		if hasItems {
			lint(path+"[]", items)
		}
	}
	all := listTools(t, func(s *settings.Settings) { s.Tools = []string{"all"} })
	if len(all) <= len(listTools(t)) {
		t.Fatalf("only %d tools are listed", len(all))
	}
	for _, tool := range all {
		lint(tool["name"].(string), tool["inputSchema"].(map[string]any))
		hints := tool["annotations"].(map[string]any)
		if hints["readOnlyHint"] == nil || hints["destructiveHint"] == nil || (hints["readOnlyHint"] == true && hints["destructiveHint"] == true) {
			t.Errorf("%s has the hints %v", tool["name"], hints)
		}
	}
}

func TestSettingsChooseWhatIsListed(t *testing.T) {
	var names []string
	for _, tool := range listTools(t, func(s *settings.Settings) {
		s.Tools, s.DenyTools, s.ReadOnly = []string{"get_table"}, []string{"console"}, true
	}) {
		names = append(names, tool["name"].(string))
	}
	for name, listed := range map[string]bool{"get_table": true, "get_html": false, "console": false, "click": false, "navigate": true, "batch": true} {
		if slices.Contains(names, name) != listed {
			t.Errorf("%s: listed should be %v", name, listed)
		}
	}
}
