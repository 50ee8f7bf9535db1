// Package process decides how the program ends: at a signal, in a crash, or when
// the disk fails under a mapped file.
package process

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"
)

// Exit codes. A crash ends in SIGABRT, which a shell shows as 134.
const (
	ExitOK          = 0
	ExitFailure     = 1
	ExitBadInput    = 2
	ExitUnconfirmed = 3
	ExitInterrupted = 130
	// ExitUnread is what a shell shows for SIGPIPE.
	ExitUnread = 141
)

// After a signal, a command has stopTime to end in good order, and a stuck stderr has wordTime more.
const stopTime, wordTime = 850 * time.Millisecond, 50 * time.Millisecond

// stopSignals leaves out SIGHUP under nohup.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// Main calls run with a context that ends at Ctrl-C, SIGTERM or SIGHUP, and exits with
// its code. If run is slow to stop, it exits without it, and says lastWords.
func Main(name string, run func(context.Context) int, lastWords func() string) {
	abortOnCrash()
	exitOnBusError("\n" + name + ": the disk under the memo is full or has failed: " +
		"free some space, then run the same command to resume\n")
	signal.Ignore(syscall.SIGPIPE) // A log that nobody reads any more must stop no work.
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, func() {
		// A second signal ends the process at once, except that a terminal which closes may send SIGHUP twice.
		signal.Ignore(syscall.SIGHUP)
		stop()
		// All that is stored outlives a kill, so no step of the end is worth waiting for.
		time.AfterFunc(stopTime, func() { fmt.Fprintf(os.Stderr, "\n%s: %s\n", name, lastWords()) })
		time.AfterFunc(stopTime+wordTime, func() { os.Exit(ExitInterrupted) })
	})
	os.Exit(run(ctx))
}

// abortOnCrash keeps Go from ending a panic or a fatal error with 2, the code of bad input.
func abortOnCrash() {
	if os.Getenv("GOTRACEBACK") != "crash" {
		_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) // A core file would be as large as the memo.
	}
	debug.SetTraceback("crash")
}
