package ledger

import "github.com/tiqtaq/tiqtaq/coordinator/internal/plan"

// Writer appends to a ledger.
type Writer struct {
	appender
	header Header
}

// Create makes a ledger with only its header.
func Create(dir string, header Header) (*Writer, error) {
	header.Version = Version
	w := &Writer{appender{path: Path(dir)}, header}
	return w, w.Replace(nil, nil)
}

// Resume goes on with a ledger that was just read, dropping a torn last line.
func Resume(dir string, c Contents) (*Writer, error) {
	w := &Writer{appender{path: Path(dir)}, c.Header}
	return w, w.resume(c.extent)
}

// Append writes the facts, and then the totals unless they are nil.
func (w *Writer) Append(facts []plan.Fact, totals *Totals) error {
	return w.append(linesOf(nil, facts, totals))
}

// Replace swaps all that the ledger holds for the facts and totals, in one step.
func (w *Writer) Replace(facts []plan.Fact, totals *Totals) error {
	return w.replace(linesOf([]any{line{Header: &w.header}}, facts, totals))
}

func linesOf(lines []any, facts []plan.Fact, totals *Totals) []any {
	for i := range facts {
		lines = append(lines, line{Fact: &facts[i]})
	}
	if totals != nil {
		lines = append(lines, line{Totals: totals})
	}
	return lines
}
