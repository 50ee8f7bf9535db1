package standing

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// listVersion rises whenever the file changes its form or meaning.
const listVersion = 2

// listFile says what was asked for. How far each solve has got is in its ledger.
type listFile struct {
	Version int     `json:"version"`
	Solves  []entry `json:"solves"`
}

type entry struct {
	ID        string    `json:"id"`
	Spec      game.Spec `json:"spec"`
	ValueOnly bool      `json:"value_only,omitempty"`
	// Finished keeps a solve whose ledger has been cleaned away from starting again.
	Finished bool `json:"finished,omitempty"`
}

const listName = "list.json"

func dir(state string) string  { return filepath.Join(state, "standing") }
func path(state string) string { return filepath.Join(dir(state), listName) }

// load reads the list, and each solve's ledger. A solve that had failed is tried again.
func (k *keeper) load() error {
	var file listFile
	switch err := disk.Load(path(k.State), listVersion, &file); {
	case disk.Absent(err):
		return nil
	case errors.Is(err, disk.ErrDamaged):
		return fmt.Errorf("the list %w, and was left as it is: "+
			"restore it, or move it away and submit the solves again, which go on from their ledgers", err)
	case err != nil:
		return fmt.Errorf("the list of solves cannot be read: %w", err)
	}
	for _, e := range file.Solves {
		s := k.newSolve(e)
		if problem, err := k.Games.Open(e.Spec); err != nil {
			s.Finished = false
			s.snapshot = wire.Snapshot{Solve: e.ID, Title: e.Spec.Game, Spec: e.Spec, Stopped: true, Failure: fmt.Sprintf("this program cannot open it: %v", err)}
		} else if s.ID, s.problem = problem.ID(), &problem; k.find(s.ID) != nil {
			continue
		} else if _, err := s.readLedger(k.State); e.Finished && e.ID == s.ID && errors.Is(err, solves.ErrNotStored) {
			// Under another ID its rules have been corrected, and it is solved again.
			k.Logger.Info("a finished solve leaves the list, as its ledger is gone", "solve", s.name())
			continue
		}
		if k.list = append(k.list, s); s.snapshot.Failure != "" {
			k.logFailure(s)
		}
	}
	return k.save(k.list)
}

func (k *keeper) newSolve(e entry) *solve {
	k.submitted++
	return &solve{entry: e, number: k.submitted}
}

// save stores a list, which is then the keeper's.
func (k *keeper) save(list []*solve) error {
	file := listFile{Version: listVersion, Solves: make([]entry, len(list))}
	for i, s := range list {
		file.Solves[i] = s.entry
	}
	if err := disk.Save(path(k.State), file); err != nil {
		return fmt.Errorf("the coordinator cannot write its list (%w): mend that, and try again", err)
	}
	k.list = list
	return nil
}

// Lists reports whether a solve is on the list in a state directory.
func Lists(state, id string) bool {
	var file listFile
	err := disk.Load(path(state), listVersion, &file)
	return err == nil && slices.ContainsFunc(file.Solves, func(e entry) bool { return e.ID == id })
}

// RemoveList deletes the list in a state directory, if there is one, unless its coordinator is running.
func RemoveList(state string) error {
	if _, err := os.Stat(path(state)); err != nil {
		return nil
	}
	release, err := disk.Lock(dir(state))
	if errors.Is(err, disk.ErrInUse) {
		return fmt.Errorf("%w: stop that standing coordinator first", err)
	} else if err != nil {
		return err
	}
	defer release()
	_, err = disk.Remove(dir(state), disk.Own(listName))
	return err
}
