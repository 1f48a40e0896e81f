package test

import (
	"path/filepath"
	"strings"
	"testing"

	"agentweb/internal/harness"
)

// serveCase serves a page of testdata/cases under its own name.
func serveCase(t *testing.T, a *harness.Agent, name string) string {
	t.Helper()
	page := string(readFile(t, filepath.Join(harness.Root(), "test", "testdata", "cases", name+".html")))
	page = strings.NewReplacer("{PORT}", a.URL[strings.LastIndex(a.URL, ":")+1:], "/log?", "/log?m=").Replace(page)
	return a.Serve("/"+name+".html", "text/html", page)
}

// saveAndRestart leaves the agent in a new browser, and returns the path of what the last one had stored.
func saveAndRestart(a *harness.Agent) string {
	path := a.More("storage", "action", "save").Match(`path="([^"]+)"`)
	a.More("browser", "action", "restart")
	return path
}

func TestAPartitionedCookieComesBackInItsPartition(t *testing.T) {
	a := start(t)
	shop, frame := serveCase(t, a, "partitioned-cookie"), harness.CrossSite(serveCase(t, a, "cookie-frame"))
	a.Do("navigate", "url", shop)
	a.Click("btn-remember").Has("Seat kept")
	path := saveAndRestart(a)
	contains(t, string(readFile(t, path)), `"partitionKey": "http://127.0.0.1"`)
	a.More("storage", "action", "load", "path", path)
	a.Do("navigate", "url", frame).Has("No seat")
	a.Do("navigate", "url", shop).Has("Seat kept")
	a.More("storage").Has(`name="seat"`, `partition="http://127.0.0.1"`)
	a.More("storage", "action", "clear")
	a.Do("reload").Has("No seat")
}

func TestALoginInIndexedDBComesBack(t *testing.T) {
	a := start(t)
	url := serveCase(t, a, "login-in-indexeddb")
	a.Do("navigate", "url", url)
	a.Click("btn-sign-in")
	a.Do("wait", "text", "Hello ida")
	path := saveAndRestart(a)
	// The page has the database open while the file is loaded.
	a.Do("navigate", "url", url)
	a.Do("wait", "text", "Signed out")
	a.More("storage", "action", "load", "path", path)
	a.Do("reload")
	a.Do("wait", "text", "Hello ida")
	a.More("storage").Has(`<indexeddb name="auth"`)
	a.More("storage", "action", "clear").Has(`total="0"`)
	a.Do("reload")
	a.Do("wait", "text", "Signed out")
}

const databasePage = `<script>
const done = r => new Promise(ok => r.onsuccess = () => ok(r.result));
const store = async (name, database = 'app') => {
  const r = indexedDB.open(database, 3);
  r.onupgradeneeded = () => { r.result.createObjectStore('any'); r.result.createObjectStore('users', {keyPath: ['org', 'id']}).createIndex('mail', 'mail', {unique: true}) };
  return (await done(r)).transaction(name, 'readwrite').objectStore(name);
}</script>`

func TestEveryKindOfStoredValueComesBackOrIsNamed(t *testing.T) {
	a := start(t)
	url := a.Page(databasePage)
	a.Do("navigate", "url", url)
	a.Eval(`async () => {
  const odd = {at: new Date(5), bytes: new Uint16Array([1, 513]), map: new Map([[1, new Set([2n])]]), none: undefined, nan: NaN};
  odd.self = odd;
  await done((await store('any')).put(odd, new Date(7)));
  await done((await store('any')).put(null, 0));
  await done((await store('any')).put(new Blob(['x']), 'file'));
  await done((await store('users')).put({org: 1, id: 2, mail: 'ida@shop.test'}));
  await done((await store('any', 'cache')).put('x'.repeat(9 << 20), 1));
}`)
	a.More("storage", "action", "save").Has("app of "+a.URL+" lacks 1 records", "cache of "+a.URL+" is left out")
	a.More("storage", "action", "load", "path", saveAndRestart(a))
	a.Do("navigate", "url", url)
	a.Eval(`async () => {
  const odd = await done((await store('any')).get(new Date(7)));
  const user = await done((await store('users')).index('mail').get('ida@shop.test'));
  return [+odd.at, odd.bytes[1], typeof [...odd.map.get(1)][0], 'none' in odd, odd.nan, odd.self === odd, user.id, await done((await store('any')).count())].join();
}`).Has("5,513,bigint,true,NaN,true,2,2")
}

func TestAStorageStateIsLoadedAsWrittenOrRefused(t *testing.T) {
	a := start(t)
	a.Open(databasePage)
	load := func(content string) harness.Reply {
		return a.Call("more", "tool", "storage", "args", args("action", "load", "path", writeFile(t, a.Settings.OutputDir, "s.json", content)))
	}
	cookie := func(fields string) harness.Reply {
		return load(`{"cookies": [{"domain": "127.0.0.1", "path": "/", "value": "1", ` + fields + `}]}`)
	}
	cookie(`"name": "a", "sameSite": "Sometimes"`).Has("invalid_argument", "Cookie 1", "Strict, Lax or None")
	cookie(`"secure": false`).Has("invalid_argument", "has no name")
	cookie(`"name": "a", "partitionKey": 3`).Has("invalid_argument", "partitionKey")
	cookie(`"name": "old", "expires": 5`).Has("did not keep 1", "old")
	cookie(`"name": "exported", "sameSite": "strict", "partitionKey": null`).Lacks("error", "note")
	a.Eval("document.cookie").Has(">exported=1<")
	load(`{"origins": [{"origin": "`+a.URL+`", "indexedDB": [{"name": "app"}]}]}`).Has("invalid_argument", "entry 1 of its indexedDB")
	load(`{"origins": [{"origin": "` + a.URL + `", "localStorage": [], "indexedDB": [{"name": "app", "version": 3, "stores": [{"name": "any", "indexes": [],
"records": [{"key": 1, "valueEncoded": {"o": [{"k": "at", "v": {"a": [{"d": "1970-01-01T00:00:00.009Z"}], "id": 2}}], "id": 1}}]}]}]}]}`)
	a.Eval(`async () => +(await done((await store('any')).get(1))).at[0]`).Has(">9<")
}
