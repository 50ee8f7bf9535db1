package tutor

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

// Strength is how well the computer plays.
type Strength string

const (
	// Best is perfect where exact values are within reach, and guesses elsewhere.
	Best Strength = "best"
	// Gentle slips now and then, and where it must guess looks one turn ahead.
	Gentle Strength = "gentle"
	// Perfect is Best, but waits for exact values however long they take.
	Perfect Strength = "perfect"
)

const (
	// largestAwaited is the size of the largest search for one move: some seconds.
	largestAwaited = 6e7
	// One in slipEvery of Gentle's moves is not a best one, if there is such a move.
	slipEvery = 3
)

// Opponent is the computer as a player.
type Opponent struct {
	Coach
	Strength Strength
	// Limit is that of a guess.
	Limit  guess.Limit
	Random *rand.Rand
}

// Knows reports whether it would choose from the exact values of the whole game.
func (o Opponent) Knows(problem game.Problem) bool {
	return problem.Game.About().Horizon == 0 && (o.reaches(problem, o.largest()) || len(o.storedBest(problem)) > 0)
}

// storedBest spares a long search for the values of moves that it would not play.
func (o Opponent) storedBest(problem game.Problem) []evaluate.Move {
	if o.Strength == Gentle || problem.Game.About().Horizon > 0 || o.reaches(problem, largestAwaited/10) {
		return nil
	}
	return o.Analyzer.StoredBest(problem)
}

// NeverGuesses reports whether it Knows the problem's root, which has those moves, and all that
// can follow. Values that are stored or were just searched reach only one move deep.
func (o Opponent) NeverGuesses(problem game.Problem, moves []game.Move) bool {
	tooLarge := func(m game.Move) bool { return o.Analyzer.Size(problem, m.Next) > o.largest() }
	return o.Knows(problem) && !slices.ContainsFunc(moves, tooLarge)
}

func (o Opponent) largest() float64 {
	if o.Strength == Perfect {
		return unlimited
	}
	return largestAwaited
}

// Choose picks a move of a Decision. known says that it did so as Knows describes.
func (o Opponent) Choose(ctx context.Context, problem game.Problem) (move game.Move, known bool, err error) {
	if best := o.storedBest(problem); len(best) > 0 {
		move, err = problem.Root.Play(AnyOf(o.Random, best))
		return move, true, err
	}
	search := guess.Search{Limit: o.Limit, Random: o.Random}
	if o.Strength == Gentle {
		search.Turns = 1
	}
	horizon := problem.Game.About().Horizon
	if (horizon == 0 || o.Strength != Gentle) && o.reaches(problem, o.largest()) {
		switch a, err := o.Advise(ctx, problem, nil); {
		case err != nil && (ctx.Err() != nil || o.Strength == Perfect && horizon == 0):
			return game.Move{}, false, err
		case err != nil: // A limit was passed, which a guess keeps within.
		case horizon == 0:
			move, err = problem.Root.Play(AnyOf(o.Random, o.favourites(ctx, problem, a)))
			return move, true, err
		default:
			allowed := evaluate.Names(a.Choices)
			search.Allows = func(name string) bool { return slices.Contains(allowed, name) }
		}
	}
	move, err = search.Move(ctx, problem.Root)
	return move, false, err
}

// favourites narrows the moves to those that it is as glad to play.
func (o Opponent) favourites(ctx context.Context, problem game.Problem, a Advice) []evaluate.Move {
	wins := isSureWin(problem.Root.Mover(), a.Value)
	if o.Strength != Gentle {
		if wins {
			a.Choices = soonest(problem, a)
		}
		return o.trickiest(ctx, problem, a.Choices)
	}
	goesOn := func(m evaluate.Move) bool { return m.Next.Kind() != game.End }
	if ending := slices.DeleteFunc(slices.Clone(a.Choices), goesOn); wins && len(ending) > 0 {
		return ending
	}
	if worse := a.Moves[len(a.Choices):]; len(worse) > 0 && o.Random.IntN(slipEvery) == 0 {
		// The lesser of two draws favours small slips.
		i := min(o.Random.IntN(len(worse)), o.Random.IntN(len(worse)))
		return worse[i : i+1]
	}
	return a.Choices
}

// AnyOf names one move of the classes at random, so that games differ.
func AnyOf(random *rand.Rand, classes []evaluate.Move) string {
	all := evaluate.Names(classes)
	return all[random.IntN(len(all))]
}
