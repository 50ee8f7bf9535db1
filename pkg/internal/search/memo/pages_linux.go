package memo

import "golang.org/x/sys/unix"

// adviseHugePages spares random lookups most of their TLB misses. A kernel that
// declines costs only time.
func adviseHugePages(region []byte) { _ = unix.Madvise(region, unix.MADV_HUGEPAGE) }
