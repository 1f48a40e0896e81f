package secrets

import "testing"

func TestTextMasksWhatItsPlaceGivesAway(t *testing.T) {
	expectMasking(t, new(Vault).Text, map[string]string{
		"/in?user=ada&password=x&next=1":      "/in?user=ada&password=*&next=1",
		"/in#accessToken=x":                   "/in#accessToken=*",
		"/in?a=1&amp;user%5Bpin%5D=1":         "/in?a=1&amp;user%5Bpin%5D=*",
		"/in?code=0123456789abcdef":           "/in?code=*",
		"/in?code=NO&tokens_left=5&author=me": "/in?code=NO&tokens_left=5&author=me",
		"https://ada:pw@shop.test/":           "https://ada:*@shop.test/",
		"https://ada:p@ss-99@shop.test/a@b":   "https://ada:*@shop.test/a@b",
		"Bearer sk9Qw81LmZ":                   "Bearer *",
		"the bearer therefore":                "the bearer therefore",
		"is eyJhbGciOiJub25l.eyJzdWIiOjF9.c2": "is *",
	})
}

func TestDataMasksValuesByTheirKeyAndCardsByTheirCheckDigit(t *testing.T) {
	withNewVault := func(text string) string { return new(Vault).Data(text) }
	expectMasking(t, withNewVault, map[string]string{
		`{"user": "ada", "password": "x"}`:  `{"user": "ada", "password": "*"}`,
		`{"pin": 815, "count": 2}`:          `{"pin": *, "count": 2}`,
		`{\"api_key\":\"x\"}`:               `{\"api_key\":\"*\"}`,
		`{apiKey: 'x'}`:                     `{apiKey: '*'}`,
		"name=\"password\"\r\n\r\nx\r\n--b": "name=\"password\"\r\n\r\n*\r\n--b",
		`{"token":["a1", "b2"],"n":["c"]}`:  `{"token":["*", "*"],"n":["c"]}`,
		`{"token":{"value":"a1"}}`:          `{"token":{"value":"*"}}`,
		`{"password":"it's \"x\\","n":"c"}`: `{"password":"*","n":"c"}`,
		`{"card":"business-plan"}`:          `{"card":"business-plan"}`,
		`{"card":"4000 1234"}`:              `{"card":"*"}`,
		"theme=dark; sid=x":                 "theme=dark; sid=*",
		"paid by 4242 4242 4242 4242":       "paid by *",
		"paid by 378282246310005":           "paid by *",
		"order 4242 4242 4242 4243":         "order 4242 4242 4242 4243",
	})
}

func TestDataRemembersWhatItMasked(t *testing.T) {
	var vault Vault
	vault.Data(`{"authorization": "Bearer sk9Qw81LmZ", "order": "INV-1228"}`)
	expectMasking(t, vault.Known, map[string]string{"sk9Qw81LmZ INV-1228": "* INV-1228"})
}

func TestOrdinaryWordsUnderASecretKeyStayReadableElsewhere(t *testing.T) {
	var vault Vault
	vault.Data(`{"card":"business-plan","credentials":"same-origin","session":"Morning talk","password":"Contraseña",
"newPassword":"Mot de passe oublié ?","pin":"パスワード","passphrase":"correct horse battery"}`)
	const ordinary = "business-plan same-origin Morning talk Contraseña Mot de passe oublié ? パスワード"
	expectMasking(t, vault.Known, map[string]string{ordinary: ordinary, "correct horse battery": "*"})
}

func TestAHeaderIsMaskedByItsNameAndRemembered(t *testing.T) {
	var vault Vault
	for _, c := range []struct{ name, value, want string }{
		{"Authorization", "Basic YWRhOnB3", Mask},
		{"X-Api-Key", "key-4711", Mask},
		{"Cookie", "theme=dark-1", Mask},
		{"Referer", "/in?token=x", "/in?token=" + Mask},
		{"Accept", "text/html", "text/html"},
	} {
		got := vault.Header(c.name, c.value)
		if got != c.want {
			t.Errorf("%s gives %q, want %q", c.name, got, c.want)
		}
	}
	expectMasking(t, vault.Known, map[string]string{
		"Basic YWRhOnB3 key-4711": "Basic * *",
		"theme=dark-1 text/html":  "theme=dark-1 text/html",
	})
}
