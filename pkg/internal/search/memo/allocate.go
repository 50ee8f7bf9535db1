package memo

import "sync"

// allocated is what Allocate has given out in the whole process.
var allocated struct {
	sync.Mutex
	bytes int64
	watch func(bytes int64)
}

// Watch calls watch with the bytes that Allocate has given out, now and at each
// change. It replaces any earlier one.
func Watch(watch func(bytes int64)) {
	allocated.Lock()
	defer allocated.Unlock()
	allocated.watch = watch
	watch(allocated.bytes)
}
