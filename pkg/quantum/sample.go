package quantum

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Sample makes the game a playout.Sampler. Random quantum moves would seldom finish a world, so it is the base game.
func (q *quantumGame[S]) Sample() game.Position {
	return baseState[S]{game: q, state: q.base.Start(), movers: 1}
}

// Shared makes the game a crosscheck.Sharer.
func (*quantumGame[S]) Shared() string { return "the base game's rules and keys" }

// baseState is a state in which, after the first move, either player may move. That is how worlds see it.
type baseState[S any] struct {
	game.Position // Is nil, for the methods that playouts never call.
	game          *quantumGame[S]
	state         S
	movers        game.Player
}

func (b baseState[S]) Kind() game.Kind {
	if b.game.base.Result(b.state) == Unfinished {
		return game.Decision
	}
	return game.End
}

func (baseState[S]) Mover() game.Player { return game.First }

func (b baseState[S]) Outcome() game.Value {
	return game.Value{Score: exact.Int(int64(b.game.base.Result(b.state)))}
}

func (b baseState[S]) Key() string {
	if b.Kind() == game.End {
		return ""
	}
	key := b.game.base.AppendKey(nil, b.state)
	for _, image := range b.game.symmetries {
		key = b.game.base.AppendKey(key, image(b.state))
	}
	return string(key)
}

func (b baseState[S]) Moves() (moves []game.Move, _ error) {
	for player := range b.movers {
		for _, m := range b.game.base.AppendMoves(nil, b.state, player) {
			next := baseState[S]{game: b.game, state: b.game.base.Play(b.state, player, m), movers: 2}
			moves = append(moves, game.Move{Name: fmt.Sprintf("P%d:%s", player+1, b.game.name(m)), Next: next})
		}
	}
	return moves, nil
}
