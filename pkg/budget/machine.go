package budget

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Default returns half of what the machine has, or of what the process's cgroups allow.
// Every command asks as it defines its flags, so the system is read only once.
var Default = sync.OnceValue(readDefault)

func readDefault() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 4 << 30
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return int64(min(total, throttledAt(os.DirFS("/")))/2) &^ (1<<20 - 1) //nolint:gosec // Half of a uint64 fits.
}

// throttledAt returns the least memory.high of the process's cgroup and its parents, which memlimit does not read.
func throttledAt(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // Without it there is no limit.
	_, group, _ := strings.Cut("\n"+string(groups), "\n0::")
	group, _, _ = strings.Cut(group, "\n")
	for dir := path.Join("sys/fs/cgroup", group); strings.HasPrefix(dir, "sys/fs/cgroup"); dir = path.Dir(dir) {
		text, _ := fs.ReadFile(root, dir+"/memory.high")
		if high, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			least = min(least, high)
		}
	}
	return least
}
