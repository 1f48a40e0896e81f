package live

import (
	"crypto/hmac"
	"crypto/sha256"
	_ "embed" // for the page
	"encoding/hex"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"agentweb/inject"
)

const (
	passCookie   = "agentweb-live"
	maxTokenForm = 8 << 10
)

var (
	//go:embed view.html
	viewPage string
	//go:embed view.css
	viewStyle string
	//go:embed token.html
	tokenSource string

	tokenPage = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(tokenSource)) })
)

func setHeaders(w http.ResponseWriter) {
	const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
		"connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
}

func servePage(w http.ResponseWriter, file string) {
	files := map[string][2]string{
		"":         {"text/html", viewPage},
		"view.css": {"text/css", viewStyle},
		"view.js":  {"text/javascript", inject.LiveView},
	}
	found, known := files[file]
	if !known {
		http.Error(w, "The live view has no such file.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", found[0]+"; charset=utf-8")
	_, _ = io.WriteString(w, found[1]) // the viewer may have gone
}

// admits answers the request itself unless it comes with the token. A browser cannot send that as a header, so the
// person types it once, and gets a cookie that opens this view alone.
func admits(w http.ResponseWriter, r *http.Request, key, token string) bool {
	if token == "" {
		return true
	}
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(key))
	pass := hex.EncodeToString(mac.Sum(nil))
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	cookie, err := r.Cookie(passCookie)
	if (strings.EqualFold(scheme, "Bearer") && equalSecrets(bearer, token)) ||
		(err == nil && equalSecrets(cookie.Value, pass)) {
		return true
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestTimeout)) // HTTP/1 always supports it
	r.Body = http.MaxBytesReader(w, r.Body, maxTokenForm)
	if equalSecrets(strings.TrimSpace(r.PostFormValue("token")), token) {
		home := Prefix + key + "/"
		http.SetCookie(
			w,
			&http.Cookie{Name: passCookie, Value: pass, Path: home, HttpOnly: true, SameSite: http.SameSiteLaxMode},
		)
		http.Redirect(w, r, home, http.StatusSeeOther)
		return false
	}
	w.Header().Set("WWW-Authenticate", "Bearer")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusUnauthorized)
	_ = tokenPage().Execute(w, r.Method == http.MethodPost) // the viewer may have gone
	return false
}
