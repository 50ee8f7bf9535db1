package solves

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Table returns the starts of a game.Layered that the solves of p's rules have stored. It passes
// over what cannot be trusted, which then has to be searched again.
func Table(state string, p game.Problem) (solved []game.Solved) {
	for _, b := range Batches(state, p, "") {
		solved = append(solved, b.Solved...)
	}
	return solved
}

// Teach has a solver learn the Table, if the search of p's root would gain by it.
func Teach(state string, p game.Problem, solver game.Solver) error {
	layered, ok := solver.(game.LayerSolver)
	if !ok || game.NeedOfLayers(p.Game, p.Root) == game.NoLayers {
		return nil
	}
	if err := game.Teach(layered, Table(state, p)); err != nil {
		return fmt.Errorf("a table of rounds in %s cannot be used: %w", ledger.Root(state), err)
	}
	return nil
}

// Batches is Table as it was recorded, without that of the solve kept in one directory.
func Batches(state string, p game.Problem, except string) (batches []plan.Batch) {
	values := map[string]game.Value{}
	dirs, _ := os.ReadDir(ledger.Root(state)) // Without it there are none.
	for _, entry := range dirs {
		dir := filepath.Join(ledger.Root(state), entry.Name())
		if dir == except || !ledger.HasTableOf(dir, p.RulesID()) {
			continue
		}
		_, ledgerErr := ledger.Read(dir)
		table, err := ledger.ReadTable(dir, p, Generation(state, p.RulesID()))
		if ledgerErr != nil || err != nil {
			continue
		}
		for _, b := range table.Batches {
			for _, s := range b.Solved {
				if other, seen := values[s.Start]; seen && !other.Equal(s.Value) {
					return nil // Nothing says which is right.
				}
				values[s.Start] = s.Value
			}
		}
		batches = append(batches, table.Batches...)
	}
	return batches
}
