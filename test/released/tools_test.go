package released

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client/transport"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
)

var allToolsFlags = []string{"--tools", "all", "--allow-toolkits"}

type tool struct {
	Name        string `json:"name"`
	InputSchema schema `json:"inputSchema"`
}

// schema is the part of a JSON Schema that a program relies on, which leaves out the help.
type schema struct {
	Type       string            `json:"type"`
	Enum       []string          `json:"enum,omitempty"`
	Default    any               `json:"default,omitempty"`
	Required   []string          `json:"required,omitempty"`
	Properties map[string]schema `json:"properties,omitempty"`
	Items      *schema           `json:"items,omitempty"`
	Additional any               `json:"additionalProperties,omitempty"`
}

func listTools(u *user, flags ...string) []tool {
	a, _ := u.serve(flags...)
	request := transport.JSONRPCRequest{JSONRPC: "2.0", ID: protocol.NewRequestId("list"), Method: "tools/list"}
	response, err := a.Client.GetTransport().SendRequest(u.t.Context(), request)
	must(u.t, err)
	var result struct{ Tools []tool }
	must(u.t, json.Unmarshal(response.Result, &result))
	return result.Tools
}

func TestReleasedToolsKeepTheirParameters(t *testing.T) {
	t.Parallel()
	today := map[string]schema{}
	for _, tool := range listTools(newUser(t, harness.Binary(t)), allToolsFlags...) {
		today[tool.Name] = tool.InputSchema
	}
	eachRelease(t, func(t *testing.T, release string) {
		for _, tool := range readList[tool](t, release, "tools.json") {
			compareSchemas(t, tool.Name, tool.InputSchema, today[tool.Name])
		}
	})
}

func TestToolsThatWereListedByDefaultStillAre(t *testing.T) {
	t.Parallel()
	today := listTools(newUser(t, harness.Binary(t)))
	eachRelease(t, func(t *testing.T, release string) {
		for name := range strings.FieldsSeq(readCaptured(t, release, "default-tools.txt")) {
			if !slices.ContainsFunc(today, func(listed tool) bool { return listed.Name == name }) {
				t.Errorf("%s is no longer listed by default", name)
			}
		}
	})
}

func compareSchemas(t *testing.T, path string, released, today schema) {
	if today.Type == "" {
		t.Errorf("%s is gone", path)
		return
	}
	if today.Type != released.Type {
		t.Errorf("%s had the type %s, and has %s", path, released.Type, today.Type)
		return
	}
	// A wait that outlasted the minute which clients allow was a fault. Such a call now says to repeat it.
	shortened := strings.HasSuffix(path, "timeout_ms") && today.Default == 50_000.0
	if released.Default != nil && !shortened && !reflect.DeepEqual(released.Default, today.Default) {
		t.Errorf("%s had the default %v, and has %v", path, released.Default, today.Default)
	}
	if released.Enum == nil && today.Enum != nil {
		t.Errorf("%s took any value, and takes only %q", path, today.Enum)
	}
	for _, value := range released.Enum {
		if today.Enum != nil && !slices.Contains(today.Enum, value) {
			t.Errorf("%s no longer takes %q", path, value)
		}
	}
	for _, name := range today.Required {
		if !slices.Contains(released.Required, name) {
			t.Errorf("%s.%s is newly required", path, name)
		}
	}
	if released.Additional == true && today.Additional == false {
		t.Errorf("%s took any key, and no longer does", path)
	}
	for name, property := range released.Properties {
		compareSchemas(t, path+"."+name, property, today.Properties[name])
	}
	if released.Items != nil && today.Items != nil {
		compareSchemas(t, path+"[]", *released.Items, *today.Items)
	}
}
