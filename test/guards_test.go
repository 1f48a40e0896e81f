package test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/client"
	protocol "github.com/mark3labs/mcp-go/mcp"

	"agentweb/internal/harness"
	"agentweb/internal/settings"
)

func TestOriginsAreEnforcedOnEveryKindOfRequest(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]harness.Option{
		"allowed": func(s *settings.Settings) { s.AllowedOrigins = []string{"127.0.0.1"} },
		"blocked wins": func(s *settings.Settings) {
			s.AllowedOrigins, s.BlockedOrigins = []string{"127.0.0.1", "localhost"}, []string{"localhost"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t, rules)
			out := harness.CrossSite(a.URL) + "/log?m="
			a.Handle("/away", http.RedirectHandler(out+"redirect", http.StatusFound))
			a.Serve("/worker.js", "text/javascript", `fetch('`+out+`worker', {mode: 'no-cors'}).catch(() => fetch('/log?m=' + location.search.slice(1)))`)
			a.Refused("blocked", "navigate", "url", out+"direct")
			a.Refused("blocked", "navigate", "url", a.URL+"/away")
			a.Open(`<iframe src="` + out + `frame" onload="note('frame ended')"></iframe><img src="` + out + `image" onerror="note('image refused')">
<button onclick="window.open('` + out + `popup')">Open</button><a href="` + out + `link">Leave</a><script>
fetch('` + out + `fetch', {mode: 'no-cors'}).catch(() => note('fetch refused'));
new Worker('/worker.js?dedicated'); new SharedWorker('/worker.js?shared'); navigator.serviceWorker.register('/worker.js?service');
</script>`)
			a.Click("btn-open")
			a.Click("lnk-leave").Has(`type="blocked"`)
			a.ExpectNoMore("frame ended", "image refused", "fetch refused", "dedicated", "shared", "service")
		})
	}
}

func TestLocalSchemesAreRefusedUnlessAllowed(t *testing.T) {
	a := start(t)
	file := filepath.Join(t.TempDir(), "note.html")
	_ = os.WriteFile(file, []byte("<p>Private"), 0o600)
	for _, address := range []string{"file://" + file, file, "chrome://version", "javascript:alert(1)", " JavaScript:alert(1)", "view-source:file://" + file} {
		a.Refused("blocked", "navigate", "url", address)
	}
	harness.NewAgent(t, func(s *settings.Settings) { s.AllowedSchemes = []string{"file"} }).Do("navigate", "url", "file://"+file).Has("Private")
}

type roots []string

func (r roots) ListRoots(context.Context, protocol.ListRootsRequest) (*protocol.ListRootsResult, error) {
	return &protocol.ListRootsResult{Roots: []protocol.Root{{URI: "file://" + r[0]}}}, nil
}

func TestUploadsComeOnlyFromAllowedFolders(t *testing.T) {
	p := newProgram(t)
	opened, allowed, private := t.TempDir(), t.TempDir(), t.TempDir()
	for _, dir := range []string{opened, allowed, private} {
		_ = os.WriteFile(filepath.Join(dir, "a.txt"), []byte(filepath.Base(dir)), 0o600)
	}
	_ = os.Symlink(filepath.Join(private, "a.txt"), filepath.Join(allowed, "link.txt"))
	p.client = append(p.client, client.WithRootsHandler(roots{opened}))
	a, _ := p.serve(harness.NewSite(t), "--isolated", "--upload-root", allowed)
	a.Open(`<label>File <input type="file" onchange="this.files[0].text().then(note)"></label>`)
	for _, path := range []string{private + "/a.txt", allowed + "/link.txt", allowed + "/../" + filepath.Base(private) + "/a.txt"} {
		a.Refused("blocked", "upload", "eid", "inp-file", "paths", []string{path})
	}
	a.Do("upload", "eid", "inp-file", "paths", []string{opened + "/a.txt"})
	a.Do("upload", "eid", "inp-file", "paths", []string{allowed + "/a.txt"})
	a.Expect(filepath.Base(opened), filepath.Base(allowed))
}

