package driver

import (
	"fmt"
	"regexp"
	"strconv"
)

// OldestChrome is the oldest major version that the driver and the extractor work with.
// It is the first to tell when a navigation starts.
const OldestChrome = 134

// TooOldError is a browser that would give wrong results.
type TooOldError struct{ Product string }

func (e TooOldError) Error() string {
	const advice = "%s is too old: version %d or later is needed. Update it, or run `agentweb install-browser`"
	return fmt.Sprintf(advice, e.Product, OldestChrome)
}

var productVersion = regexp.MustCompile(`^(?:HeadlessChrome|Chrome|Edg|HeadlessEdg)/(\d+)\.`)

// checkVersion passes a product that does not number itself as Chrome does.
func checkVersion(product string) error {
	found := productVersion.FindStringSubmatch(product)
	if found == nil {
		return nil
	}
	if major, _ := strconv.Atoi(found[1]); major < OldestChrome {
		return TooOldError{product}
	}
	return nil
}
