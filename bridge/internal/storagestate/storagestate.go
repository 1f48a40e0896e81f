// Package storagestate moves logins between a browser and a file, in the format of
// https://playwright.dev/docs/api/class-browsercontext#browser-context-storage-state.
package storagestate

import (
	"encoding/json"
	"errors"
	"fmt"

	"agentweb/internal/address"
	"agentweb/internal/textfile"
	"agentweb/internal/wire"
)

// maxListed is far above Chrome's 3,300 cookies, and bounds the memory that a file of empty entries takes.
const maxListed = 100_000

// State is the content of a file.
type State struct {
	Cookies list[Cookie] `json:"cookies"`
	Origins list[Origin] `json:"origins"`
}

// Origin is what one site has stored.
type Origin struct {
	Origin       string           `json:"origin"`
	LocalStorage list[wire.Entry] `json:"localStorage"`
	// IndexedDB holds a database each. Only the extractor knows what is in one.
	IndexedDB list[json.RawMessage] `json:"indexedDB,omitempty"`
}

// list is counted before it is decoded.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	var entries []struct{}
	if err := json.Unmarshal(data, &entries); err != nil {
		return err
	}
	if len(entries) > maxListed {
		return fmt.Errorf("a list has %d entries, and the limit is %d", len(entries), maxListed)
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// Read loads and checks a file.
func Read(path string) (stored State, err error) {
	if err := textfile.ReadJSON(path, &stored); err != nil {
		return stored, err
	}
	if stored.Cookies == nil && stored.Origins == nil {
		return stored, fmt.Errorf("%s has neither cookies nor origins, so it is no storage-state file", path)
	}
	for i, cookie := range stored.Cookies {
		if _, err := cookie.forBrowser(); err != nil {
			return stored, fmt.Errorf("cookie %d in %s %w", i+1, path, err)
		}
	}
	for _, site := range stored.Origins {
		if err := site.check(); err != nil {
			return stored, fmt.Errorf("%.200q in %s %w", site.Origin, path, err)
		}
	}
	return stored, nil
}

func (site Origin) check() error {
	if address.Origin(site.Origin) == "" {
		return errors.New("is no origin such as https://example.com")
	}
	for i, database := range site.IndexedDB {
		var head struct {
			Name    *string
			Version uint64
			Stores  []struct{}
		}
		if json.Unmarshal(database, &head) != nil || head.Name == nil || head.Version == 0 || head.Stores == nil {
			return fmt.Errorf("lacks a name, a version or stores in entry %d of its indexedDB", i+1)
		}
	}
	return nil
}

// Encode returns the content of a file that Read can take.
func (stored State) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(stored, "", "  ")
	if len(data) > textfile.MaxSize {
		data, err = json.Marshal(stored)
	}
	if len(data) > textfile.MaxSize {
		return nil, fmt.Errorf("the sites have stored more than %d MB, which is the limit. Clear some first",
			textfile.MaxSize>>20)
	}
	return data, err
}
