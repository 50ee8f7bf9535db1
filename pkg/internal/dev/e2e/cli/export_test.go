package cli_test

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func TestAnExportedCSVReadsBackWithNumbersAsNumbersAndMovesAsText(t *testing.T) {
	flags := []string{"--level", "3", "--board", "2x2", "--line", "2"}
	name := filepath.Join(t.TempDir(), "all.CSV.gz")
	summary := decode[struct{ Rows int }](t, succeed(t, "", with("export", flags, "--output", name, "--json")...))
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(unzipped).ReadAll()
	header := strings.Fields("key moves board mover win draw loss best lead kind depth win_exact draw_exact loss_exact")
	if err != nil || len(records) != summary.Rows+1 || !slices.Equal(records[0], header) {
		t.Fatalf("%d records of %d rows, under %q (%v)", len(records), summary.Rows, records[0], err)
	}
	if got := strings.Join(records[1], ","); !strings.Contains(got, ",start,'. . / . .,X,0.6132") || !strings.HasSuffix(got, ",'(10 - sqrt(2))/14,'0,'(4 + sqrt(2))/14") {
		t.Errorf("the first row is %s", got)
	}
	// A spreadsheet makes no number, date or formula of what starts with a letter or an apostrophe.
	number, text, batch := regexp.MustCompile(`^(\d+(\.\d+)?)?$`), regexp.MustCompile(`^(['a-zA-Z][ -~]*)?$`), ""
	for _, record := range records[1:] {
		for i, cell := range record {
			if numeric := slices.Contains([]string{"win", "draw", "loss", "lead", "depth"}, header[i]); numeric && !number.MatchString(cell) || !numeric && !text.MatchString(cell) {
				t.Fatalf("%s is %q", header[i], cell)
			}
		}
		batch += record[1] + "\n"
	}
	answers := slices.Collect(strings.Lines(succeed(t, batch, with("analyze", flags, "--batch", "-")...)))
	for i, record := range records[1:] {
		if win, _ := strconv.ParseFloat(record[4], 64); win != *decode[report.Document](t, answers[i]).Value.Win {
			t.Fatalf("%q, but analyze gives %s", record, answers[i])
		}
	}
	if again := succeed(t, "", with("export", flags, "--output", "-", "--threads", "1")...); strings.Count(again, "\n") != len(records) || !strings.HasSuffix(again, strings.Join(records[len(records)-1], ",")+"\n") {
		t.Error("one thread writes other rows to standard output")
	}
}

func TestAnInterruptedExportLeavesTheOldFileAndNoOther(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
		dir := t.TempDir()
		name := filepath.Join(dir, "positions.jsonl")
		succeed(t, "", "export", "--depth", "0", "--output", name)
		export := testkit.Start(t, testkit.Command(t, "export", "--level", "5", "--memory", "256MiB", "--output", name))
		testkit.Eventually(t, "the new file", func() bool {
			files, _ := os.ReadDir(dir)
			return len(files) > 1
		})
		if signal == syscall.SIGINT {
			export.Logs("(This export is large: over 100,000 positions)")
		}
		export.Signal(signal)
		export.Exits(130)
		text, _ := os.ReadFile(name)
		if files, _ := os.ReadDir(dir); len(files) != 1 || decode[struct{ Win float64 }](t, string(text)).Win != 0.59375 {
			t.Errorf("%v left %v, with %s", signal, files, text)
		}
	}
}

func TestExportRefusesBadFlagsAtOnce(t *testing.T) {
	for args, want := range map[string]string{
		"":                                    "needs --output",
		"--output a.json":                     "end it in .csv or .jsonl",
		"--output a --format xml":             "choose from csv, jsonl",
		"--output no/such/a.csv":              "no/such/a.csv cannot be written: no such file",
		"--output . --format csv":             "is a directory",
		"--output a.csv --best-for white":     "choose from first, second, X, O",
		"--output a.csv --margin 10":          "write 10%",
		"--output a.csv --margin 1/0":         "such as 0.25",
		"--output a.csv --memory 20MiB":       "pass at least --memory",
		"--output a.csv --game quantum-chess": "needs --turns",
	} {
		fail(t, 2, with("export", strings.Fields(args)), want)
	}
}
