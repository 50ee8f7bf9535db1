package cluster

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func riggedGames() game.Registry {
	games := games.Builtin()
	for i, family := range games {
		games[i].New = func(options map[string]string, played int) (game.Game, error) {
			if os.Getenv(faultVariable) == "deaf" {
				fmt.Fprintln(os.Stderr, "not listening")
				time.Sleep(time.Hour)
			}
			g, err := family.New(options, played)
			return rigGame(g), err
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
	s := &riggedSolver{}
	if os.Getenv(faultVariable) == "hang" {
		s.store = &watchedStore{Store: config.Store}
		config.Store = s.store
	}
	var err error
	s.Solver, err = g.Game.NewSolver(config)
	return s, err
}

type riggedSolver struct {
	game.Solver
	store    *watchedStore
	absorbed atomic.Int64
}

func (s *riggedSolver) Absorb(key, value []byte) error {
	defer s.absorbed.Add(1)
	return s.Solver.Absorb(key, value)
}

var once sync.Once

func (s *riggedSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	entries, _ := strconv.ParseInt(os.Getenv(entriesVariable), 10, 64)
	poll(ctx, func() bool { return s.absorbed.Load() >= entries })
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
	case "crash":
		go panic("the program is broken")
		select {}
	case "fatal":
		new(sync.Mutex).Unlock()
	case "bus":
		go writePastTheDisk()
		select {}
	case "hang":
		fmt.Fprintf(os.Stderr, "hanging after %d nodes, with %d entries in Badger\n", result.Nodes, s.store.awaitWritten(ctx))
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

// writePastTheDisk meets what Badger meets when the disk fills: a mapped page with no block behind it.
func writePastTheDisk() {
	file := ok(os.CreateTemp(os.Getenv("HOME"), ""))
	ok(syscall.Mmap(int(file.Fd()), 0, 1, syscall.PROT_WRITE, syscall.MAP_SHARED))[0] = 1
}

// watchedStore notes the keys that a solver gives to the worker's store.
type watchedStore struct {
	game.Store
	keys sync.Map
}

func (s *watchedStore) Put(key, value []byte) {
	s.keys.Store(string(key), true)
	s.Store.Put(key, value)
}

// awaitWritten waits until Badger has every key, and counts them.
func (s *watchedStore) awaitWritten(ctx context.Context) (entries int) {
	for key := range s.keys.Range {
		poll(ctx, func() bool { return s.Get([]byte(key.(string))) != nil })
		entries++
	}
	return entries
}

func poll(ctx context.Context, holds func() bool) {
	for ctx.Err() == nil && !holds() {
		time.Sleep(time.Millisecond)
	}
}
