package main

import (
	"fmt"
	"os"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
)

// check runs verify, which fails on a mismatch.
func check(stateDir, flags string) (verify.Coverage, *os.ProcessState, error) {
	var out struct{ Coverage verify.Coverage }
	used, err := tiqtaq(&out, stateDir, "verify "+flags)
	return out.Coverage, used, err
}

func checkAll(stateDir, flags string) (*os.ProcessState, error) {
	covered, used, err := check(stateDir, "--all "+flags)
	if err == nil && !covered.Complete() {
		err = fmt.Errorf("verify --all %s confirmed only %v", flags, covered.Tally)
	}
	return used, err
}
