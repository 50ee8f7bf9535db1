// Package process decides how the program ends: at a signal, in a crash, or when
// the disk fails under a mapped file.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Exit codes. A crash ends in SIGABRT, which a shell shows as 134.
const (
	ExitOK          = 0
	ExitFailure     = 1
	ExitBadInput    = 2
	ExitUnconfirmed = 3
	ExitInterrupted = 130
)

// After a signal, a command has stopTime to end in good order, and a stuck stderr has wordTime more.
const stopTime, wordTime = 850 * time.Millisecond, 50 * time.Millisecond

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// Main calls run with a context that ends at Ctrl-C or SIGTERM, and exits with
// its code. If run is slow to stop, it exits without it, and says lastWords.
func Main(name string, run func(context.Context) int, lastWords func() string) {
	if os.Getpid() == 1 {
		if code, err := runAsChild(); err == nil {
			os.Exit(code)
		}
	}
	abortOnCrash()
	exitOnBusError("\n" + name + ": the disk under the memo is full or has failed: free some space, then run the same command to resume\n")
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	context.AfterFunc(ctx, func() {
		stop() // A second signal ends the process at once.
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

// runAsChild is for the first process of a container, which SIGABRT cannot end.
// It runs the program again, passes signals on, and returns the code that a shell would show.
func runAsChild() (code int, err error) {
	program, err := os.Executable()
	if err != nil {
		return 0, err
	}
	child := &exec.Cmd{Path: program, Args: os.Args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	// A terminal's Ctrl-C must reach the child once, and not also through this process.
	_, noTerminal := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Foreground: noTerminal == nil}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, append(stopSignals, syscall.SIGQUIT, syscall.SIGHUP)...)
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		return 0, err
	}
	go func() {
		for s := range signals {
			_ = child.Process.Signal(s) // It fails only if the child has ended.
		}
	}()
	if err := child.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return ExitFailure, nil
	}
	if status := child.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return child.ProcessState.ExitCode(), nil
}
