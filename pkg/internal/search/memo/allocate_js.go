package memo

import "runtime"

// Allocate returns n zeroed values and a function that frees them. WebAssembly has
// only the Go heap, which never shrinks, so what is freed is collected for reuse.
func Allocate[T any](n int) ([]T, func(), error) {
	runtime.GC()
	return make([]T, n), func() {}, nil
}
