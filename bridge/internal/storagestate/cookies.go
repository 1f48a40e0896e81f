package storagestate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"agentweb/driver"
)

// sameSites also has the words of browser extensions that export cookies.
var sameSites = map[string]string{
	"": "", "unspecified": "", "strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None",
}

// Cookie is a cookie as a file has it.
type Cookie struct {
	// Name may be empty, as after document.cookie = "value", but not absent.
	Name *string `json:"name"`
	driver.Cookie
	// PartitionKey is the top-level site, or the object that Chrome's protocol has for it.
	PartitionKey      json.RawMessage `json:"partitionKey,omitempty"`
	CrossSiteAncestor *bool           `json:"_crHasCrossSiteAncestor,omitempty"`
}

func forFile(cookie driver.Cookie) Cookie {
	written := Cookie{Name: &cookie.Name, Cookie: cookie}
	written.SameSite = cmp.Or(cookie.SameSite, "Lax")
	if partition := cookie.Partition; partition != nil {
		written.PartitionKey, _ = json.Marshal(partition.Site) // a string always encodes
		written.CrossSiteAncestor = &partition.CrossSiteAncestor
	}
	return written
}

// forBrowser refuses what Chrome would drop or change without a word.
func (c Cookie) forBrowser() (_ driver.Cookie, err error) {
	cookie := c.Cookie
	sameSite, known := sameSites[strings.ToLower(c.SameSite)]
	switch {
	case c.Name == nil || *c.Name+c.Value == "":
		return cookie, errors.New("has no name")
	case c.Domain+c.URL == "":
		return cookie, errors.New("has no domain")
	case !known:
		return cookie, fmt.Errorf("has the sameSite %.40q. Give Strict, Lax or None", c.SameSite)
	}
	cookie.Name, cookie.SameSite = *c.Name, sameSite
	cookie.Partition, err = c.partition()
	return cookie, err
}

func (c Cookie) partition() (*driver.Partition, error) {
	partition := driver.Partition{CrossSiteAncestor: *cmp.Or(c.CrossSiteAncestor, new(true))}
	isUnread := func(into any) bool { return json.Unmarshal(c.PartitionKey, into) != nil }
	if c.PartitionKey != nil && isUnread(&partition.Site) && isUnread(&partition) {
		return nil, errors.New("has a partitionKey that is no site such as https://example.com")
	}
	if partition.Site == "" {
		return nil, nil
	}
	return &partition, nil
}

// BelongsTo reports whether a cookie is sent to an origin, or is kept for a frame within its site.
func BelongsTo(cookie driver.Cookie, origin string) bool {
	host := hostOf(origin)
	covers := func(domain string) bool {
		return domain == host || (strings.HasPrefix(domain, ".") && strings.HasSuffix("."+host, domain))
	}
	return covers(cookie.Domain) || (cookie.Partition != nil && covers("."+hostOf(cookie.Partition.Site)))
}

func hostOf(origin string) string {
	parsed, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}
