package released

import (
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"agentweb/internal/harness"
)

var publicPackages = []string{"agentweb/bridge", "agentweb/driver", "agentweb/inject", "agentweb/mcp"}

func exportFile(importPath string) string {
	return filepath.Join("api", path.Base(importPath)+".export")
}

// loadPublicPackages maps import paths to the packages of a checkout. The flags are those of go build.
func loadPublicPackages(t *testing.T, checkout string, flags ...string) map[string]*packages.Package {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: checkout, BuildFlags: flags}
	list, err := packages.Load(config, publicPackages...)
	must(t, err)
	loaded := map[string]*packages.Package{}
	for _, pkg := range list {
		if len(pkg.Errors) > 0 {
			t.Fatalf("%s does not load: %v", pkg.ID, pkg.Errors)
		}
		loaded[pkg.PkgPath] = pkg
	}
	return loaded
}

func TestReleasedGoNamesKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	today := loadPublicPackages(t, harness.Root())
	eachRelease(t, func(t *testing.T, release string) {
		for _, importPath := range publicPackages {
			data := strings.NewReader(readCaptured(t, release, exportFile(importPath)))
			released, err := gcexportdata.Read(data, token.NewFileSet(), map[string]*types.Package{}, importPath)
			must(t, err)
			for _, change := range apidiff.Changes(released, today[importPath].Types).Changes {
				if !change.Compatible {
					t.Errorf("%s: %s", importPath, change.Message)
				}
			}
		}
	})
}
