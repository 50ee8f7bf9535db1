package release

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// The solves in the state directory of the pinned commit.
const (
	confirmedSolve = " --game online --moves 1-5,2-9,3"
	valuedSolve    = " --level 3 --moves 1-5,2-9,3 --value-only"
	pendingSolve   = " --both-lines more --moves 1-5,2-9,3,4"
	refutedSolve   = " --game quantum-nim"
)

// remakeState keeps all that a standing cluster and verify leave in a state directory.
func remakeState(t *testing.T) {
	state := t.TempDir()
	output(t, "solve"+refutedSolve+" --state", state)
	falsify(t, only(t, state, "solves", "*", "ledger"))
	start(t, "verify --all"+refutedSolve+" --state", state).Exits(1)

	coordinator := stand(t, state)
	worker := start(t, "worker --threads 1 --memory 512MiB --state", state, "--nats", coordinator.Broker())
	output(t, "submit --wait"+confirmedSolve+" --nats", coordinator.Broker())
	output(t, "submit --wait"+valuedSolve+" --nats", coordinator.Broker())
	stop(worker)
	output(t, "submit"+pendingSolve+" --nats", coordinator.Broker())
	stop(coordinator)
	output(t, "verify --all"+confirmedSolve+" --state", state)

	var archive strings.Builder
	files := zip.NewWriter(&archive)
	must(t, files.AddFS(os.DirFS(state)))
	must(t, files.Close())
	write(t, fixture(pinnedCommit, "state.zip"), archive.String())
}

func stand(t *testing.T, state string) *testkit.Process {
	coordinator := start(t, "coordinator --stay --listen "+testkit.FreeAddress(t)+" --state", state)
	coordinator.Logs("taking solves")
	return coordinator
}

func stop(p *testkit.Process) {
	p.Signal(syscall.SIGTERM)
	p.Wait()
}

func unzip(t *testing.T, path, dir string) {
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	must(t, os.CopyFS(dir, archive))
}

func releasedState(t *testing.T) string {
	state := filepath.Join(t.TempDir(), "state")
	unzip(t, fixture(pinnedCommit, "state.zip"), state)
	return state
}

func TestStateDirectoryOpensWhole(t *testing.T) {
	t.Parallel()
	state := releasedState(t)
	report := output(t, "report --format json --no-line"+confirmedSolve+" --state", state)
	keepsJSON(t, "report-confirmed", strings.ReplaceAll(report, state, "STATE"))

	if !*remake {
		keepsItsRefutation(t, state)
	}

	coordinator := stand(t, state)
	coordinator.Logs("listed=3")
	start(t, "worker --threads 1 --memory 512MiB --state", state, "--nats", coordinator.Broker())
	coordinator.Logs("solved")
	for name, solve := range map[string]string{"confirmed": confirmedSolve, "valued": valuedSolve, "pending": pendingSolve} {
		keepsJSON(t, "submit-"+name, output(t, "submit --json"+solve+" --nats", coordinator.Broker()))
		keepsJSON(t, "wait-"+name, output(t, "submit --json --wait"+solve+" --nats", coordinator.Broker()))
	}
}

func keepsItsRefutation(t *testing.T, state string) {
	for _, command := range []string{"solve", "verify --afresh --budget 1ns", "report"} {
		p := start(t, command+refutedSolve+" --state", state)
		p.Exits(1)
		p.Logs("is refuted|mismatch")
	}
	output(t, "clean"+refutedSolve+" --state", state)
	keepsJSON(t, "solve-quantum-nim", output(t, "solve --json"+refutedSolve+" --state", state))
}
