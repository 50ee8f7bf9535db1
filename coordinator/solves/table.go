package solves

import (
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
