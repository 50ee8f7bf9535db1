package disk

import "syscall"

func freeBytes(fsys *syscall.Statfs_t) int64 { return int64(fsys.Bavail) * int64(fsys.Bsize) }
