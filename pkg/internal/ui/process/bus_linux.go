//go:build amd64 || arm64

package process

import (
	"reflect"
	"syscall"
	"unsafe"
)

var busMessage string

// exitOnBusError makes SIGBUS end the process with a message and ExitFailure.
//
// Badger writes through mapped files, on goroutines of its own, so a disk that
// fills between our check and its write is a SIGBUS that Go can neither recover
// nor deliver. Only a handler in place of Go's own can turn it into an error.
func exitOnBusError(message string) {
	busMessage = message
	// This is the kernel's struct sigaction. Go's flags, restorer and mask are kept.
	var action struct{ handler, flags, restorer, mask uintptr }
	const maskBytes = unsafe.Sizeof(action.mask)
	if _, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGBUS), 0, uintptr(unsafe.Pointer(&action)), maskBytes, 0, 0); errno == 0 { //nolint:gosec // As the kernel wants it.
		action.handler = reflect.ValueOf(onBusError).Pointer()
		_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGBUS), uintptr(unsafe.Pointer(&action)), 0, maskBytes, 0, 0) //nolint:gosec // Likewise.
	}
}

// onBusError is called by the kernel, outside the Go runtime, so it may only make system calls.
//
//go:nosplit
//go:norace
//go:nocheckptr
func onBusError() {
	_, _, _ = syscall.RawSyscall(syscall.SYS_WRITE, 2, uintptr(unsafe.Pointer(unsafe.StringData(busMessage))), uintptr(len(busMessage))) //nolint:gosec // It is only read.
	_, _, _ = syscall.RawSyscall(syscall.SYS_EXIT_GROUP, ExitFailure, 0, 0)
}
