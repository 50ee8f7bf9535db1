package playout

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Sampler is a game.Game whose rules show better from another position than its start.
type Sampler interface {
	// Sample is where playouts begin. They call only Kind, Mover, Outcome, Moves and Key.
	Sample() game.Position
}

// Behaviour returns a game.Family's Behaviour, which is a digest of all that Run meets.
func Behaviour(family game.Family) func(options map[string]string) (string, error) {
	var known sync.Map // By options, as the explorer opens the game for each request.
	return func(options map[string]string) (string, error) {
		id := fmt.Sprintf("%q", options)
		if sum, ok := known.Load(id); ok {
			return sum.(string), nil
		}
		g, err := family.New(options, game.MaxMoves) // No horizon cuts the playouts short.
		if err != nil {
			return "", err
		}
		sum, err := digest(g)
		if err != nil {
			return "", fmt.Errorf("a mistake in the rules of %s: %w", g.About().Title, err)
		}
		known.Store(id, sum)
		return sum, nil
	}
}

func digest(g game.Game) (string, error) {
	start := g.Start
	if sampler, ok := g.(Sampler); ok {
		start = sampler.Sample
	}
	sum := sha256.New()
	// An error of Moves is a limit of size, at which a playout simply ends.
	err := Run(start(), func(_ game.Position, moves []game.Move, _ error) error {
		for _, m := range moves {
			fmt.Fprintf(sum, "%q %v %s\n", m.Name, m.Chance, describe(m.Next))
		}
		fmt.Fprintln(sum)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil)[:12]), err
}

// describe has all of a position that stored results rest on. It leaves out what is only shown.
func describe(p game.Position) string {
	switch p.Kind() {
	case game.Decision:
		return fmt.Sprintf("%q player %d", p.Key(), p.Mover())
	case game.Chance:
		return fmt.Sprintf("%q chance", p.Key())
	default:
		v := p.Outcome()
		return fmt.Sprintf("%q end %v %v %v", p.Key(), v.Win, v.Loss, v.Score)
	}
}
