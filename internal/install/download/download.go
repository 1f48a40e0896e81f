// Package download fetches Chrome for Testing into the cache, whole or not at all.
package download

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"agentweb/internal/cft"
)

// OfficialIndex is the folder in which Google publishes the list of current versions.
const OfficialIndex = "https://googlechromelabs.github.io/chrome-for-testing"

const (
	indexName      = "last-known-good-versions-with-downloads.json"
	maxIndexSize   = 4 << 20
	maxArchiveSize = 1 << 30
)

// Release is one build of the browser for this machine.
type Release struct {
	Version string
	archive string
}

// Progress is told how many bytes have come. The total is -1 if the server does not give it.
type Progress func(done, total int64)

// Stable looks up the current stable release in the index under a base URL.
func Stable(ctx context.Context, baseURL string) (Release, error) {
	base, err := url.Parse(baseURL)
	if err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Host == "" {
		return Release{}, errors.New("--base-url must be an address that starts with https:// or http://")
	}
	address := base.JoinPath(indexName)
	var text bytes.Buffer
	if err := fetch(ctx, address.String(), &text, maxIndexSize, nil); err != nil {
		return Release{}, fmt.Errorf(
			"%s cannot be fetched: %w. Check the connection, HTTPS_PROXY and --base-url",
			address.Redacted(),
			err,
		)
	}
	var index struct {
		Channels map[string]struct {
			Version   string
			Downloads map[string][]struct{ Platform, URL string }
		}
	}
	err = json.Unmarshal(text.Bytes(), &index)
	stable := index.Channels["Stable"]
	if err != nil || !cft.IsVersion(stable.Version) {
		return Release{}, fmt.Errorf(
			"%s is no index of Chrome for Testing. Check --base-url, and whether the network wants a login",
			address.Redacted(),
		)
	}
	for _, build := range stable.Downloads["chrome"] {
		if build.Platform != cft.Platform() {
			continue
		}
		archive, err := address.Parse(build.URL)
		if err != nil || (archive.Scheme != "https" && archive.Scheme != base.Scheme) {
			return Release{}, fmt.Errorf(
				"the index gives the archive as %.200q, which is no https address. Use another --base-url",
				build.URL,
			)
		}
		return Release{stable.Version, archive.String()}, nil
	}
	return Release{}, fmt.Errorf(
		"there is no Chrome for Testing %s for %s. Install Chromium with the system's package manager",
		stable.Version,
		cft.Platform(),
	)
}

func (r Release) dir() string { return filepath.Join(cft.Dir(), r.Version) }

// Executable returns the path that the browser has once it is installed.
func (r Release) Executable() string { return cft.ExecutableIn(r.dir()) }

// Installed reports whether the release is in the cache.
func (r Release) Installed() bool { return slices.Contains(cft.Executables(), r.Executable()) }

// Install downloads and unpacks the release beside its folder, and then renames it into place.
func (r Release) Install(ctx context.Context, progress Progress) error {
	if err := os.MkdirAll(cft.Dir(), 0o755); err != nil {
		return unwritable(err)
	}
	lock := flock.New(filepath.Join(cft.Dir(), "install.lock"))
	if held, err := lock.TryLock(); err != nil {
		return unwritable(err)
	} else if !held {
		return errors.New("another `agentweb install-browser` is running. Wait for it to end")
	}
	defer lock.Close()
	if r.Installed() {
		return nil
	}
	// Under the lock, whatever is here was left by a run that was killed.
	work := filepath.Join(cft.Dir(), "partial")
	if err := errors.Join(os.RemoveAll(work), os.Mkdir(work, 0o755)); err != nil {
		return unwritable(err)
	}
	defer os.RemoveAll(work)

	archive, unpacked := filepath.Join(work, "chrome.zip"), filepath.Join(work, "chrome")
	if err := r.save(ctx, archive, progress); err != nil {
		return fmt.Errorf("the download failed: %w. Nothing was installed; run the command again", err)
	}
	if err := unzip(ctx, archive, unpacked, maxUnpackedSize); err != nil {
		return fmt.Errorf(
			"the archive cannot be unpacked: %w. Nothing was installed; check the free space and --base-url",
			err,
		)
	}
	if info, err := os.Stat(cft.ExecutableIn(unpacked)); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("the archive has no %s. Nothing was installed; check --base-url", cft.ExecutableIn(""))
	}
	if err := errors.Join(os.RemoveAll(r.dir()), os.Rename(unpacked, r.dir())); err != nil {
		return unwritable(err)
	}
	return nil
}

func (r Release) save(ctx context.Context, path string, progress Progress) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fetch(ctx, r.archive, file, maxArchiveSize, progress), file.Close())
}

func unwritable(err error) error {
	return fmt.Errorf("%s cannot be written to (%w). Check its permissions and the free space", cft.Dir(), err)
}
