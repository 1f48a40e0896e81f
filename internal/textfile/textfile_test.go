package textfile

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadTakesUTF8OrWhatABOMSays(t *testing.T) {
	for name, content := range map[string]string{
		"UTF-8":         "é\n😀",
		"BOM and CRLF":  "\ufeffé\r\n😀",
		"two BOMs, CR":  "\ufeff\ufeffé\r😀",
		"UTF-16 little": "\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde",
		"UTF-16 big":    "\xfe\xff\x00\xe9\x00\n\xd8\x3d\xde\x00",
	} {
		got, err := Read(fileWith(t, content))
		if err != nil || got != "é\n😀" {
			t.Errorf("%s gives %q, %v", name, got, err)
		}
	}
}

func TestReadNamesTheLineThatIsNotUTF8AndDoesNotQuoteIt(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		line    int
	}{
		"Latin-1":             {"ä\nb\ncaf\xe9\nd\xe9", 3},
		"Latin-1 after a BOM": {"\ufeffa\r\ncaf\xe9\r\n", 2},
		"CR line ends":        {"a\rb\r\xe9", 3},
		"a cut character":     {"a\n\xc3", 2},
		"far down":            {strings.Repeat("語\n", 50_000) + "\xe9\nmore\n", 50_001},
		"UTF-16 with no BOM":  {"a\x00\n\x00\xe9\x00", 1},
		"a NUL":               {"a\nb\x00\n", 2},
	} {
		path := fileWith(t, c.content)
		want := fmt.Sprintf("line %d of %s is not UTF-8 text. Save the file as UTF-8", c.line, path)
		got, err := Read(path)
		if got != "" || err == nil || err.Error() != want {
			t.Errorf("%s gives %.20q, %v; want the error %s", name, got, err, want)
		}
	}
}

func TestWriteAtomicReplacesAFileAndLeavesNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "file.txt")
	for _, content := range []string{"a longer text", "short", ""} {
		if err := WriteAtomic(path, []byte(content), 0o640); err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(path)
		if err != nil || string(got) != content {
			t.Errorf("the file holds %q, %v; want %q", got, err, content)
		}
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil || len(entries) != 1 {
		t.Fatalf("the folder holds %v, %v", entries, err)
	}
	info, err := entries[0].Info()
	if err != nil || (runtime.GOOS != "windows" && info.Mode() != 0o640) {
		t.Errorf("the file is %v, %v", info, err)
	}
}

func TestWriteAtomicTouchesNeitherTheOldContentNorALinksTarget(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	path := fileWith(t, "old")
	// A second name for the old content stands for a reader that has the file open.
	if err := os.Link(path, path+".held"); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(path, path+".link"); err != nil {
		t.Fatal(err)
	}
	if err := WriteAtomic(path, []byte("new"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := WriteAtomic(path+".link", []byte("through the link"), 0o600); err == nil {
		t.Error("a link was written to")
	}
	for name, want := range map[string]string{path: "new", path + ".held": "old"} {
		got, err := os.ReadFile(name)
		if err != nil || string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}
}
