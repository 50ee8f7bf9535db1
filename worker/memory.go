package worker

import (
	"syscall"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
)

func bufferMemory(total int64) int64 { return budget.Worker.Split(total).Buffers }

func solverMemory(total int64) int64 { return budget.Worker.Split(total).Search }

func explainMemory(_ int64, err error) error { return budget.Worker.Explain(err) }

// cpuSeconds returns the processor time that the process has used.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
