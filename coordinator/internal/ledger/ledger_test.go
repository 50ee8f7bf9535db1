package ledger

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func searched(key string) []plan.Fact {
	return []plan.Fact{{Source: plan.Searched, Moves: []string{"1"}, Key: key, Result: game.Result{Value: game.Value{Win: exact.Surd(10, -1, 14)}}}}
}

// sample writes a ledger with two tasks.
func sample(t *testing.T) (dir string, data []byte) {
	dir = t.TempDir()
	w, err := Create(dir, Header{ID: filepath.Base(dir)})
	must(t, err)
	must(t, w.Append(searched("a"), &Totals{Nodes: 5, Tasks: 1}))
	must(t, w.Append(searched("b"), nil))
	must(t, w.Close())
	data, err = os.ReadFile(Path(dir))
	must(t, err)
	return dir, data
}

func TestReadGivesBackWhatWasWritten(t *testing.T) {
	dir, _ := sample(t)
	c, err := Read(dir)
	must(t, err)
	if c.Header.ID != filepath.Base(dir) || c.Totals.Nodes != 5 || c.Totals.Tasks != 2 || len(c.Facts) != 2 || c.Torn ||
		!c.Facts[1].Result.Value.Equal(searched("b")[0].Result.Value) {
		t.Errorf("read %+v", c)
	}
}

func TestCrashAtAnyByteLosesOnlyTheLastLine(t *testing.T) {
	dir, data := sample(t)
	last := bytes.LastIndexByte(data[:len(data)-1], '\n') + 1
	for end := last; end < len(data); end++ {
		must(t, os.WriteFile(Path(dir), data[:end], 0o600))
		c, err := Read(dir)
		must(t, err)
		if c.Torn != (end > last) {
			t.Fatalf("cut at %d: torn is %v", end, c.Torn)
		}
		w, err := Resume(dir, c)
		must(t, err)
		must(t, w.Append(searched("c"), nil))
		must(t, w.Close())
		if c, err = Read(dir); err != nil || len(c.Facts) != 2 || c.Facts[1].Key != "c" {
			t.Fatalf("cut at %d: %+v, %v", end, c.Facts, err)
		}
	}
}

func TestAnyChangedByteIsDamage(t *testing.T) {
	dir, data := sample(t)
	for i := range data {
		changed := bytes.Clone(data)
		changed[i] ^= 1 << (i % 8)
		must(t, os.WriteFile(Path(dir), changed, 0o600))
		if _, err := Read(dir); !errors.As(err, new(*DamageError)) {
			t.Fatalf("byte %d of %d: got %v", i, len(data), err)
		}
	}
	must(t, os.WriteFile(Path(dir), nil, 0o600))
	if _, err := Read(dir); !errors.As(err, new(*DamageError)) {
		t.Errorf("an empty ledger gave %v", err)
	}
}

func TestOtherFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	data, err := disk.Seal(nil, line{Header: &Header{Version: Version + 1}})
	must(t, err)
	must(t, os.WriteFile(Path(dir), data, 0o600))
	if _, err := Read(dir); err == nil || !strings.Contains(err.Error(), "has format 2") {
		t.Errorf("got %v", err)
	}
}

func TestReplaceKeepsTheHeaderAndGoesOn(t *testing.T) {
	dir, _ := sample(t)
	c, err := Read(dir)
	must(t, err)
	w, err := Resume(dir, c)
	must(t, err)
	must(t, w.Append(searched("c"), nil))
	must(t, w.Replace(nil, &Totals{Tasks: 3}))
	must(t, w.Append(searched("d"), nil))
	must(t, w.Close())
	if c, err = Read(dir); err != nil || c.Header.ID != filepath.Base(dir) || len(c.Facts) != 1 || c.Totals.Tasks != 4 || c.Lines != w.Lines() {
		t.Errorf("read %+v, %v", c, err)
	}
}
