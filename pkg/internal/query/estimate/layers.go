package estimate

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Layer is the cost of one on which a solve rests.
type Layer struct {
	Name   string `json:"name"`
	Starts int    `json:"starts"`
	// Samples is how many of its starts were searched. With none, its cost is extrapolated from the layer before.
	Samples int     `json:"samples"`
	Nodes   float64 `json:"nodes"`
	Seconds float64 `json:"thread_seconds"`
}

// sampleLayers searches random starts of each layer with a solver that rehearses. The time is shared
// out evenly, and what one layer does not use goes to the later ones.
func sampleLayers(
	ctx context.Context, solver game.LayerSolver, layers []game.Layer, limit time.Duration,
) ([]Layer, error) {
	const mostSamples = 200
	var sampled []Layer
	// What a start of Size 1 takes.
	nodes, seconds := 1.0, 1/usualRate
	deadline, rng := time.Now().Add(limit), rand.New(rand.NewPCG(1, 1))
	for i, layer := range layers {
		began := time.Now()
		share := time.Until(deadline) / time.Duration(len(layers)-i)
		limited, cancel := context.WithDeadline(ctx, deadline)
		l, searched := Layer{Name: layer.Name, Starts: len(layer.Starts)}, 0.0
		var err error
		for _, at := range rng.Perm(l.Starts)[:min(l.Starts, mostSamples)] {
			var result game.Result
			result, err = solver.SolveStart(limited, layer.Starts[at])
			if err != nil {
				break
			}
			l.Samples++
			searched += float64(result.Nodes)
			size := float64(l.Samples) * layer.Size
			nodes, seconds = searched/size, time.Since(began).Seconds()/size
			if time.Since(began) > share {
				break
			}
		}
		cancel()
		if err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)) {
			return nil, err
		}
		size := float64(l.Starts) * layer.Size
		l.Nodes, l.Seconds = nodes*size, seconds*size
		sampled = append(sampled, l)
	}
	return sampled, nil
}
