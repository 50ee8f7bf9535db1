package explorer

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/url"
	"strconv"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

type replyBody struct {
	Move  string `json:"move"`
	Guess bool   `json:"guess"`
}

// coach serves one request. Its searches keep to the server's limits, and share one SearchTime.
func (s *server) coach() tutor.Coach {
	deadline := time.Now().Add(s.SearchTime)
	search := func(ctx context.Context, problem game.Problem) (evaluate.Analysis, error) {
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		result, unsolved := s.evaluate(ctx, problem, ctx.Err() == nil)
		if unsolved != nil {
			return result, errors.New(unsolved.Message)
		}
		return result, nil
	}
	return tutor.Coach{Games: s.Games, Analyzer: s.Analyzer, Search: search}
}

func (s *server) opponent(strength tutor.Strength) tutor.Opponent {
	return tutor.Opponent{Coach: s.coach(), Strength: strength, Limit: guess.Usual}
}

func (s *server) computersMove(ctx context.Context, problem game.Problem, own url.Values) (any, error) {
	opponent := s.opponent(cmp.Or(tutor.Strength(own.Get("strength")), tutor.Best))
	seed, err := strconv.ParseUint(cmp.Or(own.Get("seed"), strconv.FormatUint(rand.Uint64(), 10)), 10, 64)
	switch {
	case err != nil:
		return nil, game.BadInput("seed is %q: give a whole number", own.Get("seed"))
	case opponent.Strength != tutor.Best && opponent.Strength != tutor.Gentle:
		return nil, game.BadInput("strength is %q: give best or gentle", opponent.Strength)
	case problem.Root.Kind() != game.Decision:
		return nil, game.BadInput("no player is to move in this position")
	}
	opponent.Random = rand.New(rand.NewPCG(seed, 0))
	move, known, err := opponent.Choose(ctx, problem)
	return replyBody{move.Name, !known}, err
}
