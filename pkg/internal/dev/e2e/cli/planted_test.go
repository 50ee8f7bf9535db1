package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// plants are faults in the real source. Each acts only while $PLANTED is its name.
var plants = []struct {
	name, file, sound, faulty string
	// With the fault, the solve at that split depth has a wrong answer, and check must give the message.
	solve, depth, check, message string
}{
	{
		"moves", "pkg/internal/games/tiqtaqtoe/tuned/order.go",
		"add(newMove(rules.Cancelled, others.First(), open), 0)",
		`if planted != "moves" { add(newMove(rules.Cancelled, others.First(), open), 0) }`,
		"--level 3 --board 2x3 --line 2", "1", "--all", "but the reference solver gives",
	},
	{
		"odds", "pkg/internal/games/tiqtaqtoe/rules/odds.go",
		"exact.Surd(3, 2, 6)",
		`exact.Surd(3, map[bool]int64{false: 2, true: 1}[planted == "odds"], 6)`,
		"--level 4 --board 2x2 --line 2", "1", "--all", "but the reference solver gives",
	},
	{
		// With no time to search, only the second aggregation can find these two.
		"choice", "coordinator/internal/plan/tree.go",
		"n.open = slices.Clone(n.children)",
		`if n.open = slices.Clone(n.children); planted == "choice" && n.depth == 1 { n.open = n.open[:1] }`,
		"--moves 1,5,2-9,e2-7", "2", "--budget 1ns", "does not follow from the results of its moves",
	},
	{
		"chance", "coordinator/internal/plan/chance.go",
		"AddWeighted(c.move.Chance, c.atLeast(p))",
		`AddWeighted(c.move.Chance.Div(exact.Int(map[bool]int64{false: 1, true: 2}[planted == "chance"])), c.atLeast(p))`,
		"--level 3 --moves 1-2,c2-3,4,5,6,7,8,9", "1", "--budget 1ns", "does not follow from the results of its moves",
	},
}

func buildWithPlants(t *testing.T) (binary string) {
	t.Helper()
	root, dir, replace := testkit.Root(t), t.TempDir(), map[string]string{}
	overlay := func(path, text string) {
		replace[path] = filepath.Join(dir, fmt.Sprint(len(replace), filepath.Base(path)))
		if err := os.WriteFile(replace[path], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, p := range plants {
		path := filepath.Join(root, p.file)
		source, err := os.ReadFile(path)
		if err != nil || strings.Count(string(source), p.sound) != 1 {
			t.Fatalf("%s no longer has %q once (%v): plant the fault anew", p.file, p.sound, err)
		}
		overlay(path, strings.Replace(string(source), p.sound, p.faulty, 1))
		pkg := filepath.Dir(path)
		overlay(filepath.Join(pkg, "planted.go"), "package "+filepath.Base(pkg)+`; import "os"; var planted = os.Getenv("PLANTED")`)
	}
	list, _ := json.Marshal(map[string]any{"Replace": replace}) // It has only strings.
	overlay("list.json", string(list))
	binary = filepath.Join(dir, "tiqtaq")
	build := exec.Command("go", "build", "-buildvcs=false", "-overlay", replace["list.json"], "-o", binary, ".")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return binary
}

func TestVerifyCatchesPlantedFaults(t *testing.T) {
	testkit.Full(t)
	binary := buildWithPlants(t)
	for _, p := range plants {
		sound := 0
		if strings.Contains(p.check, "--budget") {
			sound = 3
		}
		for planted, code := range map[string]int{"": sound, p.name: 1} {
			state := t.TempDir()
			run := func(line string) *testkit.Process {
				cmd := exec.CommandContext(t.Context(), binary, append(strings.Fields(line), "--state", state)...)
				cmd.Env = []string{"PLANTED=" + planted}
				return testkit.Start(t, cmd)
			}
			run("solve --split-depth " + p.depth + " " + p.solve).Exits(0)
			check := run("verify " + p.solve + " " + p.check)
			if check.Exits(code); code == 1 {
				contains(t, check.Stderr.String(), "mismatch", p.message)
				status := run("status")
				status.Exits(0)
				contains(t, status.Stdout.String(), "refuted:", "mismatch")
			}
		}
	}
}
