package disk

import (
	"syscall"
	"testing"
)

func TestFreeBlocksAreFragments(t *testing.T) {
	if got := freeBytes(&syscall.Statfs_t{Bavail: 10, Bsize: 1 << 20, Frsize: 4096}); got != 40960 {
		t.Errorf("got %d bytes, want 40960", got)
	}
}
