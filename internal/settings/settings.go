// Package settings declares each setting once. A field is a flag, an AGENTWEB_ variable and a
// key of the config file, in that order of precedence.
package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Settings holds every setting. Tags: name, help, default, enum, range, also for further variables that are read,
// and extract for a setting that the help of that command shows.
type Settings struct {
	BrowserMode    string   `name:"browser-mode" extract:"true" default:"auto" enum:"auto user persistent isolated" also:"DRISP_BROWSER_MODE" help:"Which browser to use: your everyday Chrome (user), a profile that keeps logins (persistent), a temporary one (isolated), or the first of those that works"`
	Isolated       bool     `name:"isolated" help:"Short for --browser-mode isolated"`
	Headless       *bool    `name:"headless" extract:"true" also:"DRISP_BROWSER_HEADLESS" help:"Run without a window. By default there is one wherever there is a display"`
	Browser        string   `name:"browser" extract:"true" enum:"chrome chromium msedge" help:"The brand of browser to launch"`
	ExecutablePath string   `name:"executable-path" extract:"true" also:"CHROME_PATH" help:"The browser's executable"`
	BrowserArgs    string   `name:"browser-args" extract:"true" help:"More switches for the browser, separated by spaces and quoted as in a shell"`
	UserDataDir    string   `name:"user-data-dir" extract:"true" help:"The profile folder for the persistent and user modes"`
	NoSandbox      bool     `name:"no-sandbox" extract:"true" help:"Turn off the browser's sandbox. It is off anyway when running as root"`
	Stealth        bool     `name:"stealth" extract:"true" default:"true" also:"DRISP_BROWSER_STEALTH" help:"In a launched browser, hide the automation banner and navigator.webdriver"`
	ViewportSize   string   `name:"viewport-size" extract:"true" help:"The viewport, such as 1280x720, which is the default without a window"`
	Device         string   `name:"device" extract:"true" help:"A device to emulate, such as \"iPhone 15\""`
	UserAgent      string   `name:"user-agent" extract:"true" help:"The user agent to send"`
	InitScript     []string `name:"init-script" extract:"true" help:"JavaScript files to run at the start of every document"`

	StorageState        string   `name:"storage-state" extract:"true" help:"A file of cookies, local storage and IndexedDB to start with, in Playwright's format"`
	ProxyServer         string   `name:"proxy-server" extract:"true" help:"A proxy, such as http://proxy:3128 or socks5://proxy:1080"`
	ProxyBypass         []string `name:"proxy-bypass" extract:"true" help:"Domains that skip the proxy"`
	IgnoreHTTPSErrors   bool     `name:"ignore-https-errors" extract:"true" help:"Accept certificates that are not trusted"`
	BlockServiceWorkers bool     `name:"block-service-workers" extract:"true" help:"Keep service workers from answering requests"`

	CDPURL       string   `name:"cdp-url" extract:"true" also:"DRISP_BROWSER_CDP_URL" help:"The http or ws address of a running browser to attach to"`
	CDPEndpoint  string   `name:"cdp-endpoint" help:"Another name for cdp-url"`
	CDPHeader    []string `name:"cdp-header" extract:"true" whole:"true" help:"A header for the remote browser or grid, such as \"Authorization: Bearer abc\""`
	WebDriverURL string   `name:"webdriver-url" extract:"true" help:"The address of a Selenium Grid or ChromeDriver to take a browser from"`
	OwnTabsOnly  bool     `name:"own-tabs-only" help:"Hide the tabs that the agent did not open"`
	BringToFront bool     `name:"bring-to-front" also:"BRING_TO_FRONT" help:"Show each tab as the agent works in it"`

	MaxTokens           int    `name:"max-tokens" extract:"true" default:"2500" range:"0 1000000" help:"The budget of a state. 0 lifts it"`
	Brief               bool   `name:"brief" help:"Leave out of replies what has not changed. It is on for shell commands"`
	SettleMs            int    `name:"settle-ms" extract:"true" default:"2000" range:"0 60000" help:"How long an action waits for the work that it started. Unless this is given, a write has 10 s"`
	NavigationTimeoutMs int    `name:"navigation-timeout-ms" extract:"true" default:"20000" range:"100 600000" help:"How long a server may take to start answering a navigation"`
	OutputDir           string `name:"output-dir" extract:"true" help:"Where downloads and saved files go. By default, agentweb/output in your cache folder"`
	LogLevel            string `name:"log-level" extract:"true" default:"warn" enum:"debug info warn error" also:"LOG_LEVEL" help:"What to log to stderr"`

	ImageResponses string   `name:"image-responses" default:"allow" enum:"allow omit" help:"Whether replies hold pictures. With omit they are saved as files"`
	SaveTrace      bool     `name:"save-trace" help:"Write an HTML page of every call, reply and screenshot to the output folder"`
	LiveViewPort   int      `name:"live-view-port" range:"0 65535" default:"0" help:"The loopback port of the live view. 0 takes a free one. Over HTTP, the server's own port is used"`
	Tools          []string `name:"tools" help:"Tools to list directly and not only through more, or all"`

	AllowedOrigins []string `name:"allowed-origins" extract:"true" help:"The only origins that pages may reach, such as example.com or *.example.com"`
	BlockedOrigins []string `name:"blocked-origins" extract:"true" help:"Origins that pages may not reach, even if allowed"`
	AllowedSchemes []string `name:"allowed-schemes" help:"Schemes that an agent may open besides http, https, data and about:blank, such as file"`
	UploadRoot     []string `name:"upload-root" help:"Folders that files may be read from, besides the working folder and the client's roots"`
	WriteRoot      []string `name:"write-root" help:"Folders that files may be written to, besides the output folder"`
	ReadOnly       bool     `name:"read-only" help:"Refuse every tool that can submit, delete or overwrite, and any form that a page posts"`
	DenyTools      []string `name:"deny-tools" help:"Tools to refuse, also inside batch and more"`
	Confirm        []string `name:"confirm" enum:"submit write upload script" help:"What the person must approve each time, through the client"`
	Secrets        string   `name:"secrets" extract:"true" help:"A dotenv file. The agent types {{NAME}} and never sees the value"`
	AllowToolkits  bool     `name:"allow-toolkits" help:"Let the agent install and save JavaScript functions"`

	Transport    string   `name:"transport" default:"stdio" enum:"stdio http" also:"TRANSPORT" help:"How clients reach the server"`
	Host         string   `name:"host" default:"127.0.0.1" also:"HTTP_HOST" help:"The address to listen on. Any but loopback needs a token"`
	Port         int      `name:"port" default:"3000" range:"0 65535" also:"HTTP_PORT" help:"The port to listen on. 0 takes a free one"`
	Token        string   `name:"token" help:"The bearer token that HTTP clients must send"`
	AllowedHosts []string `name:"allowed-hosts" help:"Names that HTTP requests may give in Host and Origin, besides loopback and the address listened on"`
	MaxClients   int      `name:"max-clients" default:"32" range:"1 10000" help:"How many HTTP clients may be connected at once"`
	IdleSeconds  int      `name:"idle-seconds" default:"1800" range:"1 604800" help:"How long an HTTP client keeps its pages with no call"`

	settleGiven bool
}

