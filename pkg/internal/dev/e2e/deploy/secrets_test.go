package deploy

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestRecipesKeepSecretsPrivateAndNeverReplaceThem(t *testing.T) {
	testkit.Program(t, "openssl")
	makesSecret := regexp.MustCompile(`(?m)^.*(urandom|openssl rand).* > .*$`)
	for _, page := range []string{"cluster.md", "deploy.md"} {
		recipe, home := makesSecret.FindString(read(t, "../docs/"+page)), t.TempDir()
		inClone := func(script string) ([]byte, error) {
			cmd := exec.Command("sh", "-c", "umask 022; mkdir -p clone/deploy; cd clone; "+script)
			cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
			return cmd.CombinedOutput()
		}
		if out, err := inClone(recipe); err != nil {
			t.Fatalf("%s: %v: %s", recipe, err, out)
		}
		if _, err := inClone(recipe); err == nil {
			t.Errorf("%s replaces a secret that is in use", recipe)
		}
		secret := onlyFile(t, home)
		if info, err := os.Stat(filepath.Join(home, secret)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("others can read %s (%v)", secret, err)
		}
		name, inside := strings.CutPrefix(secret, "clone/")
		if inside && !slices.Contains(strings.Fields(read(t, "../.gitignore")), "/"+name) {
			t.Errorf("git would take %s", name)
		}
	}
}

func onlyFile(t *testing.T, dir string) string {
	t.Helper()
	var files []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) != 1 {
		t.Fatalf("got the files %q (%v), want one", files, err)
	}
	return files[0]
}

func TestImageGetsTheProgramsSourceAndNothingElse(t *testing.T) {
	testkit.Full(t)
	_, kept, _ := strings.Cut(read(t, "../.dockerignore"), "\n*\n")
	list := exec.Command("go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}", ".")
	list.Dir = testkit.Root(t)
	want := []string{"!go.mod", "!go.sum", "!main.go"}
	for _, path := range strings.Fields(string(output(t, list))) {
		if _, inside, found := strings.Cut(path, "/tiqtaq/"); found {
			folder, _, _ := strings.Cut(inside, "/")
			want = append(want, "!"+folder)
		}
	}
	got := slices.Sorted(strings.FieldsSeq(kept))
	slices.Sort(want)
	if !slices.Equal(got, slices.Compact(want)) {
		t.Errorf("the build context has %q", got)
	}
}
