package solves

import (
	"cmp"
	"errors"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Move stores a solve and its checks as those of a problem that is the same but for its
// IDs. The old ledger goes last, so a crash loses nothing.
func Move(state string, from, to game.Problem) error {
	stored, err := Open(state, from)
	if err != nil {
		return err
	}
	if stored.Running {
		return disk.ErrInUse
	}
	dir, err := ledger.Dir(state, to.ID())
	if err != nil {
		return err
	}
	release, err := disk.Lock(dir)
	if err != nil {
		return err
	}
	defer release()
	if _, err := ledger.Read(dir); !errors.Is(err, ErrNotStored) {
		return err // Another process has been quicker.
	}
	if err := copyChecks(state, from, to); err != nil {
		return err
	}
	contents := stored.contents
	contents.Header.ID, contents.Header.RulesID = to.ID(), to.RulesID()
	if err := ledger.Copy(dir, contents); err != nil {
		return err
	}
	if _, err := Remove(state, from.ID()); err != nil {
		return err
	}
	_, _ = disk.Remove(ChecksDir(state, from.ID()), disk.Own(ChecksName)) // What is left only takes room.
	return nil
}

func copyChecks(state string, from, to game.Problem) error {
	checks, unreadable := ReadChecks(state, from)
	if unreadable != nil || len(checks.Values) == 0 {
		return nil //nolint:nilerr // They confirm nothing.
	}
	checks.Solve = to.ID()
	dir := ChecksDir(state, to.ID())
	return cmp.Or(disk.MakeDir(dir), checks.Write(dir))
}
