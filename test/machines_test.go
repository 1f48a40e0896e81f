package test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

func TestASnapKeepsItsProfileWhereItMayAndNeedsNoPipes(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	if runtime.GOOS != "linux" {
		t.Skip("Snaps are for Linux")
	}
	if err := os.MkdirAll(filepath.Join(p.temp, "snap", "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	const standIn = "#!/bin/sh\ncase \"$*\" in *--user-data-dir=$HOME/snap/chromium/common/*) ;; *) exit 1 ;; esac\nexec %s \"$@\" 3>&- 4>&-\n"
	snap := p.write("snap/bin/chromium", fmt.Sprintf(standIn, harness.Executable()))
	if err := os.Chmod(snap, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, mode := range []string{"isolated", "persistent"} {
		out, _ := p.run(0, "extract", site.Page("<p>Confined"), "--executable-path", snap, "--browser-mode", mode)
		contains(t, out, "Confined")
	}
	harness.Eventually(t, "the browser was gone", func() bool { return len(p.browserProcesses()) == 0 })
}

func TestARemoteBrowserByItsHostName(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	name, _ := os.Hostname()
	if numbers, _ := net.LookupHost(name); len(numbers) != 1 || numbers[0] != "127.0.0.1" || name == "localhost" {
		t.Skip("this machine's name is not one for 127.0.0.1")
	}
	remote := harness.StartBrowser(t, "about:blank", "--headless")
	out, _ := p.run(0, "extract", site.Page("<p>By name"), "--cdp-url", "http://"+name+":"+remote.Port)
	contains(t, out, "By name")
}

func TestAGridThatNamesItsInnerHostAndWantsALogin(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	node := harness.StartBrowser(t, "about:blank", "--headless")
	_, socketPath, _ := strings.Cut(node.ActivePort, "\n")
	toNode := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL = &url.URL{Scheme: "http", Host: "127.0.0.1:" + node.Port, Path: socketPath}
	}}
	grid := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch user, password, _ := r.BasicAuth(); {
		case user != "ada" || password != "p@ss":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/session/1/se/cdp":
			toNode.ServeHTTP(w, r)
		default:
			fmt.Fprint(w, `{"value": {"sessionId": "1", "capabilities": {"se:cdp": "ws://127.0.0.1:1/session/1/se/cdp"}}}`)
		}
	}))
	defer grid.Close()
	out, _ := p.run(0, "extract", site.Page("<p>Lent"), "--webdriver-url", strings.Replace(grid.URL, "//", "//ada:p%40ss@", 1))
	contains(t, out, "Lent")
}

func TestAProxyGetsTheLoginInItsURL(t *testing.T) {
	p := newProgram(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", r.Header.Get("Proxy-Authorization"))
		if user, password, _ := r.BasicAuth(); user != "ada" || password != "p@ss/1" {
			w.Header().Set("Proxy-Authenticate", `Basic realm="proxy"`)
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		fmt.Fprint(w, "<p>Through the proxy to ", r.Host)
	}))
	defer proxy.Close()
	out, _ := p.run(0, "extract", "http://shop.test/", "--proxy-server", strings.Replace(proxy.URL, "//", "//ada:p%40ss%2F1@", 1))
	contains(t, out, "Through the proxy to shop.test")
	_, refusal := p.run(1, "extract", "http://shop.test/", "--proxy-server", "socks5://ada:hunter2@127.0.0.1:1")
	if contains(t, refusal, "SOCKS"); strings.Contains(refusal, "hunter2") {
		t.Error("the password is printed")
	}
}

func TestHeadersHaveTheirCookiesAndAHARItsSizes(t *testing.T) {
	a := start(t)
	a.HandleFunc("/enter", func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"] = []string{"sid=4f9a1c7e22b8", "theme=dark"}
		http.Redirect(w, r, "/packed?tag=b&n=1&tag=a", http.StatusFound)
	})
	a.HandleFunc("/packed", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		fmt.Fprint(packer, strings.Repeat("a", 5000))
		_ = packer.Close()
	})
	a.Visit("/enter")
	a.More("get_network_call", "n", 1).Has("set-cookie").Lacks("4f9a1c7e22b8")
	a.More("get_network_call", "n", 2).Has("cookie").Lacks("set-cookie", "4f9a1c7e22b8")
	var har struct {
		Log struct {
			Entries []struct {
				Request struct {
					QueryString []struct{ Name, Value string }
				}
				Response struct {
					BodySize int
					Content  struct{ Size int }
				}
			}
		}
	}
	saved := readFile(t, a.More("get_network_call", "har", "calls.har").Match(`path="([^"]+)"`))
	if err := json.Unmarshal(saved, &har); err != nil {
		t.Fatal(err)
	}
	entry := har.Log.Entries[1]
	if query := fmt.Sprint(entry.Request.QueryString); query != "[{tag b} {n 1} {tag a}]" {
		t.Errorf("the query is %s", query)
	}
	if sizes := entry.Response; sizes.Content.Size != 5000 || sizes.BodySize < 20 || sizes.BodySize > 80 {
		t.Errorf("the sizes are %+v", sizes)
	}
}

func TestClientHintsAgreeWithTheUserAgent(t *testing.T) {
	a := start(t)
	a.HandleFunc("/who", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, r.UserAgent(), r.Header["Sec-Ch-Ua"], r.Header["Sec-Ch-Ua-Platform"], r.Header["Sec-Ch-Ua-Mobile"])
	})
	a.Visit("/who").Has("Chrome/", `"Chromium"`, "?0").Lacks("Headless")
	a.More("emulate", "device", "Pixel 5")
	a.Visit("/who?phone").Has(`["Android"]`, "[?1]")
	a.More("emulate", "device", "iPhone 15")
	a.Visit("/who?safari").Lacks("Chromium", "Linux")
}
