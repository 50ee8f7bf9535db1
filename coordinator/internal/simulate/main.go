// Simulate runs the real plan, dispatcher and search for any number of workers,
// under a clock that counts nodes. It is the measurement behind scripts/scale.
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func main() {
	if err := measure(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "simulate:", err)
		os.Exit(1)
	}
}

func measure(args []string) error {
	flags := pflag.NewFlagSet("simulate", pflag.ExitOnError)
	var s setting
	counts := flags.IntSlice("workers", []int{1, 2, 8, 16, 64}, "the sizes of cluster; the first is the baseline")
	memory := flags.String("memory", "16GiB", "the memory that the workers share out, each taking at most 4 GiB")
	progress := flags.Bool("progress", false, "print the progress at every tick too")
	flags.Float64Var(&s.rate, "rate", 5e6, "nodes a second of one worker")
	flags.DurationVar(&s.delay, "delay", time.Millisecond, "the delay each way between a worker and the broker")
	flags.Float64Var(&s.bandwidth, "bandwidth", 1e9, "bytes a second of the broker")
	flags.Uint64Var(&s.seed, "seed", 1, "the seed of the delays")
	flags.BoolVar(&s.valueOnly, "value-only", false, "as for tiqtaq solve")
	flags.IntVar(&s.splitDepth, "split-depth", 0, "as for tiqtaq solve")
	name, moves := flags.String("game", "", "as for tiqtaq solve"), flags.String("moves", "", "as for tiqtaq solve")
	options := map[string]string{}
	for _, family := range cli.Games() {
		for _, o := range family.Options {
			if flags.Lookup(o.Name) == nil {
				flags.Func(o.Name, "as for tiqtaq solve", func(value string) error { options[o.Name] = value; return nil })
			}
		}
	}
	_ = flags.Parse(args) // It exits on an error.
	total, err := humanize.ParseBytes(*memory)
	if err != nil {
		return err
	}
	if s.problem, err = cli.Games().Open(game.Spec{Game: *name, Options: options, Moves: game.SplitMoves(*moves)}); err != nil {
		return err
	}
	if *progress {
		s.watch = func(now time.Duration, s wire.Snapshot) {
			fmt.Printf("%.1f s: %d nodes, %.1f%%\n", now.Seconds(), s.Nodes, 100*s.Progress)
		}
	}
	fmt.Printf("SIMULATED: %s; one thread of %.1f M nodes/s for each worker; %v of delay\n\n", s.problem.Game.About().Title, s.rate/1e6, s.delay)
	fmt.Println("| Workers | Seconds | Speed-up | Nodes | Nodes ÷ the first row's | Idle | Tasks | Coordinator busy | Broker |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|")
	var first outcome
	for i, count := range *counts {
		if count < 1 {
			return fmt.Errorf("--workers %d is less than 1", count)
		}
		s.workers, s.memory = count, min(int64(total)/int64(count), 4<<30)
		o, err := simulate(s)
		if i == 0 {
			first = o
		}
		if err != nil {
			return err
		} else if o.table != first.table {
			return fmt.Errorf("%d workers give another table than %d", count, (*counts)[0])
		}
		took := o.elapsed.Seconds()
		fmt.Printf("| %d | %.2f | %.1f | %.1f M | %.2f | %.0f%% | %d | %.0f%% | %.1f MB/s |\n", count, took, first.elapsed.Seconds()/took,
			float64(o.nodes)/1e6, float64(o.nodes)/float64(first.nodes), 100-100*o.searching.Seconds()/took/float64(count),
			o.tasks, 100*o.coordinating.Seconds()/took, float64(o.brokerBytes)/took/1e6)
	}
	return nil
}
