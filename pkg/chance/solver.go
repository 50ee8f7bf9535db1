package chance

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/expectimax"
)

const (
	// bytesPerNode is how much memo is worth having for each node of a search.
	bytesPerNode = 16
	// threadBytes is for the moves along one thread's line of play, and their garbage.
	threadBytes = 2 << 20
	// costlyNodes is the least search that is worth a trip to the store.
	costlyNodes = 1 << 8
	// nodeWork is how many nodes of a tuned search take as long as one of these.
	nodeWork = 32
	// Checking every hit would take up to ten times as long, so after checkedHits only one in checkEvery is checked.
	checkedHits, checkEvery = 100_000, 31
)

// solver implements game.Solver with the general search.
type solver[S any] struct {
	*search.Runtime
	game *ownGame[S]
	// hits counts the entries that searches have found.
	hits atomic.Uint64
}

func (g *ownGame[S]) NewSolver(config game.SolverConfig) (game.Solver, error) {
	used := int64(max(1, config.Threads)) * threadBytes
	wanted := search.LeastMemo + cmp.Or(config.Size, g.start.Size())*bytesPerNode
	if config.Memory < used+search.LeastMemo {
		return nil, search.TooLittle(used, wanted)
	}
	runtime, err := search.New(search.Config{
		Threads: config.Threads, Widths: []int{slotWords}, Store: config.Store, CostlyNodes: costlyNodes,
		Limit: config.Memory - used, Wanted: wanted,
	})
	if err != nil {
		return nil, err
	}
	return &solver[S]{Runtime: runtime, game: g}, nil
}

func (s *solver[S]) Solve(ctx context.Context, given game.Position, goal game.Goal) (game.Result, error) {
	p, ok := given.(*position[S])
	if !ok {
		return game.Result{}, fmt.Errorf("a %T is not a position of %s", given, s.game.about.Title)
	}
	root := *p
	root.searched = true
	return s.Run(ctx, goal.Watcher, func(t *search.Thread) game.Result {
		general := expectimax.Search{
			Thread: t, Objective: s.game.Objective,
			Memo: &checkedMemo[S]{table: table{Thread: t}, hits: &s.hits},
		}
		general.Below = func(p game.Position, goal game.Goal) game.Result {
			if p.Kind() == game.End {
				t.Visit()
				return game.Result{Value: p.Outcome()}
			}
			t.Work(nodeWork)
			return general.Step(p, goal)
		}
		return general.Below(&root, goal)
	})
}

// checkedMemo is the expectimax.Memo. It catches a key that says too little, by checking that
// an entry was proved of a position with the same moves.
type checkedMemo[S any] struct {
	table
	hits *atomic.Uint64
	key  []byte
}

func (m *checkedMemo[S]) keyOf(p *position[S]) []byte {
	m.key = append(append(m.key[:0], byte(p.stage)), p.key...)
	return m.key
}

func (m *checkedMemo[S]) Holds(p game.Position) bool { return m.get(m.keyOf(p.(*position[S]))) != nil }

func (m *checkedMemo[S]) Recall(at game.Position) (game.Result, bool) {
	p := at.(*position[S])
	e, found := m.recall(m.keyOf(p), p.Size() >= costlyNodes)
	if !found {
		return game.Result{}, false
	}
	if hit := m.hits.Add(1); hit > checkedHits && hit%checkEvery != 0 {
		return e.Result, true
	}
	moves, err := p.Moves()
	if err == nil && fingerprint[S](moves) != e.fingerprint {
		err = p.clash(moves)
	}
	if err != nil {
		m.Stop(err)
	}
	return e.Result, true
}

func (m *checkedMemo[S]) Learn(p game.Position, moves []game.Move, proved game.Result) {
	m.learn(m.keyOf(p.(*position[S])), entry{proved, fingerprint[S](moves)})
}

func (s *solver[S]) Absorb(key, value []byte) error {
	e, ok := decode(value)
	if !ok || len(key) == 0 || len(key) > 1+MaxKey {
		return fmt.Errorf("a key of %d bytes and a value of %d are not a memo entry", len(key), len(value))
	}
	s.Edit(func(t *search.Thread) {
		memo := table{Thread: t}
		if known, found := decode(memo.get(key)); !found || known.Floor && !e.Floor {
			memo.put(key, value, costlyNodes)
		}
	})
	return nil
}

// Worth makes the solver a game.EntryRater: an exact value is better than a floor.
func (*solver[S]) Worth(value []byte) uint8 {
	if e, ok := decode(value); ok && !e.Floor {
		return 1
	}
	return 0
}
