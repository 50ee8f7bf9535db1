package standing

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// listVersion rises whenever the file changes its meaning.
const listVersion = 1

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

func dir(state string) string  { return filepath.Join(state, "standing") }
func path(state string) string { return filepath.Join(dir(state), "list.json") }

// load reads the list, and each solve's ledger. A solve that had failed is tried again.
func (k *keeper) load() error {
	data, err := os.ReadFile(path(k.State))
	if disk.Absent(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("the list of solves cannot be read: %w", err)
	}
	var file listFile
	err = json.Unmarshal(data, &file)
	switch {
	case file.Version > listVersion:
		return fmt.Errorf("the list %s has format %d and this program reads %d: use the release that wrote it, or another --state", path(k.State), file.Version, listVersion)
	case err != nil || file.Version != listVersion:
		return fmt.Errorf("the list %s is damaged, and was left as it is: restore it, or move it away and submit the solves again, which go on from their ledgers", path(k.State))
	}
	for _, e := range file.Solves {
		s := k.newSolve(e)
		if problem, err := k.Games.Open(e.Spec); err != nil {
			s.Finished = false
			s.snapshot = wire.Snapshot{Solve: e.ID, Title: e.Spec.Game, Spec: e.Spec, Stopped: true, Failure: fmt.Sprintf("this program cannot open it: %v", err)}
		} else if s.ID, s.problem = problem.ID(), &problem; k.find(s.ID) != nil {
			continue
		} else if _, err := s.readLedger(k.State); e.Finished && errors.Is(err, solves.ErrNotStored) {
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
	data, err := json.MarshalIndent(file, "", " ")
	if err == nil {
		err = disk.Replace(path(k.State), data)
	}
	if err != nil {
		return fmt.Errorf("the coordinator cannot write its list (%w): mend that, and try again", err)
	}
	k.list = list
	return nil
}

var ownFiles = regexp.MustCompile(`^(list\.json(\.new)?|` + disk.LockName + `)$`)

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
	_, err = disk.Remove(dir(state), ownFiles)
	return err
}
