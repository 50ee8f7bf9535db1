package coordinator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// openLayers gives the plan the layers on which the solve rests, and every stored start that is of use.
func (r *run) openLayers(ctx context.Context) error {
	p, need := r.Problem, game.NeedOfLayers(r.Problem.Game, r.Problem.Root)
	if need == game.NoLayers && r.Check == nil {
		return nil
	}
	own, err := ledger.ReadTable(r.dir, p, r.generation)
	if err != nil && !errors.Is(err, ledger.ErrNotStored) {
		return err
	}
	layers, err := r.listLayers(ctx)
	if err != nil {
		return err
	}
	if len(layers) > 0 {
		if r.table, err = ledger.OpenTable(r.dir, p, r.generation, own); err != nil {
			return err
		}
	}
	r.plan.RestOn(layers, slices.Concat(own.Batches, solves.Batches(r.State, p, r.dir)))
	return nil
}

func (r *run) listLayers(ctx context.Context) ([]game.Layer, error) {
	if r.Check != nil {
		return r.Check.Layers, nil
	}
	return game.LayersOf(ctx, r.Problem.Game, r.Problem.Root)
}

func (r *run) recordBatches(batches []plan.Batch) error {
	if r.table == nil {
		return nil
	}
	err := r.table.Append(batches)
	for _, b := range batches {
		for i := 0; i < len(b.Solved) && r.Check != nil && err == nil; i++ {
			err = r.Check.Accept(b.Solved[i])
		}
	}
	return err
}

func (r *run) checkTable() error {
	if r.table == nil {
		return nil
	}
	return r.table.Check()
}

func (r *run) closeTable(last []plan.Batch) error {
	if r.table == nil {
		return nil
	}
	return cmp.Or(r.table.Append(last), r.table.Close())
}
