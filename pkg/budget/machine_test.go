package budget

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestMemoryHighOfAParentCgroupCounts(t *testing.T) {
	for groups, want := range map[string]uint64{
		"0::/jobs/one/step\n":            1 << 30,
		"3:cpu:/other\n0::/jobs/one\n":   1 << 30,
		"0::/jobs\n":                     1 << 31,
		"0::/\n":                         math.MaxUint64,
		"10::/jobs/one\n":                math.MaxUint64,
		"0::/../outside/its/namespace\n": math.MaxUint64,
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":                        {Data: []byte(groups)},
			"sys/fs/cgroup/jobs/memory.high":          {Data: []byte("2147483648\n")},
			"sys/fs/cgroup/jobs/one/memory.high":      {Data: []byte("1073741824\n")},
			"sys/fs/cgroup/jobs/one/step/memory.high": {Data: []byte("max\n")},
		}
		if got := throttledAt(root); got != want {
			t.Errorf("%q: got %d, want %d", groups, got, want)
		}
	}
}
