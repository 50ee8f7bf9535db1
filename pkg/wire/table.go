package wire

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Table is the starts of a game.Layered that one run knows, in the order in which it learnt them.
// It only grows, so a count of bytes says how much of it a task needs or a worker has. A worker
// asks for the next page by a request on the queue's Reports subject. The zero Table is empty.
type Table struct {
	entries Batch
	// ends has where each entry does.
	ends []int
}

// Add appends solved starts.
func (t *Table) Add(solved []game.Solved) {
	for _, s := range solved {
		value, _ := json.Marshal(s.Value) // A number always has a text.
		t.entries = t.entries.Add([]byte(s.Start), value)
		t.ends = append(t.ends, len(t.entries))
	}
}

// Bytes returns its length.
func (t *Table) Bytes() int { return len(t.entries) }

// PageRequest asks for what follows so many bytes.
func PageRequest(from int) []byte { return strconv.AppendInt(nil, int64(from), 10) }

// Page answers a PageRequest. It is sealed for one run, as another has another order.
func (t *Table) Page(run string, request []byte) []byte {
	from, err := strconv.Atoi(string(request))
	if _, atEnd := slices.BinarySearch(t.ends, from); err != nil || from != 0 && !atEnd || len(t.ends) == 0 {
		return Batch(nil).Seal(run)
	}
	last, _ := slices.BinarySearch(t.ends, from+MaxInFlight)
	return t.entries[from:t.ends[min(last, len(t.ends)-1)]].Seal(run)
}

// ReadPage returns the starts on a Page, and their bytes in the Table.
func ReadPage(run string, page []byte) (solved []game.Solved, bytes int, err error) {
	batch, err := OpenBatch(run, page)
	if err == nil {
		err = batch.Each(func(start, value []byte) error {
			solved = append(solved, game.Solved{Start: string(start)})
			return json.Unmarshal(value, &solved[len(solved)-1].Value)
		})
	}
	if err != nil {
		return nil, 0, fmt.Errorf("read a page of the table of rounds: %w", err)
	}
	return solved, len(batch), nil
}
