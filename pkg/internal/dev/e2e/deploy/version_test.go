package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// The linker passes over a wrong name in silence.
func TestTheImageAndTheArchivesGetTheirVersion(t *testing.T) {
	testkit.Full(t)
	for _, recipe := range []string{"Dockerfile", "../scripts/release"} {
		flags := regexp.MustCompile(`-ldflags ".*"`).FindString(read(t, recipe))
		binary := filepath.Join(t.TempDir(), "tiqtaq")
		build := exec.Command("sh", "-c", "go build -buildvcs=false "+flags+` -o "$0" . && "$0" version`, binary)
		build.Dir, build.Env = testkit.Root(t), append(os.Environ(), "VERSION=v7.8.9", "version=v7.8.9")
		if got := string(output(t, build)); !strings.HasPrefix(got, "tiqtaq v7.8.9 ") {
			t.Errorf("%s gives %q", recipe, got)
		}
	}
}
