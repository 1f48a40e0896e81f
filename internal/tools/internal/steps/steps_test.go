package steps

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

const sample = `{"version": 1, "params": {"who": "{{other}}", "n": 5, "PIN": null}, "steps": [
{"tool": "fill_form", "args": {"fields": [{"eid": "inp-a", "value": "{{who}} \"{{ n }}\" {{PIN}}"}]}, "continue_on_error": true}]}`

func read(t *testing.T, text string) (File, error) {
	path := filepath.Join(t.TempDir(), "steps.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

// This is also the sample of format version 1, which every later release must read.
func TestAValueIsPutInOnceAndASecretStaysAName(t *testing.T) {
	file, err := read(t, sample)
	if err != nil {
		t.Fatal(err)
	}
	got, err := file.Fill(nil, func(name string) bool { return name == "PIN" })
	want := []Step{{"fill_form", map[string]any{"fields": []any{map[string]any{"eid": "inp-a", "value": `{{other}} "5" {{PIN}}`}}}, true}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestAVersionIsReadAsOtherToolsWriteIt(t *testing.T) {
	for version, readable := range map[string]bool{`1.0`: true, `"1"`: true, `"2"`: false, `"new"`: false} {
		if _, err := read(t, `{"version": `+version+`, "steps": [{"tool": "ping"}]}`); (err == nil) != readable {
			t.Errorf("version %s gives %v", version, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{sample, "\ufeff{\"steps\": [{},], // c\r\n}", `{"steps": [null]}`, `[]`, "\xff\xfe{\x00}\x00", `{"version": 1e9}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(t, text)
		if err != nil {
			return
		}
		path := filepath.Join(t.TempDir(), "again.json")
		if err := file.Write(path); err != nil {
			t.Fatal(err)
		}
		again, err := Read(path)
		anySecret := func(string) bool { return true }
		before, _ := file.Fill(nil, anySecret)
		after, _ := again.Fill(nil, anySecret)
		if err != nil || len(before) == 0 || !reflect.DeepEqual(before, after) {
			t.Errorf("%q runs as %v, and once saved as %v, %v", text, before, after, err)
		}
	})
}
