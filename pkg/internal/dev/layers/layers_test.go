// Package layers tests that the folders keep to the architecture.
package layers

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestLayersKeepOutWhatTheyMustNotKnow(t *testing.T) {
	for packages, forbidden := range map[string][]string{
		"./pkg/internal/games/... ./pkg/internal/search/... ./pkg/chance": {"nats-io", "badger", "prometheus", "tiqtaq/coordinator", "tiqtaq/worker"},
		"./coordinator/solves ./worker/memos ./pkg/internal/query/...":    {"nats-io"},
		"./coordinator ./coordinator/standing ./worker":                   {"tiqtaq/pkg/internal", "tiqtaq/pkg/quantum", "tiqtaq/pkg/chance"},
		"./pkg/internal/games/tiqtaqtoe/reference":                        {"tiqtaqtoe/rules", "tiqtaqtoe/tuned"},
		"./pkg/solve": {"nats-io", "badger", "prometheus", "spf13", "\nflag\n", "\nnet\n"},
	} {
		list := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...)
		list.Dir = testkit.Root(t)
		imports, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range forbidden {
			if strings.Contains(string(imports), name) {
				t.Errorf("%s depends on %s", packages, name)
			}
		}
	}
}
