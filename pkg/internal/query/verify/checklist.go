package verify

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
)

// A checklist is a list of positions dressed as a game, so that a coordinator and its
// workers go through it as through any solve, with an ID, a ledger and a memo of its own.
// Its tree is the ways to those positions. Each ends in one more move, to a leaf whose
// value is the reference solver's. What the coordinator adds up from them is never used.
// Its layers are those of the solve, with the reference solver's values.
const (
	familyPrefix = "verify:"
	leafMove     = "="
	// SplitDepth makes a coordinator go down to the leaves.
	SplitDepth = game.MaxMoves + 1
	// leastSize is too large for a coordinator to leave a position in one piece.
	leastSize = 1e3
)

// WithChecklists returns the games of a worker: these, and a checklist for each.
func WithChecklists(games game.Registry) game.Registry {
	all := slices.Clone(games)
	for _, family := range games {
		all = append(all, game.Family{
			Name: familyPrefix + family.Name, Options: family.Options, Behaviour: family.Behaviour,
			New: func(options map[string]string, played int) (game.Game, error) {
				g, err := family.New(options, played)
				return checklist{g}, err
			},
		})
	}
	return all
}

type checklist struct{ game.Game }

// About leaves out all that would steer a coordinator, such as a horizon, as the tree is not the game's.
func (c checklist) About() game.About {
	of := c.Game.About()
	return game.About{
		Title: "Check of " + of.Title, Players: of.Players, Rules: of.Rules, Scored: of.Scored,
		RulesVersion: of.RulesVersion, MemoVersion: second.MemoVersion,
	}
}

func (c checklist) Start() game.Position { return &stop{Position: c.Game.Start()} }

func (checklist) NeedOfLayers(p game.Position) game.LayerNeed {
	if len(p.(*stop).layers) == 0 {
		return game.NoLayers
	}
	return game.AllLayers
}

func (checklist) Layers(_ context.Context, p game.Position) ([]game.Layer, error) {
	return p.(*stop).layers, nil
}

func (checklist) SizeOnLayers(p game.Position) float64 { return p.Size() }

func (c checklist) Starts(p game.Position) iter.Seq[string] {
	return c.Game.(game.Layered).Starts(p.(*stop).Position)
}

func (c checklist) NewSolver(config game.SolverConfig) (game.Solver, error) {
	reference, err := second.New(c.Game, config)
	if err != nil {
		return nil, err
	}
	return leafSolver{reference}, nil
}

type leafSolver struct{ second.Solver }

func (s leafSolver) Solve(ctx context.Context, p game.Position, _ game.Goal) (game.Result, error) {
	value, err := s.Value(ctx, p.(*stop).moves)
	return game.Result{Value: value}, err
}

func (s leafSolver) SolveStart(ctx context.Context, start string) (game.Result, error) {
	// Other threads add to the count of nodes, which only sizes the next batch.
	before := s.Nodes()
	value, err := s.Value(ctx, []string{start})
	return game.Result{Value: value, Nodes: s.Nodes() - before}, err
}

func (s leafSolver) Learn(start string, value game.Value) error {
	return second.Learn(s.Solver, start, value)
}

// Rehearse does nothing, as a reference solver makes up no value.
func (leafSolver) Rehearse() {}

func (s leafSolver) Stats() game.Stats { return game.Stats{Nodes: s.Nodes()} }

// stop is a position of a checklist. It holds the game's own, for its size and its board.
type stop struct {
	game.Position
	moves []string // From the start of the game.
	leaf  bool
	// These are known only to the coordinator. A worker plays whatever it is given.
	next   []game.Move
	layers []game.Layer
}

// Kind is Chance, as a coordinator then wants every one of the moves.
func (s *stop) Kind() game.Kind             { return game.Chance }
func (s *stop) Moves() ([]game.Move, error) { return s.next, nil }

func (s *stop) Size() float64 {
	if s.leaf {
		return 1 // So that it goes last at the root too.
	}
	return max(s.Position.Size(), leastSize)
}

func (s *stop) Key() string {
	if s.leaf {
		return leafMove + strings.Join(s.moves, " ")
	}
	return ">" + strings.Join(s.moves, " ")
}

func (s *stop) Play(text string) (game.Move, error) {
	if text == leafMove {
		return game.Move{Name: leafMove, Next: &stop{Position: s.Position, moves: s.moves, leaf: true}}, nil
	}
	m, err := s.Position.Play(text)
	return game.Move{Name: m.Name, Next: &stop{Position: m.Next, moves: append(slices.Clip(s.moves), m.Name)}}, err
}

// add makes the way to a leaf, and returns how many positions are new.
func (s *stop) add(moves []string) (added int, err error) {
	for _, name := range append(slices.Clip(moves), leafMove) {
		i := slices.IndexFunc(s.next, func(m game.Move) bool { return m.Name == name })
		if i < 0 {
			m, err := s.Play(name)
			if err != nil {
				return added, err
			}
			// The leaf stays last, as the memo then holds most of what it needs.
			if i, added = len(s.next), added+1; i > 0 && s.next[i-1].Name == leafMove {
				i--
			}
			s.next = slices.Insert(s.next, i, m)
		}
		s = s.next[i].Next.(*stop)
	}
	return added, nil
}

// newChecklist lists as many of the claims, from the first, as make a ledger that is never compacted.
func newChecklist(p game.Problem, claims []*claim, layers []game.Layer) (game.Problem, error) {
	const mostPositions = 15_000
	root, positions := &stop{Position: p.Root, moves: p.Spec.Moves, layers: layers}, 0
	for i := 0; i < len(claims) && positions < mostPositions; i++ {
		added, err := root.add(claims[i].moves)
		if positions += added; err != nil {
			return p, err
		}
	}
	return asChecklist(p, root), nil
}

func asChecklist(p game.Problem, root game.Position) game.Problem {
	p.Spec.Game, p.Game, p.Root = familyPrefix+p.Spec.Game, checklist{p.Game}, root
	return p
}