// WriteWait is how long an action waits for the answer to a write, which is seldom safe to leave unknown.
func (s Settings) WriteWait() time.Duration {
	const usual = 10 * time.Second
	if !s.settleGiven && s.SettleMs == Defaults().SettleMs {
		return usual
	}
	return time.Duration(s.SettleMs) * time.Millisecond
}

// Viewport parses ViewportSize. It returns zeros when that is not set.
func (s Settings) Viewport() (width, height int, err error) {
	if s.ViewportSize == "" {
		return 0, 0, nil
	}
	return ParseSize(s.ViewportSize)
}

// ParseSize reads a size such as 1280x720 or "1280, 720".
func ParseSize(text string) (width, height int, err error) {
	sides := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune("x×, ", r) })
	if len(sides) == 2 {
		width, _ = strconv.Atoi(sides[0])
		height, _ = strconv.Atoi(sides[1])
	}
	if min(width, height) < 50 || max(width, height) > 10000 {
		return 0, 0, fmt.Errorf("%q is no viewport size. Give two sides from 50 to 10000, such as 1280x720", text)
	}
	return width, height, nil
}

// Output returns the absolute path of the output folder.
func (s Settings) Output() string {
	if s.OutputDir == "" {
		return CacheDir("output")
	}
	if absolute, err := filepath.Abs(s.OutputDir); err == nil {
		return absolute
	}
	return s.OutputDir
}

// CacheDir returns a folder for what can be made again.
func CacheDir(name string) string { return under(os.UserCacheDir, name) }

// DataDir returns a folder for what the user would miss.
func DataDir(name string) string { return under(os.UserConfigDir, name) }

func under(base func() (string, error), name string) string {
	dir, err := base()
	if err != nil {
		return filepath.Join(os.TempDir(), "agentweb-"+strconv.Itoa(os.Getuid()), name)
	}
	return filepath.Join(dir, "agentweb", name)
}
