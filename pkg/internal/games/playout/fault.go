package playout

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
)

// Where names a position by the moves that lead to it.
func Where(moves []string) string {
	if len(moves) == 0 {
		return "at the start"
	}
	// A worker's report of an error is cut at 2,000 characters.
	const mostMoves = 100
	if len(moves) > mostMoves {
		return fmt.Sprintf("after %q and %d more moves", strings.Join(moves[:mostMoves], " "), len(moves)-mostMoves)
	}
	return fmt.Sprintf("after %q", strings.Join(moves, " "))
}

// Catch must be deferred. It turns a panic into the error that failed returns, with the panic's cause and line.
func Catch(err *error, failed func() error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w with a panic at %s: %v", failed(), origin(), cause)
	}
}

// origin is the innermost line of a panic that is in neither Go's runtime nor package exact.
func origin() string {
	const ownFrames = 3
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		frame, more := frames.Next()
		library := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/") ||
			strings.Contains(frame.Function, "/pkg/exact.")
		if !library || !more {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
