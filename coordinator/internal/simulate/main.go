// Simulate runs the real plan, dispatcher and search for any number of machines,
// under a clock that counts nodes. It is the measurement behind scripts/scale.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/game"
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
	counts := flags.IntSlice("machines", []int{2, 8, 16, 64}, "the sizes of cluster")
	threads := flags.Int("threads", 1, "the threads of each machine, which share its memo")
	alone := flags.Float64("alone", 0, "the nodes that one thread takes, if known; otherwise that is the first row")
	kept := flags.String("starts", "", "a `file` that keeps the searched starts of layers for later runs of the same game")
	memory := flags.String("memory", "16GiB", "the memory that the machines share out, each taking at most 4 GiB")
	flags.BoolVar(&s.progress, "progress", false, "print the progress at every tick too")
	flags.Float64Var(&s.rate, "rate", 5e6, "nodes a second of one thread")
	flags.DurationVar(&s.delay, "delay", time.Millisecond, "the delay each way between a machine and the broker")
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
	spec := game.Spec{Game: *name, Options: options, Moves: game.SplitMoves(*moves)}
	if s.problem, err = cli.Games().Open(spec); err != nil {
		return err
	}
	if *threads < 1 || slices.Min(*counts) < 1 {
		return errors.New("--machines and --threads must be at least 1")
	}
	if err := s.listLayers(*kept); err != nil {
		return err
	}
	var clusters []setting
	for _, count := range *counts {
		s.machines, s.threads, s.memory = count, *threads, min(int64(total)/int64(count), 4<<30)
		clusters = append(clusters, s)
	}
	if *alone == 0 {
		s.machines, s.threads, s.memory = 1, 1, min(int64(total), 4<<30)
		clusters = slices.Insert(clusters, 0, s)
	}
	err = compare(clusters, outcome{nodes: uint64(*alone), elapsed: seconds(*alone / s.rate)})
	if err != nil || *kept == "" {
		return err
	}
	data, _ := json.Marshal(s.starts) // A result always has a text.
	return os.WriteFile(*kept, data, 0o600)
}

func (s *setting) listLayers(kept string) (err error) {
	s.starts = map[string]game.Result{}
	s.layers, err = game.LayersOf(context.Background(), s.problem.Game, s.problem.Root)
	if err != nil || len(s.layers) == 0 {
		return err
	}
	if data, absent := os.ReadFile(kept); absent == nil {
		return json.Unmarshal(data, &s.starts)
	}
	return nil
}

// compare prints a row for each cluster. If alone has no nodes, the first cluster gives it.
func compare(clusters []setting, alone outcome) error {
	s := clusters[0]
	fmt.Printf("SIMULATED: %s; %.1f M nodes/s for each thread; %v of delay\n\n",
		s.problem.Game.About().Title, s.rate/1e6, s.delay)
	fmt.Println("| Machines × threads | Seconds | Speed-up | Nodes | Nodes ÷ one thread's | " +
		"Idle | Tasks | Coordinator busy | Broker |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|")
	var table string
	for i, s := range clusters {
		o, err := simulate(s)
		if err != nil {
			return err
		}
		if i > 0 && o.table != table {
			return fmt.Errorf("%d × %d threads give another table than the first row", s.machines, s.threads)
		}
		table = o.table
		if alone.nodes == 0 {
			alone = o
		}
		took := o.elapsed.Seconds()
		idle := 1 - o.searching.Seconds()/took/float64(s.machines*s.threads)
		fmt.Printf("| %d × %d | %.2f | %.1f | %.1f M | %.2f | %.0f%% | %d | %.0f%% | %.1f MB/s |\n",
			s.machines, s.threads, took, alone.elapsed.Seconds()/took,
			float64(o.nodes)/1e6, float64(o.nodes)/float64(alone.nodes),
			100*idle, o.tasks, 100*o.coordinating.Seconds()/took, float64(o.brokerBytes)/took/1e6)
	}
	value, _, _ := strings.Cut(table, "\n")
	fmt.Printf("\nEvery row gave the value %s.\n", value)
	return nil
}