func TestDeniedToolsStayDeniedInsideBatchAndMore(t *testing.T) {
	t.Parallel()
	for _, deny := range []harness.Option{
		func(s *settings.Settings) { s.ReadOnly = true },
		func(s *settings.Settings) { s.DenyTools = []string{"click", "evaluate"} },
	} {
		a := harness.NewAgent(t, deny)
		a.Visit("/plain.html")
		a.MoreRefused("blocked", "click", "eid", "btn-save")
		a.Refused("blocked", "batch", "steps", []any{step("snapshot"), step("CLICK", "eid", "btn-save")})
		a.Refused("blocked", "batch", "steps", []any{step("more", "tool", "evaluate", "args", args("script", "1"))})
		a.Do("batch", "steps", []any{step("find", "label", "Save")}).Has("btn-save")
		a.ExpectNoMore()
	}
}

// approver is a person who answers each question in one way.
type approver struct {
	mu        sync.Mutex
	accepts   bool
	questions []string
	thinks    time.Duration
}

func (p *approver) Elicit(_ context.Context, request protocol.ElicitationRequest) (*protocol.ElicitationResult, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	time.Sleep(p.thinks)
	p.questions = append(p.questions, request.Params.Message)
	result := &protocol.ElicitationResult{}
	if result.Action = protocol.ElicitationResponseActionDecline; p.accepts {
		result.Action, result.Content = protocol.ElicitationResponseActionAccept, map[string]any{"approve": true}
	}
	return result, nil
}

func (p *approver) decide(accepts bool) (asked string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.accepts = accepts
	return strings.Join(p.questions, "\n")
}

const payForm = `<form aria-label="Payment" onsubmit="note('paid'); return false"><label>Amount <input></label><label>Receipt <input type="file" onchange="note('file')"></label>
<button type="button" onclick="note('help')">Help</button><button style="position:fixed;left:0;top:100px;width:100px;height:50px">Pay</button></form>`

func TestThePersonConfirmsSubmissionsUploadsAndScripts(t *testing.T) {
	p, person := newProgram(t), &approver{}
	p.client = append(p.client, client.WithElicitationHandler(person))
	a, _ := p.serve(harness.NewSite(t), "--isolated", "--confirm", "submit,upload,script")
	a.Open(payForm)
	a.Click("btn-help")
	a.Type("inp-amount", "5")
	for _, deed := range [][]any{
		{"press", "key", "Enter"}, {"click", "eid", "btn-pay"}, {"click", "x", 50, "y", 120}, {"type", "eid", "inp-amount", "text", "0", "submit", true},
		{"fill_form", "fields", fields("inp-amount", "9"), "submit", true}, {"more", "tool", "submit_form", "args", args("eid", "inp-amount")},
		{"upload", "eid", "inp-receipt", "paths", []string{p.write("receipt.txt", "5")}}, {"evaluate", "script", "note('ran')"},
	} {
		a.Refused("blocked", deed[0].(string), deed[1:]...).Has("declined")
	}
	contains(t, person.decide(true), "submit", "Payment", "receipt.txt", "note('ran')")
	a.Click("btn-pay")
	a.Expect("help", "paid")
}

func TestAClientThatCannotAskIsRefused(t *testing.T) {
	a, _ := newProgram(t).serve(harness.NewSite(t), "--isolated", "--confirm", "submit")
	a.Open(payForm)
	a.Refused("blocked", "click", "eid", "btn-pay").Has("cannot ask")
	a.Click("btn-help")
	a.Expect("help")
}

func TestANamedSecretIsTypedAndNeverShown(t *testing.T) {
	p, site := newProgram(t), harness.NewSite(t)
	file := p.write("secrets.env", "\ufeff# Staging\r\nexport API_KEY=\"k9$w <q>#7\" # rotated\r\n")
	a, _ := p.serve(site, "--isolated", "--secrets", file)
	a.Open(`<label>Note <input oninput="$('p').textContent = 'You typed ' + value"></label><p></p><button onclick="note($('input').value)">Send</button>`)
	a.Type("inp-note", "{{API_KEY}}").Has("You typed").Lacks("k9$w")
	a.Refused("invalid_argument", "type", "eid", "inp-note", "text", "{{API_KYE}}").Has("API_KEY")
	a.Eval(`$('input').value`).Lacks("k9$w")
	a.Click("btn-send")
	a.Expect("k9$w <q>#7")
}
