package settings

import (
	"errors"
	"net/url"
	"strings"
)

// Proxy is the proxy-server setting, with its login apart. Chrome takes none on its command line.
type Proxy struct{ Server, User, Password string }

// Proxy parses ProxyServer.
func (s Settings) Proxy() (Proxy, error) {
	if !strings.Contains(s.ProxyServer, "@") {
		return Proxy{Server: s.ProxyServer}, nil
	}
	written := s.ProxyServer
	if !strings.Contains(written, "://") {
		written = "http://" + written
	}
	// An error of the parser would quote the password.
	address, err := url.Parse(written)
	if err != nil || address.User == nil {
		return Proxy{}, errors.New(
			"proxy-server is no URL. In its password, write / as %2F, # as %23, ? as %3F and % as %25",
		)
	}
	if strings.HasPrefix(address.Scheme, "socks") {
		return Proxy{}, errors.New("a SOCKS proxy cannot be given a password in Chrome. Use the proxy's HTTP address")
	}
	password, _ := address.User.Password()
	return Proxy{address.Scheme + "://" + address.Host, address.User.Username(), password}, nil
}
