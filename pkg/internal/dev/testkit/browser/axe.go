package browser

import (
	"cmp"
	"os"
	"path/filepath"
)

// Violations runs axe-core on the page, and describes what it finds serious or critical.
func (p *Page) Violations() []string {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		home, _ := os.UserHomeDir() // Without one the file is not found.
		cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
		source, err := os.ReadFile(filepath.Join(cache, "tiqtaq-ci", "share", "axe.min.js"))
		if err != nil {
			p.t.Fatalf("axe-core is needed, which .ci/run installs: %v", err)
		}
		Eval[bool](p, "(() => {"+string(source)+"\n})()")
	}
	return Eval[[]string](p, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter(({impact}) => impact === "serious" || impact === "critical")
		.flatMap(({id, nodes}) => nodes.slice(0, 3)
			.map(({target, failureSummary}) => id + " at " + target + ": " + failureSummary)))`)
}

// WantAccessible fails the test on any of the page's Violations.
func (p *Page) WantAccessible(name string) {
	p.t.Helper()
	for _, violation := range p.Violations() {
		p.t.Errorf("%s: %s", name, violation)
	}
}
