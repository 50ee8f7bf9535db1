package store

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// reopen writes a batch to the store in dir, and returns the keys after a key, and the log.
func reopen(t *testing.T, dir string, batch wire.Batch, after string) (keys, log string) {
	t.Helper()
	var logged bytes.Buffer
	s := New(Config{Dir: dir, Memory: 8 << 20, OnUsage: func(int64) {}, Log: slog.New(slog.NewTextHandler(&logged, nil))})
	defer s.Close()
	s.Write(batch.Each, len(batch))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := s.Run(stopped); err != nil {
		t.Fatal(err)
	}
	s.Scan(t.Context(), []byte(after), func(key, value []byte) bool {
		if keys += string(key); !bytes.Equal(s.Get(key), value) {
			t.Errorf("Get(%q) is not %q", key, value)
		}
		return true
	})
	return keys, logged.String()
}

func TestEntriesOutliveWhatAKillLeaves(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "memo")
	var batch wire.Batch
	for _, key := range "cab" {
		batch = batch.Add([]byte{byte(key)}, fmt.Appendf(nil, "value of %c", key))
	}
	reopen(t, dir, batch, "")
	for _, name := range []string{"00007.mem", "000007.vlog", "000007.sst"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if keys, log := reopen(t, dir, nil, "a"); keys != "bc" || log != "" {
		t.Errorf("the keys after a are %q, and the log is %q", keys, log)
	}
}

func TestFullDiskStopsTheStore(t *testing.T) {
	s := New(Config{Dir: filepath.Join(t.TempDir(), "memo"), Memory: 8 << 20, OnUsage: func(int64) {}, MinFreeDisk: 1 << 62})
	defer s.Close()
	if err := s.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "nearly full") {
		t.Errorf("got %v", err)
	}
}
