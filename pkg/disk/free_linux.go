package disk

import "syscall"

// freeBytes goes by f_frsize. Here f_bsize is only the best size of a write,
// which on NFS or virtiofs can be far larger.
func freeBytes(fsys *syscall.Statfs_t) int64 {
	return int64(fsys.Bavail) * int64(fsys.Frsize) //nolint:gosec,unconvert // The types vary by processor.
}
