package worker

import (
	"errors"
	"syscall"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// The process needs a fixed amount beside the solver, for its code, NATS and the
// coordinator, and a share for Badger and for entries on their way.
const (
	fixedMemory = 64 << 20
	maxBuffers  = 256 << 20
	buffersPart = 6
	// leastSolverMemory is too little for most solves, but not for all.
	leastSolverMemory = 4 << 20
)

func bufferMemory(total int64) int64 { return min(total/buffersPart, maxBuffers) }

func solverMemory(total int64) int64 { return max(total-fixedMemory-bufferMemory(total), 1) }

// explainMemory turns a solver's minimum into that of the whole process.
func explainMemory(total int64, err error) error {
	short := new(game.MemoryError)
	if !errors.As(err, &short) {
		return err
	}
	return game.BadInput("--memory %s is too small: pass at least --memory %dMiB", disk.Bytes(total), processMemory(short.Advised())>>20)
}

// processMemory returns the least whole MiB that leave a solver so many bytes.
func processMemory(solver int64) int64 {
	mib := (solver + fixedMemory) >> 20
	for solverMemory(mib<<20) < solver {
		mib++
	}
	return mib << 20
}

// MemoryFor returns the least Config.Memory that gives a worker's solver so many bytes, of at most 2⁶².
func MemoryFor(solver int64) int64 { return processMemory(max(solver, leastSolverMemory)) }

// cpuSeconds returns the processor time that the process has used.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
