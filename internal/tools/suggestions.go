package tools

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

const maxNameCompared = 80

// otherNames holds what other browser servers call the tools that do the same here.
var otherNames = map[string]string{
	"navigate_page": "navigate", "goto": "navigate", "open": "navigate", "navigate_back": "go_back", "back": "go_back",
	"navigate_forward": "go_forward", "take_snapshot": "snapshot", "take_screenshot": "screenshot",
	"evaluate_script": "evaluate", "eval": "evaluate", "fill": "type", "type_text": "type", "press_key": "press",
	"select_option": "select", "file_upload": "upload", "upload_file": "upload", "handle_dialog": "dialog",
	"wait_for": "wait", "tabs": "list_pages", "console_messages": "console", "list_console_messages": "console",
	"network_requests": "list_network_calls", "list_network_requests": "list_network_calls",
	"get_network_request": "get_network_call", "resize": "emulate", "resize_page": "emulate", "pdf_save": "pdf",
}

func noSuchTool(name string) error {
	typed := reply.Cut(name, maxNameCompared)
	if meant := meantTool(name); meant != "" {
		return fault.Invalid("There is no tool %q; did you mean %q? more lists the tools.", typed, meant)
	}
	return fault.Invalid("There is no tool %q. more lists the tools.", typed)
}

// meantTool returns the tool that a name stands for, if that is plain. A name that is only similar may do something else.
func meantTool(name string) string {
	name = strings.ToLower(strings.TrimSpace(name[:min(len(name), maxNameCompared)]))
	name = strings.TrimPrefix(strings.ReplaceAll(name, "-", "_"), "browser_")
	if table[name] != nil {
		return name
	}
	if same, known := otherNames[name]; known {
		return same
	}
	for _, own := range toolNames() {
		if isSlipOf(name, own) {
			return own
		}
	}
	return ""
}

// isSlipOf allows for one wrong letter after the first, letters in the wrong order, and missing underscores.
func isSlipOf(typed, name string) bool {
	if typed == "" || typed[0] != name[0] {
		return false
	}
	letters := func(text string) []byte {
		return slices.Sorted(slices.Values([]byte(strings.ReplaceAll(text, "_", ""))))
	}
	return levenshtein.ComputeDistance(typed, name) == 1 || slices.Equal(letters(typed), letters(name))
}
