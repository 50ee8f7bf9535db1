package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/export"
)

// levelTwoPositions is the number of states that the published method meets, up to symmetry.
const levelTwoPositions = 545_827

// benchExport times the export of all of Level 2 once in each form, from an empty state.
func benchExport(extensions []string) error {
	if len(extensions) == 0 {
		extensions = []string{"csv", "jsonl.gz"}
	}
	dir, err := os.MkdirTemp("", "tiqtaq-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Print(tableHead("`tiqtaq export --output`", "Positions", "Time", "CPU time", "Peak memory", "File"))
	for _, extension := range extensions {
		var summary export.Summary
		name := "level2." + extension
		used, err := tiqtaq(&summary, dir, "export --output "+filepath.Join(dir, name))
		if err != nil {
			return err
		}
		file, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if summary.Rows != levelTwoPositions {
			return fmt.Errorf("%s has %d rows, not %d", name, summary.Rows, levelTwoPositions)
		}
		fmt.Print(tableRow(code(name), words.Whole(int(summary.Rows)), seconds(used.seconds), seconds(used.cpuSeconds), words.Bytes(used.peakBytes), words.Bytes(file.Size())))
	}
	return nil
}
