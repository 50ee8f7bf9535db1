package memo

import "unsafe"

// Prefetch starts to load an address into the cache.
//
//go:noescape
func Prefetch(address unsafe.Pointer)

// storeWord writes inside a bucket's lock. x86 keeps plain stores in order, and
// an atomic one would wait for the cache line.
//
//go:norace
func storeWord(address *uint64, word uint64) { *address = word }
