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
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/command"
)

// Variables that steer a child process.
const (
	partVariable = "TEST_PART"
	// paceVariable is a time that each task waits before its search.
	paceVariable = "TEST_PACE"
	// faultVariable is one of the cases in riggedSolver.Solve, "rules", "no-game" or "deaf".
	faultVariable = "TEST_FAULT"
	// entriesVariable is how many memo entries a solver must be given before it searches.
	entriesVariable = "TEST_ENTRIES"
)

// asMain runs tiqtaq with its own handling of signals and crashes.
const asMain = partVariable + "=main"

func pace(d time.Duration) string { return fmt.Sprintf("%s=%v", paceVariable, d) }
func fault(name string) string    { return faultVariable + "=" + name }

func TestMain(m *testing.M) {
	if os.Getenv(partVariable) != "" {
		go dieWithParent()
	}
	app := command.App{Games: riggedGames(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	switch os.Getenv(partVariable) {
	case "main":
		app.Main(os.Args[1:])
	case "tiqtaq":
		// Unlike Main, this gives a loaded machine all the time that it needs to stop.
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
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
