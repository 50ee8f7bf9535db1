package main

import (
	"fmt"
	"os"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// check runs verify, which fails on a mismatch.
func check(stateDir, flags string) (verify.Coverage, usage, error) {
	var out struct{ Coverage verify.Coverage }
	used, err := tiqtaq(&out, stateDir, "verify "+flags)
	return out.Coverage, used, err
}

func checkAll(stateDir, flags string) (usage, error) {
	covered, used, err := check(stateDir, "--all "+flags)
	if err == nil && !covered.Complete() {
		err = fmt.Errorf("verify --all %s confirmed only %v", flags, covered.Tally)
	}
	return used, err
}

// benchVerify times verify --all once at each level, after a solve from an empty state.
func benchVerify(levels []string) error {
	if len(levels) == 0 {
		levels = []string{"1", "2", "3", "4", "5"}
	}
	dir, err := os.MkdirTemp("", "tiqtaq-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Print(tableHead("`tiqtaq verify --all`", "Time", "CPU time", "CPU time ÷ the solve's", "Peak memory"))
	for _, level := range levels {
		flags := "--level " + level
		_, solving, err := solve(dir, flags)
		if err != nil {
			return err
		}
		used, err := checkAll(dir, flags)
		if err != nil {
			return err
		}
		fmt.Print(tableRow(code(flags), seconds(used.seconds), seconds(used.cpuSeconds),
			fmt.Sprintf("%.0f", used.cpuSeconds/solving.cpuSeconds), words.Bytes(used.peakBytes)))
	}
	return nil
}
