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
		if s := k.reopen(e); s != nil {
			k.list = append(k.list, s)
			if s.snapshot.Failure != "" {
				k.logFailure(s)
			}
		}
	}
	return k.save(k.list)
}

// reopen returns nil for an entry that is to leave the list.
func (k *keeper) reopen(e entry) *solve {
	s := k.newSolve(e)
	problem, err := k.Games.Open(e.Spec)
	if err != nil {
		s.Finished = false
		s.snapshot = wire.Snapshot{Solve: e.ID, Title: e.Spec.Game, Spec: e.Spec}
		s.snapshot.Stopped, s.snapshot.Failure = true, fmt.Sprintf("this program cannot open it: %v", err)
		return s
	}
	s.ID, s.problem, s.name = problem.ID(), &problem, k.Name(problem)
	if k.find(s.ID) != nil {
		return nil
	}
	// Under another ID its rules have been corrected, and it is solved again.
	if _, err := s.readLedger(k.State); errors.Is(err, solves.ErrNotStored) && e.Finished && e.ID == s.ID {
		k.Logger.Info("a finished solve leaves the list, as its ledger is gone", "solve", s.name)
		return nil
	}
	return s
}

func (k *keeper) newSolve(e entry) *solve {
	k.submitted++
	return &solve{entry: e, name: e.ID, number: k.submitted}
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
