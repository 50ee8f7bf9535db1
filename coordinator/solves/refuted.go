package solves

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// A ledger is refuted by a mark: a file in marksDir whose name says which ledger, and whose text says why.
// Only the name counts, so no damage to the text clears it. A mark outlives its ledger, as it also
// keeps the memos that fed that ledger out of use, on every machine. See Generation.
func marksDir(state string) string { return filepath.Join(state, "refuted") }

func markOf(h ledger.Header) string {
	if !ledger.IsID(h.ID) || !ledger.IsID(h.RulesID) {
		return ""
	}
	return h.ID + "-" + h.RulesID + "-" + digest(h.Queue)
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// RefutedError says that a check has found a wrong result in a solve. It is ErrWrong and ErrDamaged.
type RefutedError struct{ ID, Finding string }

func (e *RefutedError) Error() string {
	const format = "solve %.8s is refuted, and is not used (%s). To solve it again, clean it first"
	return fmt.Sprintf(format, e.ID, e.Finding)
}

// Is makes it ErrWrong and ErrDamaged.
func (e *RefutedError) Is(target error) bool { return target == ErrWrong || target == ErrDamaged }

// refutation returns a *RefutedError, or nil.
func refutation(state string, s Summary) error {
	if s.mark == "" {
		return nil
	}
	finding, err := os.ReadFile(filepath.Join(marksDir(state), s.mark))
	if !disk.Absent(err) {
		return &RefutedError{s.ID, fmt.Sprintf("%.1000s", strings.TrimSpace(string(finding)))}
	}
	if finding := findingInChecks(state, s.ID); finding != "" {
		return &RefutedError{s.ID, finding}
	}
	return nil
}

// findingInChecks returns the mismatch that version 1 of the Checks kept in place of a mark.
func findingInChecks(state, id string) string {
	var old struct {
		Finding *struct{ Position, Reason string }
	}
	if disk.Load(filepath.Join(ChecksDir(state, id), ChecksName), 1, &old) != nil || old.Finding == nil {
		return ""
	}
	return fmt.Sprintf("mismatch at --moves %q: %s", old.Finding.Position, old.Finding.Reason)
}

// Refute keeps a solve's ledger, and every copy of it, out of use until Clear.
func Refute(state string, s Summary, cause error) error {
	if s.mark == "" {
		return nil
	}
	finding := cause.Error()
	if refuted, ok := errors.AsType[*RefutedError](cause); ok {
		finding = refuted.Finding
	}
	return writeMark(state, s.mark, finding)
}

func writeMark(state, mark, text string) error {
	if err := disk.MakeDir(marksDir(state)); err != nil {
		return err
	}
	return disk.Replace(filepath.Join(marksDir(state), mark), []byte(text+"\n"))
}

// RefuteByID is Refute for a ledger that may no longer open.
func RefuteByID(state, id string, cause error) error {
	dir, err := ledger.Dir(state, id)
	if err != nil {
		return err
	}
	s, _, _ := read(dir) // Its header is enough.
	return Refute(state, s, cause)
}

// Clear undoes Refute, for a solve of which every result has been confirmed.
func Clear(state string, s Summary) error {
	if err := os.Remove(filepath.Join(marksDir(state), s.mark)); !disk.Absent(err) {
		return err
	}
	return nil
}

// LastRefuted changes with each Refute and Clear. It is cheap.
func LastRefuted(state string) time.Time {
	info, err := os.Stat(marksDir(state))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Generation is empty until a solve under some rules is refuted, and then changes with each one.
// Whatever the solves of those rules share, such as a memo, must hold the generation in which it
// was begun and be set aside in any other, as it may have fed the wrong result or been fed by it.
func Generation(state, rulesID string) string {
	var marks []string
	entries, _ := os.ReadDir(marksDir(state)) // Without it there are none.
	for _, entry := range entries {
		marks = append(marks, entry.Name())
	}
	checked, _ := os.ReadDir(ChecksDir(state, ""))
	for _, entry := range checked {
		if findingInChecks(state, entry.Name()) == "" {
			continue
		}
		if dir, err := ledger.Dir(state, entry.Name()); err == nil {
			contents, _ := ledger.Read(dir) // Its header is enough.
			marks = append(marks, markOf(contents.Header))
		}
	}
	marks = slices.DeleteFunc(marks, func(mark string) bool { return !strings.Contains(mark, "-"+rulesID+"-") })
	if len(marks) == 0 {
		return ""
	}
	slices.Sort(marks)
	return digest(strings.Join(slices.Compact(marks), " "))
}
