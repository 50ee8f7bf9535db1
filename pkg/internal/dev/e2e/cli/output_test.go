package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// wrapped runs a script in an empty directory, with a command line as "$@", and returns its output.
func wrapped(t *testing.T, script string, args ...string) (dir, out string) {
	t.Helper()
	program := testkit.Command(t, args...)
	cmd := exec.Command("sh", append([]string{"-ec", script, "sh"}, program.Args...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(program.Env, "PATH="+os.Getenv("PATH"))
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", script, err, text)
	}
	return cmd.Dir, string(text)
}

func TestOutputDestroysNothing(t *testing.T) {
	_, flags := solved(t, "--board", "2x2", "--line", "2")
	for _, command := range [][]string{
		with("report", flags, "--quiet", "--format", "csv"),
		with("compare", flags, "--quiet", "--format", "csv", "--vary", "level=1,2", "--games", "0"),
		with("export", flags, "--quiet", "--format", "csv", "--depth", "1"),
	} {
		dir, csv := wrapped(t, `"$@" --output -`, command...)
		if files, _ := os.ReadDir(dir); len(files) > 0 || strings.Count(csv, ",") < 4 {
			t.Fatalf("%s --output - made %v, and printed %q", command[0], files, csv)
		}
		for script, want := range map[string]string{
			`echo old >log; "$@" --output /dev/stdout >>log; cat log`:                             "old\n" + csv,
			`echo old >log; "$@" --output /dev/fd/3 3>>log >/dev/null; cat log`:                   "old\n" + csv,
			`echo old >log; "$@" --output /dev/stderr 2>>log >/dev/null; cat log`:                 "old\n" + csv,
			`mkdir a; ln -s ../b a/link; "$@" --output a/link >/dev/null; readlink a/link; cat b`: "../b\n" + csv,
			`echo old >b; ln -s b link; "$@" --output link >/dev/null; readlink link; cat b`:      "b\n" + csv,
			`echo old >b; chmod 600 b; "$@" --output b >/dev/null; ls -l b | cut -c1-10`:          "-rw-------\n",
			`mkfifo pipe; cat pipe & "$@" --output pipe >/dev/null; wait`:                         csv,
		} {
			if _, got := wrapped(t, script, command...); got != want {
				t.Errorf("%s: %s\ngot  %q\nwant %q", command[0], script, got, want)
			}
		}
	}
}

func TestOutputInAnUnknownFormatIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "r.pdf")
	fail(t, 2, []string{"report", "--output", file}, "names no format", "markdown", "html")
	fail(t, 2, []string{"compare", "--vary", "level=1,2", "--output", file}, "names no format", "markdown", "html")
	fail(t, 2, []string{"export", "--output", file}, "names no format", ".jsonl")
}
