package navigation

import (
	"cmp"
	"strings"

	"agentweb/internal/fault"
	"agentweb/internal/reply"
)

var causes = map[string]string{
	"ERR_NAME_NOT_RESOLVED":        "the host name was not found. Check its spelling",
	"ERR_CONNECTION_REFUSED":       "nothing is listening there. Check the port, and that the server is running",
	"ERR_INTERNET_DISCONNECTED":    "the browser is offline",
	"ERR_FILE_NOT_FOUND":           "there is no such file",
	"ERR_TOO_MANY_REDIRECTS":       "it redirects in a loop",
	"ERR_UNSAFE_PORT":              "Chrome refuses that port. Serve it on another",
	"ERR_SSL_PROTOCOL_ERROR":       "the server does not speak HTTPS. Try http://",
	"ERR_CERT_AUTHORITY_INVALID":   "its certificate is not trusted. The server can be started with --ignore-https-errors",
	"ERR_EMPTY_RESPONSE":           "the server closed the connection without an answer",
	"ERR_INVALID_AUTH_CREDENTIALS": "it needs HTTP credentials. Set them with emulate, through more",
	"ERR_CACHE_MISS":               "it was the answer to a form. Use reload to send that again",
	"ERR_ABORTED":                  "the server sent no page, or the navigation was interrupted. The browser is where it was",
}

// failure words Chrome's reason for a navigation that reached no page.
func failure(url, reason string) error {
	if strings.HasSuffix(reason, "ERR_BLOCKED_BY_CLIENT") {
		return fault.New(fault.Blocked,
			"%s, or an address that it redirects to, is blocked by the origin settings or by a route.", reply.Cut(url, 200))
	}
	cause := cmp.Or(causes[strings.TrimPrefix(reason, "net::")], "check the address")
	return fault.New(fault.NavigationFailed, "%s could not be opened (%s): %s.", reply.Cut(url, 200), reason, cause)
}
