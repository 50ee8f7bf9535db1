package testkit

import (
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"
)

// EditLedger edits the JSON of each line of a ledger, and gives the line its right checksum.
func EditLedger(t testing.TB, path string, edit func(line string) string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var edited []byte
	for line := range strings.Lines(string(data)) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		text = edit(text)
		edited = fmt.Appendf(edited, "%08x %s\n", crc32.Checksum([]byte(text), crc32.MakeTable(crc32.Castagnoli)), text)
	}
	if err := os.WriteFile(path, edited, 0o600); err != nil {
		t.Fatal(err)
	}
}
