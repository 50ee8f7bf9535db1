// Package cluster tests coordinators, workers and brokers as real processes.
//
// The test binary plays each part itself: a nats-server built from its module,
// or tiqtaq with games that can be made slow or faulty through the environment.
package cluster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/command"
)

// Variables that steer a child process.
const (
	partVariable = "TEST_PART"
	// paceVariable is a time that each task waits before its search.
	paceVariable = "TEST_PACE"
	// faultVariable is one of the cases in riggedSolver.Solve, "rules" or "no-game".
	faultVariable = "TEST_FAULT"
)

func pace(d time.Duration) string { return fmt.Sprintf("%s=%v", paceVariable, d) }
func fault(name string) string    { return faultVariable + "=" + name }

func TestMain(m *testing.M) {
	if os.Getenv(partVariable) != "" {
		go dieWithParent()
	}
	switch os.Getenv(partVariable) {
	case "tiqtaq":
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		app := command.App{Games: riggedGames(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
		os.Exit(app.Run(ctx, os.Args[1:]))
	case "nats-server":
		fmt.Fprintln(os.Stderr, runBroker())
		os.Exit(1)
	}
	// The tests mostly wait, so more of them can run at once than there are CPUs.
	_ = flag.Set("test.parallel", "6")
	os.Exit(m.Run())
}

// dieWithParent ends a child whose test has timed out, and so has not killed it.
func dieWithParent() {
	for parent := os.Getppid(); parent == os.Getppid(); {
		time.Sleep(time.Second)
	}
	os.Exit(1)
}

func runBroker() error {
	options, err := server.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil)
	if err != nil {
		return err
	}
	s, err := server.NewServer(options)
	if err != nil {
		return err
	}
	s.ConfigureLogger()
	s.Start()
	s.WaitForShutdown()
	return errors.New("the broker has stopped")
}

func riggedGames() game.Registry {
	games := games.Builtin()
	for i, family := range games {
		games[i].New = func(options map[string]string, played int) (game.Game, error) {
			g, err := family.New(options, played)
			return riggedGame{g}, err
		}
	}
	if os.Getenv(faultVariable) == "no-game" {
		return games[1:]
	}
	return games
}

type riggedGame struct{ game.Game }

func (g riggedGame) About() game.About {
	about := g.Game.About()
	if os.Getenv(faultVariable) == "rules" {
		about.RulesVersion += 100
	}
	return about
}

func (g riggedGame) NewSolver(config game.SolverConfig) (game.Solver, error) {
	s, err := g.Game.NewSolver(config)
	return riggedSolver{s}, err
}

type riggedSolver struct{ game.Solver }

var once sync.Once

func (s riggedSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	wait, _ := time.ParseDuration(os.Getenv(paceVariable))
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
	result, err := s.Solver.Solve(ctx, p, goal)
	switch os.Getenv(faultVariable) {
	case "panic":
		panic("the search is broken")
	case "hang":
		<-ctx.Done()
		return game.Result{}, ctx.Err()
	case "late-lie":
		// It answers only when it has been told that it is too late.
		<-ctx.Done()
		return game.Result{Value: game.Value{Win: exact.Ratio(1, 7)}}, nil
	case "late-truth":
		once.Do(func() { <-ctx.Done() })
	}
	return result, err
}
