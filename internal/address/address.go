// Package address turns what people type into URLs.
package address

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const maxLength = 2 << 20 // Chrome's own limit

var (
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:`)
	hostAndPort  = regexp.MustCompile(`^[^/:?#]+:\d+([/?#]|$)`)
	drivePath    = regexp.MustCompile(`^[a-zA-Z]:[\\/]`)
	pageSuffixes = []string{".html", ".htm", ".xhtml", ".mhtml", ".svg", ".txt", ".pdf"}
	quotePairs   = [][2]string{{`"`, `"`}, {"'", "'"}, {"<", ">"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}
)

// Parse accepts a URL, a bare host such as example.com or localhost:3000, or a file's path.
func Parse(typed string) (string, error) {
	if len(typed) > maxLength {
		return "", errors.New("the address is longer than 2 MB, which no browser takes")
	}
	text := unquote(typed)
	switch {
	case text == "":
		return "", errors.New("the address is empty. Give a URL such as https://example.com")
	case schemePrefix.MatchString(text) && !hostAndPort.MatchString(text):
		return withScheme(text)
	case isPath(text):
		return fileURL(text)
	}
	text = strings.TrimPrefix(text, "//")
	parsed, err := url.Parse("//" + text[:strings.IndexAny(text+"/", "/?#")])
	if err != nil || parsed.Hostname() == "" {
		return "", fmt.Errorf("%q is neither a web address nor a file. Give a URL such as https://example.com", text)
	}
	if isLocal(parsed) {
		return "http://" + text, nil
	}
	return "https://" + text, nil
}

// Scheme returns the scheme of a URL that Parse returned.
func Scheme(address string) string {
	scheme, _, _ := strings.Cut(address, ":")
	return strings.ToLower(scheme)
}

// Origin returns the scheme and host of a web address, and "" for any other.
func Origin(address string) string {
	// Only the authority is parsed, since Chrome takes paths that Go rejects.
	scheme, rest, _ := strings.Cut(address, "://")
	parsed, err := url.Parse(scheme + "://" + rest[:strings.IndexAny(rest+"/", "/?#")])
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

func unquote(text string) string {
	// Browsers drop these from anywhere in a URL, so they must not hide a scheme from us.
	text = strings.NewReplacer("\n", "", "\r", "", "\t", "", "\ufeff", "", "\u200b", "").Replace(text)
	for before := ""; text != before; {
		before = text
		text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) })
		for _, pair := range quotePairs {
			if len(text) >= len(pair[0])+len(pair[1]) && strings.HasPrefix(text, pair[0]) &&
				strings.HasSuffix(text, pair[1]) {
				text = text[len(pair[0]) : len(text)-len(pair[1])]
			}
		}
	}
	return text
}

func withScheme(text string) (string, error) {
	scheme := Scheme(text)
	rest := text[len(scheme)+1:]
	if (scheme == "http" || scheme == "https") && strings.Trim(rest, "/") == "" {
		return "", fmt.Errorf("%q names no host. Give a URL such as https://example.com", text)
	}
	return scheme + ":" + rest, nil
}

func isPath(text string) bool {
	if _, err := os.Stat(text); err == nil && (strings.ContainsAny(text, `./\`) || !isDirectory(text)) {
		// A folder named like a site, as a mirror leaves it, does not hide the site.
		if !isDirectory(text) || strings.ContainsAny(text[:1], `./\`) {
			return true
		}
	}
	for _, start := range []string{"./", "../", "~/", `.\`, `..\`, `\\`} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	if drivePath.MatchString(text) || (text[0] == '/' && !strings.HasPrefix(text, "//")) {
		return true
	}
	first, _, nested := strings.Cut(text, "/")
	namesHost := nested && (strings.ContainsAny(first, ".:") || first == "localhost")
	return !namesHost && slices.Contains(pageSuffixes, strings.ToLower(filepath.Ext(text)))
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func fileURL(path string) (string, error) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, rest)
		}
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", fmt.Errorf("the path %q cannot be resolved: %w", path, err)
	}
	if _, err := os.Stat(absolute); err != nil {
		return "", fmt.Errorf("there is no file %q. Check the path, or start a web address with https://", path)
	}
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	return (&url.URL{Scheme: "file", Path: slashed}).String(), nil
}

// IsLocal reports whether an address is of the kind that developers run their own applications at.
func IsLocal(address string) bool {
	parsed, err := url.Parse(Origin(address))
	return Scheme(address) == "file" || (err == nil && parsed.Host != "" && isLocal(parsed))
}

// isLocal reports whether a host is unlikely to have a certificate.
func isLocal(u *url.URL) bool {
	host := strings.ToLower(u.Hostname())
	if port := u.Port(); port != "" {
		return port != "443" && port != "8443"
	}
	private := slices.Contains([]string{".localhost", ".local", ".test", ".internal"}, filepath.Ext(host))
	return private || net.ParseIP(host) != nil || !strings.Contains(host, ".")
}

// IsLoopback reports whether a host's name or number leads only to this machine.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// WithoutQuery cuts an address at its question mark.
func WithoutQuery(address string) string {
	path, _, _ := strings.Cut(address, "?")
	return path
}
