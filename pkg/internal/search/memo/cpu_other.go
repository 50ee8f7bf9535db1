//go:build !amd64

package memo

import (
	"sync/atomic"
	"unsafe"
)

// Prefetch does nothing on this processor.
func Prefetch(unsafe.Pointer) {}

func storeWord(address *uint64, word uint64) { atomic.StoreUint64(address, word) }
