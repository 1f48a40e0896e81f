package chrome

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	temporaryPrefix = "agentweb-profile-"
	lockName        = "agentweb.lock"
	// A folder this young may be one whose owner has yet to lock it.
	lockingTime = time.Minute
)

// ErrProfileInUse means that another running agentweb holds the profile.
var ErrProfileInUse = errors.New("another running agentweb is using the profile")

// profile is a user data folder, locked for as long as this process lives or until release.
type profile struct {
	dir, base string
	temporary bool
	lock      *flock.Flock
}

// openProfile makes a temporary profile in base, or with no base where the system keeps such files.
func openProfile(dir, base string) (*profile, error) {
	p := &profile{dir: dir, base: base, temporary: dir == ""}
	err := os.MkdirAll(cmp.Or(dir, base, os.TempDir()), 0o700)
	if err == nil && p.temporary {
		p.dir, err = os.MkdirTemp(base, temporaryPrefix)
	}
	if err != nil {
		return nil, fmt.Errorf("the profile folder cannot be made: %w", err)
	}
	name := filepath.Join(p.dir, lockName)
	p.lock = flock.New(name)
	if locked, err := p.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("the profile %s cannot be locked: %w", p.dir, err)
	} else if !locked {
		return nil, fmt.Errorf("%w %s. Close it, or use --isolated or another --user-data-dir", ErrProfileInUse, p.dir)
	}
	return p, nil
}

func (p *profile) release() {
	_ = p.lock.Close() // the lock ends with the process anyway
	if p.temporary {
		removeProfile(p.dir)
	}
}

func sweepProfiles(base string) {
	dirs, _ := filepath.Glob(filepath.Join(base, temporaryPrefix+"*")) // the pattern is valid
	for _, dir := range dirs {
		info, err := os.Lstat(dir)
		if err != nil || !info.IsDir() {
			continue
		}
		if entries, _ := os.ReadDir(dir); len(entries) < 2 && time.Since(info.ModTime()) < lockingTime {
			continue
		}
		lock := flock.New(filepath.Join(dir, lockName))
		if locked, _ := lock.TryLock(); locked {
			_ = lock.Close()
			removeProfile(dir)
		}
	}
}

func removeProfile(dir string) {
	// Chrome keeps its singleton socket in a folder of its own, which only a clean exit removes.
	if socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket")); err == nil {
		if home := filepath.Dir(socket); strings.Contains(strings.ToLower(filepath.Base(home)), "chrom") {
			for _, name := range []string{socket, filepath.Join(home, "SingletonCookie"), home} {
				_ = os.Remove(name)
			}
		}
	}
	// Helpers that are being killed may still write a file.
	for try := 0; os.RemoveAll(dir) != nil && try < 20; try++ {
		time.Sleep(25 * time.Millisecond)
	}
}
