package test

import (
	"strings"
	"testing"
)

// Read as Windows-1252 for the sake of that byte, the file would give another password for its first line too.
func TestOneLatin1ByteInASecretsFileIsRefusedByItsLine(t *testing.T) {
	p := newProgram(t)
	p.write("keys.env", "FIRST=grüße-4711\nSECOND=caf\xe9-0815\n")
	_, stderr := p.run(1, "mcp", "--secrets", "keys.env")
	contains(t, stderr, "line 2 of keys.env", "Save the file as UTF-8")
	if strings.Contains(stderr, "0815") {
		t.Errorf("the error shows the password: %s", stderr)
	}
}
