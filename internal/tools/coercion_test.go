package tools

import (
	"encoding/json"
	"testing"

	"agentweb/internal/fault"
	"agentweb/internal/tools/internal/params"
)

// Each pair is what a client really sends, and what it means.
var coerced = [][3]string{
	{"click", `{"eid": "a", "x": "5", "y": 6, "button": "RIGHT", "modifiers": "[\"shift\"]", "count": null}`, `{"button":"right","eid":"a","modifiers":["Shift"],"x":5,"y":6}`},
	{"type", `{"eid": "a", "text": 42, "clear": "true", "response": ""}`, `{"clear":true,"eid":"a","text":"42"}`},
	{"fill_form", `{"fields": "[{\"eid\": \"a\", \"value\": false}, {\"eid\": \"b\", \"value\": [\"x\", \"y\"]}]"}`, `{"fields":[{"eid":"a","value":"false"},{"eid":"b","value":["x","y"]}]}`},
	{"emulate", `{"headers": "{\"A\": 1}", "offline": "False"}`, `{"headers":{"A":"1"},"offline":false}`},
	{"find", `{"include_readable": false, "limit": "10"}`, `{"include_readable":false}`},
}

func plainArgs(tool, sent string) (string, error) {
	var args map[string]any
	if err := json.Unmarshal([]byte(sent), &args); err != nil || table[tool] == nil {
		return "", fault.Invalid("no call")
	}
	bound, _, err := table[tool].bind(args)
	plain, _ := json.Marshal(params.Plain(bound, func(_ params.Param, _, text string) string { return text }))
	return string(plain), err
}

func TestWhatClientsReallySendIsAccepted(t *testing.T) {
	for _, c := range coerced {
		if got, err := plainArgs(c[0], c[1]); err != nil || got != c[2] {
			t.Errorf("%s %s gives %s, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

// A recording holds the plain form, which must mean what the call meant.
func FuzzArguments(f *testing.F) {
	for _, c := range coerced {
		f.Add(c[0], c[1])
	}
	f.Add("batch", `{"steps": [{"tool": "select", "args": {"values": []}}]}`)
	f.Add("scroll", `{"direction": "up", "amount": "NaN"}`)
	f.Fuzz(func(t *testing.T, tool, sent string) {
		once, err := plainArgs(tool, sent)
		if err != nil {
			if !fault.Is(err, fault.Invalid("").Code) {
				t.Errorf("%s %s gives %v", tool, sent, err)
			}
		} else if twice, err := plainArgs(tool, once); err != nil || once != twice {
			t.Errorf("%s %s gives %s, and that gives %s, %v", tool, sent, once, twice, err)
		}
	})
}
