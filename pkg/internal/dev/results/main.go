// Command results writes the page of results from runs of the tiqtaq binary, for scripts/results.
// The template names the solves, and fails if one contradicts what its prose says.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"text/template"
)

var (
	binary = flag.String("binary", "", "the tiqtaq to run")
	state  = flag.String("state", "", "the state directory that keeps the solves and their checks")
	large  = flag.Bool("large", false, "also solve, confirm and estimate what takes minutes or more")
)

//go:embed results.md.tmpl
var page string

func main() {
	flag.Parse()
	if err := write(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		os.Exit(1)
	}
}

// write takes the page as it is, for the rows that are too costly to make again.
func write(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	old := oldPage(text)
	parsed, err := template.New("results").Funcs(template.FuncMap{
		"confirmed": confirmed, "claim": claim, "readings": readings, "online": onlineRow,
		"costly": old.costlyRow, "openings": old.openings, "estimate": old.estimateRow,
		"list": func(items ...string) []string { return items },
	}).Parse(page)
	if err != nil {
		return err
	}
	return parsed.Execute(os.Stdout, nil)
}

func claim(text string, holds bool) (string, error) {
	if !holds {
		return "", fmt.Errorf("the solves no longer bear out %q", text)
	}
	return text, nil
}

// tiqtaq runs the binary with --json, and reads its output into out.
func tiqtaq(out any, arguments string) error {
	fmt.Fprintln(os.Stderr, arguments)
	cmd := exec.Command(*binary, append(strings.Fields(arguments), "--json", "--state", *state)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("tiqtaq %s: %w\n%s", arguments, err, &stderr)
	}
	return json.Unmarshal(stdout, out)
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |" }

func tableHead(titles ...string) string {
	return tableRow(titles...) + "\n" + strings.Repeat("|---", len(titles)) + "|"
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
