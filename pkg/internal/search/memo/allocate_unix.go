//go:build unix

package memo

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Allocate returns n zeroed values, of a type without pointers, and a function
// that frees them. They lie outside the Go heap, so the collector does not
// double them, and take no memory until they are touched.
func Allocate[T any](n int) ([]T, func(), error) {
	size := n * int(unsafe.Sizeof(*new(T)))
	region, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, fmt.Errorf("the system refused %d MiB of memory (pass a smaller --memory): %w", size>>20, err)
	}
	adviseHugePages(region)
	account(size)
	free := func() {
		if unix.Munmap(region) == nil { // It fails only when called twice.
			account(-size)
		}
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&region[0])), n), free, nil
}

func account(bytes int) {
	allocated.Lock()
	defer allocated.Unlock()
	allocated.bytes += int64(bytes)
	if allocated.watch != nil {
		allocated.watch(allocated.bytes)
	}
}
