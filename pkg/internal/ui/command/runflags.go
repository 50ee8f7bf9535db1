package command

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
	"github.com/tiqtaq/tiqtaq/worker"
)

// Limits of the run flags.
const (
	maxThreads    = 1024
	maxSplitDepth = 16
)

// runFlags say how to run, not what to solve. They hold checked values, and a
// flag that a command lacks has its default.
type runFlags struct {
	state       string // Empty for the default: use stateDir.
	threads     int
	memory      int64 // In bytes.
	valueOnly   bool
	splitDepth  int // 0 is automatic.
	minFreeDisk int64
	memoDisk    int64
	http        string
	json        bool
	quiet       bool
}

// addRunFlags gives cmd the named flags, each with its TIQTAQ_ variable. With
// --memory it holds the heap within that; pkg/budget says what a search may take.
func addRunFlags(cmd *cobra.Command, names ...string) *runFlags {
	r := &runFlags{
		threads: min(runtime.GOMAXPROCS(0), maxThreads), memory: budget.Default(),
		minFreeDisk: disk.MinFree, memoDisk: worker.DefaultMemoDisk,
	}
	var all pflag.FlagSet
	all.StringVar(&r.state, "state", "",
		"the `directory` of stored solves and the memo (default: tiqtaq in the user's state directory)")
	_ = cobra.MarkFlagDirname(&all, "state") // The flag exists.
	all.Var(wholeNumber{&r.threads, 1, maxThreads}, "threads", "how many threads search")
	all.Var(byteSize{&r.memory}, "memory", "the most memory to use, such as 512MiB or 4GiB")
	all.Var(wholeNumber{&r.splitDepth, 0, maxSplitDepth}, "split-depth",
		"how many moves deep to split into tasks (default: chosen automatically)")
	all.Var(byteSize{&r.minFreeDisk}, "min-free-disk", "stop when the state directory's disk has less than this free")
	all.Var(byteSize{&r.memoDisk}, "memo-disk", "the most disk space for this process's memos")
	all.StringVar(&r.http, "http", "", "serve HTTP on `HOST:PORT`")
	all.BoolVar(&r.valueOnly, "value-only", false,
		"find the exact value and one best move, without valuing the other moves")
	all.BoolVar(&r.json, "json", false, "write the result as JSON")
	all.BoolVar(&r.quiet, "quiet", false, "show no progress")
	for _, name := range names {
		cmd.Flags().AddFlag(all.Lookup(name))
	}
	fromEnv(cmd, names...)
	if slices.Contains(names, "memory") {
		cmd.PreRun = func(*cobra.Command, []string) { holdMemory(r.memory) }
	}
	return r
}

// holdMemory makes the garbage collector keep the whole process within total bytes, as the memos grow and go.
func holdMemory(total int64) {
	memo.Watch(func(allocated int64) { debug.SetMemoryLimit(budget.Heap(total, allocated)) })
}

// stateDir returns --state or its default. It creates nothing.
func (r *runFlags) stateDir() (string, error) {
	if r.state != "" {
		return r.state, nil
	}
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "tiqtaq"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", game.BadInput("there is no default state directory, as %w: pass --state DIR", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "tiqtaq"), nil
	}
	return filepath.Join(home, ".local", "state", "tiqtaq"), nil
}

// solveArgs are the flags, beside the game's, with which solve goes on with a stored solve.
func (r *runFlags) solveArgs(valueOnly bool) []string {
	if valueOnly {
		return append([]string{"--value-only"}, r.stateArgs()...)
	}
	return r.stateArgs()
}

// stateArgs are the arguments that make a printed command use the same state.
func (r *runFlags) stateArgs() []string {
	if r.state == "" {
		return nil
	}
	return []string{"--state", r.state}
}

const envAnnotation = "env"

// fromEnv lets a variable such as TIQTAQ_SPLIT_DEPTH stand in for each flag.
func fromEnv(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		variable := "TIQTAQ_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		_ = cmd.Flags().SetAnnotation(name, envAnnotation, []string{variable}) // A missing flag fails on the next line.
		cmd.Flags().Lookup(name).Usage += " [$" + variable + "]"
	}
}

// withoutEnv undoes fromEnv.
func withoutEnv(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		delete(flag.Annotations, envAnnotation)
		flag.Usage, _, _ = strings.Cut(flag.Usage, " [$")
	}
}

func applyEnv(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[envAnnotation] {
			if value := os.Getenv(variable); value != "" && !flag.Changed {
				if err := flag.Value.Set(value); err != nil {
					errs = append(errs, fmt.Errorf("invalid value %q in %s: %w", value, variable, err))
				}
			}
		}
	})
	return errors.Join(errs...)
}

// wholeNumber is a flag with a range.
type wholeNumber struct {
	value       *int
	least, most int
}

func (w wholeNumber) Type() string   { return "N" }
func (w wholeNumber) String() string { return strconv.Itoa(*w.value) }

func (w wholeNumber) Set(text string) error {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < w.least || n > w.most {
		return fmt.Errorf("give a whole number from %d to %d", w.least, w.most)
	}
	*w.value = n
	return nil
}

// byteSize is a flag such as 4GiB.
type byteSize struct{ value *int64 }

func (b byteSize) Type() string { return "size" }

func (b byteSize) String() string {
	return strings.NewReplacer(".0 ", "", " ", "").Replace(humanize.IBytes(uint64(*b.value)))
}

func (b byteSize) Set(text string) error {
	n, err := humanize.ParseBytes(strings.TrimSpace(text))
	// The parser drops commas, which would make 15GiB of 1,5GiB.
	if err != nil || n == 0 || n > math.MaxInt64 || strings.Contains(text, ",") {
		return errors.New("give a size such as 512MiB or 1.5GiB")
	}
	*b.value = int64(n)
	return nil
}
