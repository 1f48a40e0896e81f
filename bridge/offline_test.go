package bridge_test

import (
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"

	"agentweb/bridge/internal/state"
	"agentweb/internal/harness"
	"agentweb/internal/reply"
	"agentweb/internal/secrets"
	"agentweb/internal/wire"
)

// What linkedom and the model expect of an engine, and goja lacks.
const shims = `globalThis.Intl = {NumberFormat: class {format(n) {return String(n)}}};
globalThis.WeakRef ??= class {constructor(target) {this.deref = () => target}};`

func offlineExtractor(t *testing.T) string {
	dir := filepath.Join(harness.Root(), "inject", "offline")
	staticLayout := api.Plugin{Name: "layout", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: `page/layout$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: filepath.Join(dir, "layout.ts")}, nil
		})
	}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{filepath.Join(dir, "main.ts")}, Bundle: true, Format: api.FormatIIFE, GlobalName: "offline", Target: api.ES2022,
		Supported: map[string]bool{"async-generator": false, "for-await": false}, Plugins: []api.Plugin{staticLayout},
	})
	if len(result.Errors) > 0 {
		t.Fatal(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return shims + string(result.OutputFiles[0].Contents)
}

func TestTheExtractorReadsFixturesWithNoBrowser(t *testing.T) {
	vm := goja.New()
	_ = vm.Set("atob", func(text string) string {
		data, _ := base64.StdEncoding.DecodeString(text)
		runes := make([]rune, len(data))
		for i, b := range data {
			runes[i] = rune(b)
		}
		return string(runes)
	})
	if _, err := vm.RunString(offlineExtractor(t)); err != nil {
		t.Fatal(err)
	}
	harness.EachFixture(t, func(t *testing.T, html string) string {
		_ = vm.Set("html", html)
		answer, err := vm.RunString("offline.extract(html)")
		if err != nil {
			t.Fatal(err)
		}
		var patch wire.Patch
		if err := json.Unmarshal([]byte(answer.String()), &patch); err != nil {
			t.Fatal(err)
		}
		var document state.Document
		var lines []*state.Line
		for _, line := range patch.Lines {
			lines = append(lines, &state.Line{Line: line, Document: &document})
		}
		document.Apply(patch, lines)
		var regions []string
		nodes, _ := state.NewView(&document).Baseline(nil, 0, state.Style{})
		for _, region := range nodes {
			regions = append(regions, reply.Exit{Masker: &secrets.Vault{}}.XML(region))
		}
		return strings.TrimSpace(strings.Join(regions, "\n"))
	})
}
